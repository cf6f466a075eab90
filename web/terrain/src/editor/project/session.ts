/**
 * One open document. The text is the truth: each change edits it, and is saved as soon as a terrain has loaded from it.
 * A change of the look alone is applied to the scene on show, and any other gives a new scene. Strokes go to the sculpt
 * file.
 */
import {batch, computed, signal} from '@preact/signals';
import type {KarstError} from '../../error.js';
import type {FileMemo} from '../../load/files.js';
import {Scene} from '../scene/scene.js';
import type {Stroke} from '../scene/stroke.js';
import {areEqual, parseDocument, type JsonRecord} from '../text/json.js';
import {merge, type Side} from '../text/merge.js';
import {rewrite} from '../text/rewrite.js';
import {sculptAddressOf} from '../server/addresses.js';
import {DiskFile} from '../server/disk_file.js';
import {fetchManifest, type Bytes} from '../server/requests.js';
import {isTextChange, UndoList} from './undo.js';

/** Changes that follow each other within this time are loaded as one. */
const PAUSE_MILLISECONDS = 100;

function decode(bytes: Bytes | undefined): string {
    if (!bytes) {
        throw new Error('The document is not among the assets: it may have been moved, or may not be published.');
    }
    try {
        return new TextDecoder('utf-8', {fatal: true, ignoreBOM: true}).decode(bytes);
    } catch {
        throw new Error('The document is not UTF-8 text. Save it as UTF-8.');
    }
}

interface SentSculpt {
    readonly sculpt: Bytes;
    readonly strokes: readonly Stroke[];
}

export class Session {
    readonly text = signal('');
    /** Undefined while the text does not parse. */
    readonly document = computed(() => parseDocument(this.text.value));
    /** The last that loaded. It stays on show while the next one loads, and when that fails. */
    readonly scene = signal<Scene | undefined>(undefined);
    readonly progress = signal<{step: string; fraction: number; canCancel: boolean} | undefined>(undefined);
    readonly loadFailure = signal<unknown>(undefined);
    readonly saveFailure = signal<unknown>(undefined);
    readonly warnings = signal<readonly KarstError[]>([]);
    /** Set while the page and the file have changed the same lines of this text. Nothing is saved meanwhile. */
    readonly conflictBase = signal<string | undefined>(undefined);
    readonly steps = new UndoList();
    /** As the disk has it. */
    readonly savedText = signal('');
    readonly isSaved = computed(
        () =>
            this.text.value === this.savedText.value &&
            this.#sculpt.value === this.#sculptFile.bytes.value &&
            this.#waiting.value.length === 0,
    );

    readonly #documentFile: DiskFile;
    readonly #sculptFile: DiskFile;
    readonly #sculpt = signal<Bytes | undefined>(undefined);
    /** Strokes that are not in `#sculpt` yet, as they were made on a preview. They are made again on the next scene. */
    readonly #waiting = signal<readonly Stroke[]>([]);
    /** Strokes that are in `#sculpt`, but not on the disk. */
    #unsaved: Stroke[] = [];
    #lastSent: SentSculpt | undefined;
    #needsBackup = false;
    /** The last text that is known to load, and so may be saved. */
    #validText: string | undefined;
    #memo: FileMemo = new Map();
    #diskWork: Promise<void> = Promise.resolve();
    #loading: AbortController | undefined;
    #isOutdated = false;
    #isHeld = false;
    #onRelease = (): void => undefined;
    #timer: ReturnType<typeof setTimeout> | undefined;

    constructor(
        readonly address: string,
        readonly canvas: HTMLCanvasElement,
    ) {
        this.#documentFile = new DiskFile(address);
        this.#sculptFile = new DiskFile(sculptAddressOf(address));
        this.refresh();
    }

    close(): void {
        this.hold();
        this.scene.value?.terrain.dispose();
        this.scene.value = undefined;
    }

    /* Changes */

    change(label: string, wanted: JsonRecord): void {
        this.changeText(label, rewrite(this.text.value, wanted));
    }

    changeText(label: string, after: string): void {
        if (after !== this.text.value) {
            this.steps.add({label, before: this.text.value, after});
        }
        this.#setText(after);
    }

    /** Until release(), the scene and the text stay the same ones, as a drag or a stroke needs. */
    hold(): void {
        this.#isHeld = true;
        this.#stopLoading();
    }

    release(): void {
        this.#isHeld = false;
        this.#loadIfOutdated();
        this.#onRelease();
    }

    /** The scene has had its touches already. */
    addStroke(stroke: Stroke, scene: Scene, isRedo = false): void {
        this.steps.add(stroke, isRedo);
        this.#takeStroke(stroke, scene);
        this.#save();
    }

    /** False when the file has since changed on the lines of that step, which is then forgotten. */
    undo(): boolean {
        const step = this.steps.takeDone();
        if (step && !isTextChange(step)) {
            this.#undoStroke(step);
        }
        return !step || !isTextChange(step) || this.#mergeStep(step.after, step.before, step);
    }

