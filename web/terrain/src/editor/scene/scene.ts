/** One load of a document: its streamed terrain, with what draws it and what edits it. */
import {applyEdits} from 'jsonc-parser';
import {KarstError} from '../../error.js';
import {fetchLibrary, type FileMemo} from '../../load/files.js';
import type {Files, Manifest} from '../../load/source.js';
import {createObjects, type Objects} from '../../objects/objects.js';
import {fetchDrawnFiles} from '../../render/files.js';
import {createRenderer, type Camera, type Renderer} from '../../render/renderer.js';
import type {Brush} from '../../terrain/brush.js';
import {History} from '../../terrain/history.js';
import {Terrain} from '../../terrain/terrain.js';
import {reviseTerrain} from '../../watch/revise.js';
import {readAsset, type Bytes} from '../server/requests.js';
import {resolveAddress, sculptAddressOf} from '../server/addresses.js';
import {
    areEqual,
    lineOfSyntaxError,
    listAt,
    parseDocument,
    parseSyntax,
    valueAt,
    type Json,
    type JsonRecord,
} from '../text/json.js';
import type {Stroke, Touch} from './stroke.js';

/** Loading left some of the sculpt file out, or resampled it. */
const SCULPT_WARNING = 'KST-0705';

/** Milliseconds for which a new scene may build its ground out of sight, so that it does not start coarse. */
const MOST_WAIT = 2000;

export interface SceneSource {
    readonly address: string;
    readonly text: string;
    readonly sculpt: Bytes | undefined;
    readonly manifest: Manifest;
    /** The textures that earlier loads have decoded. */
    readonly memo: FileMemo;
}

export interface SceneOptions {
    readonly canvas: HTMLCanvasElement;
    /** That of the scene before, whose ground is loaded before this one shows. */
    readonly camera: Camera | undefined;
    readonly signal: AbortSignal;
    readonly onProgress: (step: string, fraction: number) => void;
    readonly onWarning: (warning: KarstError) => void;
    /** The terrain and all its files have loaded, and only the drawing is left to prepare. */
    readonly onLoaded: () => void;
}

/** In a game no edit makes plants grow. An author's edits do, and should show that at once. No line moves. */
function lettingPlantsGrow(text: string): string {
    const scatter = parseSyntax(text)?.children?.find(({children}) => children?.[0]?.value === 'scatter');
    const entries = (scatter?.children?.[1]?.children ?? []).filter(
        ({type, children = []}) =>
            type === 'object' &&
            children.length > 0 &&
            !children.some((member) => member.children?.[0]?.value === 'regrows'),
    );
    return applyEdits(
        text,
        entries.map(({offset}) => ({offset: offset + 1, length: 0, content: '"regrows":true,'})),
    );
}

/** The road and river tools need it. */
export function loadEditorLibrary(terrain: Terrain): Promise<void> {
    return fetchLibrary(terrain.loaded.runtime, new URL('../../wasm/editor.wasm', import.meta.url).href);
}

/** The page's own text and sculpting stand in the manifest, in the place of the files on the disk. */
async function loadTerrain(terrain: Terrain, source: SceneSource, options: SceneOptions): Promise<void> {
    const {address, text, sculpt, manifest} = source;
    const sculptAddress = sculptAddressOf(address);
    const own = [
        {address, url: URL.createObjectURL(new Blob([lettingPlantsGrow(text)]))},
        ...(sculpt ? [{address: sculptAddress, url: URL.createObjectURL(new Blob([sculpt]))}] : []),
    ];
    const entries = [...manifest.entries.filter((entry) => ![address, sculptAddress].includes(entry.address)), ...own];
    try {
        const {signal, onProgress, onWarning} = options;
        await terrain.load(address, {manifest: {entries}, stream: true, signal, onProgress, onWarning});
        terrain.loaded.source.memo = source.memo;
        await fetchDrawnFiles(terrain);
        await loadEditorLibrary(terrain);
    } catch (thrown) {
        // A browser's JSON.parse does not say where every mistake is.
        const line = lineOfSyntaxError(text);
        throw line > 0 && thrown instanceof KarstError && thrown.line === 0
            ? new KarstError(thrown.code, thrown.reason, {file: thrown.file, line})
            : thrown;
    } finally {
        own.forEach(({url}) => {
            URL.revokeObjectURL(url);
        });
    }
}

export class Scene {
    /** The text that the terrain was loaded from, or last revised with. */
    text: string;
    /** The sculpt file that the ground now agrees with. */
    sculpt: Bytes | undefined;
    /**
     * Brushes have been changed in place. That is quick, but no document gives the result: lakes and rivers stay where they
     * were, and a brush that is dragged over digs levels them. So its sculpting must not be saved.
     */
    isPreview = false;
    readonly #history: History;
    /** Those that the history can undo, oldest first. */
    readonly #strokes: Stroke[] = [];
    #brushes: readonly Json[];
    readonly #stamps: Record<string, Bytes> = {};