    redo(): boolean {
        const scene = this.scene.value;
        const step = scene && this.steps.takeUndone();
        if (step && isTextChange(step)) {
            this.steps.add(step, true);
            return this.#mergeStep(step.before, step.after, step);
        }
        if (step) {
            this.prepareStroke(step, scene);
            scene.replay(step);
            this.addStroke(step, scene, true);
        }
        return true;
    }

    /** Before its first touch. An empty sculpt file stands in for a missing one, which an undo could not write. */
    prepareStroke(stroke: Stroke, scene: Scene): void {
        stroke.before = this.#sculpt.value ?? scene.encodeSculpt();
    }

    /** Goes back to the saved text, as one step that can be undone. If that is what was loading, it just stops. */
    cancel(): void {
        if (this.text.value === this.savedText.value) {
            this.#stopLoading();
            this.loadFailure.value = new Error(
                'Loading was cancelled, so the picture is out of date. The next change loads the terrain again.',
            );
        } else {
            this.changeText('Cancel', this.savedText.value);
        }
    }

    /** The side only wins the lines that both changed, and an undo only brings those back. */
    resolveConflict(winner: Side): void {
        const base = this.conflictBase.value ?? this.savedText.value;
        const mine = this.text.value;
        const wonBy = (side: Side) => merge(base, mine, this.savedText.value, side) ?? mine;
        batch(() => {
            this.conflictBase.value = undefined;
            this.text.value = wonBy('mine');
            this.changeText('Merge', wonBy(winner));
        });
    }

    #mergeStep(from: string, to: string, step: object): boolean {
        const merged = merge(from, this.text.value, to);
        if (merged === undefined) {
            this.steps.keepOnly((other) => other !== step);
        } else {
            this.#setText(merged);
        }
        return merged !== undefined;
    }

    #setText(text: string): void {
        this.text.value = text;
        if (this.document.value) {
            this.scene.value?.preview(this.document.value);
        }
        this.#loadIfOutdated();
    }

    #isFaithful(scene: Scene): boolean {
        return !scene.isPreview && scene.sculpt === this.#sculpt.value;
    }

    #takeStroke(stroke: Stroke, scene: Scene): void {
        if (this.#isFaithful(scene) && this.#waiting.value.length === 0) {
            this.#sculpt.value = scene.sculpt = scene.encodeSculpt();
            this.#unsaved.push(stroke);
            this.#needsBackup ||= scene.lacksSomeSculpting;
            scene.lacksSomeSculpting = false;
        } else {
            this.#waiting.value = [...this.#waiting.value, stroke];
        }
        this.#loadIfOutdated();
    }

    #undoStroke(stroke: Stroke): void {
        const scene = this.scene.value;
        const wasFaithful = scene && this.#isFaithful(scene);
        const isUndone = scene?.undo(stroke);
        if (this.#waiting.value.includes(stroke)) {
            this.#waiting.value = this.#waiting.value.filter((other) => other !== stroke);
        } else {
            this.#unsaved = this.#unsaved.filter((other) => other !== stroke);
            this.#sculpt.value = stroke.before;
            if (isUndone && wasFaithful) {
                scene.sculpt = stroke.before;
            }
        }
        this.#isOutdated ||= !isUndone;
        this.#loadIfOutdated();
        this.#save();
    }

    /* Loading */

    /** For when another file has changed: the one at `address`, or without that, any. */
    reload(address?: string): void {
        // A new map, as a load that is being stopped may still put the old file in its own.
        this.#memo = new Map([...this.#memo].filter(([known]) => address && known !== address.normalize()));
        this.#isOutdated = true;
        this.#loadIfOutdated();
    }

    #stopLoading(): void {
        clearTimeout(this.#timer);
        this.#loading?.abort();
        this.progress.value = undefined;
    }

    #loadIfOutdated(): void {
        const scene = this.scene.value;
        this.#stopLoading();
        if (scene && !this.#isOutdated && scene.text === this.text.value && this.#isFaithful(scene)) {
            this.#validText = scene.text;
            this.loadFailure.value = undefined;
            this.#save();
        } else if (!this.#isHeld && this.#documentFile.bytes.value) {
            this.progress.value = {step: 'loading', fraction: 0, canCancel: true};
            this.#timer = setTimeout(() => void this.#load(), scene ? PAUSE_MILLISECONDS : 0);
        }
    }

    async #load(): Promise<void> {
        const {signal: stop} = (this.#loading = new AbortController());
        const [old, text] = [this.scene.value, this.text.value];
        const warnings: KarstError[] = [];
        let scene: Scene | undefined;
        let canCancel = true;
        const saveEarly = () => {
            // Only the renderer can tell whether a material suits its shaders.
            if (old && areEqual(parseDocument(old.text)?.material, parseDocument(text)?.material)) {
                canCancel = false;
                this.#validText = text;
                this.#save();
            }
        };
        try {
            // Only a whole load can tell which warnings still hold.
            const mayRevise = old && !this.#isOutdated && this.#isFaithful(old) && this.warnings.value.length === 0;
            if (mayRevise && (await old.revise(text))) {
                if (!stop.aborted) {
                    this.#loadIfOutdated();
                }
                return;
            }
            const source = {address: this.address, text, sculpt: this.#sculpt.value, memo: this.#memo};
            scene = await Scene.load(
                {...source, manifest: await fetchManifest()},
                {
                    canvas: this.canvas,
                    camera: old?.renderer.camera,
                    signal: stop,
                    onProgress: (step, fraction) =>
                        (this.progress.value = stop.aborted ? this.progress.value : {step, fraction, canCancel}),
                    onWarning: (warning) => {
                        warnings.push(warning);
                        this.warnings.value = scene && scene === this.scene.value ? [...warnings] : this.warnings.value;
                    },
                    onLoaded: saveEarly,
                },
            );
        } catch (thrown) {
            // A server that has stopped makes a load fail in many ways, and none of those would say so.
            const cause = stop.aborted
                ? undefined
                : await fetchManifest().then(
                      () => thrown,
                      (away: unknown) => away,
                  );
            if (!stop.aborted) {
                this.loadFailure.value = cause;
                this.progress.value = undefined;
            }
            return;
        }
        this.#show(scene, warnings);
        old?.terrain.dispose();
    }

    #show(scene: Scene, warnings: readonly KarstError[]): void {
        batch(() => {
            const strokes = this.#waiting.value;
            this.#waiting.value = [];
            this.#isOutdated = false;
            this.scene.value = scene;
            this.warnings.value = [...warnings];
            for (const stroke of strokes) {
                this.prepareStroke(stroke, scene);
                scene.replay(stroke);
                this.#takeStroke(stroke, scene);
            }
            this.#loadIfOutdated();
        });
    }

    /* The disk */

    /** Takes in what others have saved, and then saves what the page has. */
    refresh(address?: string): void {
        this.#onDisk(async () => {
            const manifest = await fetchManifest();
            if (address !== this.#documentFile.address && (await this.#sculptFile.read(manifest))) {
                await this.#whenReleased();
                this.#takeSculptFile();
            }
            if (address !== this.#sculptFile.address && (await this.#documentFile.read(manifest))) {
                await this.#whenReleased();
                this.#takeText(decode(this.#documentFile.bytes.value));
            }
            await this.#write();
        });
    }

    async #whenReleased(): Promise<void> {
        while (this.#isHeld) {
            await new Promise<void>((settle) => (this.#onRelease = settle));
        }
    }

    #takeText(theirs: string): void {
        const base = this.conflictBase.value ?? this.savedText.value;
        const merged = merge(base, this.text.value, theirs);
        batch(() => {
            this.savedText.value = theirs;
            this.conflictBase.value = merged === undefined ? base : undefined;
            this.#setText(merged ?? this.text.value);
        });
    }

    /** The page's unsaved strokes are made again over it. Undoing an older one would take the other's work away. */
    #takeSculptFile(): void {
        if (this.#lastSent && this.#sculptFile.holds(this.#lastSent.sculpt)) {
            this.#markSaved(this.#lastSent); // The server wrote it, and stopped before it could say so.
            return;
        }
        const strokes = (this.#waiting.value = [...this.#unsaved.splice(0), ...this.#waiting.value]);
        this.steps.keepOnly((step) => isTextChange(step) || strokes.includes(step));
        this.#sculpt.value = this.#sculptFile.bytes.value;
        this.reload(this.#sculptFile.address);
    }

    #save(): void {
        this.#onDisk(() => this.#write());
    }

    /** A write that comes too late does nothing. The server then tells of the other's change, which leads here again. */
    async #write(): Promise<void> {
        const text = this.text.value;
        decode(this.#documentFile.bytes.value); // A document that has gone, or cannot be read, is not written over.
        if (text === this.#validText && text !== this.savedText.value && this.conflictBase.value === undefined) {
            const isWritten = await this.#documentFile.write(new TextEncoder().encode(text));
            this.savedText.value = isWritten ? text : this.savedText.value;
        }
        const sculpt = this.#sculpt.value;
        if (sculpt && sculpt !== this.#sculptFile.bytes.value) {
            const sent = (this.#lastSent = {sculpt, strokes: [...this.#unsaved]});
            if (await this.#sculptFile.write(sculpt, this.#needsBackup)) {
                this.#markSaved(sent);
            }
        }
    }

    #markSaved({sculpt, strokes}: SentSculpt): void {
        this.#sculptFile.bytes.value = sculpt;
        this.#unsaved = this.#unsaved.filter((stroke) => !strokes.includes(stroke));
        this.#needsBackup = false;
        this.#lastSent = undefined;
    }

    #onDisk(work: () => Promise<void>): void {
        this.#diskWork = this.#diskWork.then(work).then(
            () => void (this.saveFailure.value = undefined),
            (thrown: unknown) => void (this.saveFailure.value = thrown),
        );
    }
}