    private constructor(
        readonly source: SceneSource,
        readonly terrain: Terrain,
        readonly renderer: Renderer,
        readonly objects: Objects,
        /** Its sculpting is less than the file's, so the first save keeps a copy of that. */
        public lacksSomeSculpting: boolean,
    ) {
        this.text = source.text;
        this.sculpt = source.sculpt;
        this.#history = new History(terrain);
        this.#brushes = listAt(parseDocument(source.text), 'brushes');
    }

    static async load(source: SceneSource, options: SceneOptions): Promise<Scene> {
        const {canvas, camera, signal, onProgress} = options;
        const terrain = new Terrain();
        const dispose = terrain.dispose.bind(terrain);
        let lacksSomeSculpting = false;
        const onWarning = (warning: KarstError) => {
            lacksSomeSculpting ||= warning.code === SCULPT_WARNING;
            options.onWarning(warning);
        };
        signal.addEventListener('abort', dispose);
        try {
            await loadTerrain(terrain, source, {...options, onWarning});
            const objects = await createObjects(terrain);
            signal.throwIfAborted();
            options.onLoaded();
            onProgress('preparing to draw', 1);
            const renderer = await createRenderer(canvas, terrain, {notice: false, camera});
            const scene = new Scene(source, terrain, renderer, objects, lacksSomeSculpting);
            await scene.fetchStamps(scene.#brushes.map((brush) => valueAt(brush, ['stamp', 'source'])));
            onProgress('building the ground in view', 1);
            await (camera &&
                Promise.race([renderer.loadView(), new Promise((settle) => setTimeout(settle, MOST_WAIT))]));
            signal.throwIfAborted();
            return scene;
        } catch (thrown) {
            dispose();
            throw thrown;
        } finally {
            signal.removeEventListener('abort', dispose);
        }
    }

    /** Applies a text that changes only the look, such as the light. False when it needs a new scene. */
    async revise(text: string): Promise<boolean> {
        const old = this.text;
        if (!old) {
            return false;
        }
        this.text = ''; // Until the renderer has accepted the new look, it agrees with no text.
        const isRevised = await reviseTerrain(this.terrain, new TextEncoder().encode(lettingPlantsGrow(text)));
        this.text = isRevised ? text : old;
        return isRevised;
    }

    /** So that stamps with these sources can be previewed. */
    async fetchStamps(sources: readonly (Json | undefined)[]): Promise<void> {
        const {manifest, address} = this.source;
        for (const name of sources.filter((source) => typeof source === 'string')) {
            const bytes = this.#stamps[name] ?? (await readAsset(manifest, resolveAddress(address, name)));
            Object.assign(this.#stamps, bytes && {[name]: bytes});
        }
    }

    /** Shows other brushes at once. One that is refused is passed over, as loading the document will say why. */
    preview(document: JsonRecord): void {
        const brushes = listAt(document, 'brushes');
        const files: Files = this.#stamps;
        try {
            for (let i = 0; i < Math.max(brushes.length, this.#brushes.length); i++) {
                if (!areEqual(brushes[i], this.#brushes[i])) {
                    this.isPreview = true;
                    if (i < brushes.length) {
                        this.terrain.setBrush(i + 1, brushes[i] as Brush, files);
                    } else {
                        this.terrain.removeBrush(i + 1);
                    }
                }
            }
            this.terrain.commit();
            this.#brushes = brushes;
        } catch {
            this.terrain.discard();
        }
    }

    touch(touch: Touch): void {
        if ('dab' in touch) {
            this.#history.dab(touch.dab);
        } else {
            touch.felled.forEach(({name, id}) => {
                this.objects.remove({name, id}, this.#history);
            });
        }
        this.terrain.commit();
    }

    /** The history has no step for a stroke that touched nothing, and forgets its oldest when it is full. */
    endStroke(stroke: Stroke): void {
        if (this.#history.undoCount > this.#strokes.length) {
            this.#strokes.push(stroke);
        }
        this.#history.endStroke();
        this.#strokes.splice(0, this.#strokes.length - this.#history.undoCount);
    }

    /** A touch that the document no longer allows, such as paint of a layer that has gone, is left out. */
    replay(stroke: Stroke): void {
        for (const touch of stroke.touches) {
            try {
                this.touch(touch);
            } catch {
                this.terrain.discard();
            }
        }
        this.endStroke(stroke);
    }

    /** False unless it is the last that was made on this scene. */
    undo(stroke: Stroke): boolean {
        if (this.#strokes.at(-1) !== stroke) {
            return false;
        }
        this.#strokes.pop();
        this.#history.undo();
        this.terrain.commit();
        return true;
    }

    encodeSculpt(): Bytes {
        return this.terrain.encodeSculpt() as Bytes;
    }
}
