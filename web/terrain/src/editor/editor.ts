/** What the user has in hand: the tool, the selection and the gesture under way. The panels only show and call this. */
import {computed, signal} from '@preact/signals';
import {messageOf} from '../error.js';
import type {Hit} from '../terrain/queries.js';
import type {Vec3} from '../types.js';
import {relativeAddress} from './server/addresses.js';
import {Project} from './project/project.js';
import {clamp, distanceOnMap, type Projection, type Spot} from './scene/geometry.js';
import {frameShape} from './scene/navigation.js';
import type {Scene} from './scene/scene.js';
import {Viewport} from './scene/viewport.js';
import {areEqual, listAt, valueAt, withValue, type Json, type JsonRecord, type Path} from './text/json.js';
import {draggedTo, HANDLE_LABELS, type Drag, type Handle} from './tools/dragging.js';
import {findAgain, itemsOf, shapeOf, type Item} from './tools/items.js';
import type {Made} from './tools/recipes.js';
import {OpenStroke, type ToolOptions} from './tools/sculpting.js';
import {TOOLS, type PlacingTool, type Tool, type ToolName} from './tools/tools.js';
import {rounded, without} from './tools/transforms.js';

const TREES = ['pine', 'broadleaf', 'birch'];
/** In samples: the largest ball of rock, and the largest of any other tool. */
const MOST_BALL = 32;
const MOST_RADIUS = 256;
/** A share of the picture, within which a second click means the same place. */
const SAME_SPOT = 0.008;

export interface Selection {
    readonly path: Path;
    /** One of its path's points. */
    readonly point?: number | undefined;
}

export class Editor {
    readonly viewport = new Viewport();
    readonly project = new Project(this.viewport.canvas);
    readonly session = this.project.session;
    readonly scene = computed(() => this.session.value?.scene.value);
    /** As a drag or a path that is being drawn would leave it. The text changes when that ends. */
    readonly #draft = signal<JsonRecord | undefined>(undefined);
    readonly document = computed(() => this.#draft.value ?? this.session.value?.document.value);
    readonly items = computed(() => itemsOf(this.document.value));
    readonly selection = signal<Selection | undefined>(undefined);
    readonly selected = computed(() => this.items.value.find(({path}) => areEqual(path, this.selection.value?.path)));
    readonly toolName = signal<ToolName>('select');
    readonly tool = computed((): Tool => TOOLS[this.toolName.value]);
    /** The clicks of a path that is being drawn. */
    readonly points = signal<readonly Vec3[]>([]);
    /** The last place that was measured. */
    readonly probe = signal<Hit | undefined>(undefined);
    /** Where the pointer is, or for the keyboard the middle of the picture. */
    aim: Spot | undefined;

    readonly #settings = signal<Partial<Record<ToolName, Partial<ToolOptions>>>>({});
    readonly choices = computed(() => this.#listChoices());
    /** The least and the greatest, which follow the terrain's samples. */
    readonly radii = computed((): [number, number] => {
        const spacing = this.scene.value?.terrain.info.spacingX ?? 1;
        const most = {dig: MOST_BALL, build: MOST_BALL, road: MOST_BALL, river: MOST_BALL, tunnel: MOST_BALL}[
            this.toolName.value as string
        ];
        return [Math.max(rounded(2 * spacing), 0.1), Math.floor((most ?? MOST_RADIUS) * spacing * 10) / 10];
    });
    readonly settings = computed((): ToolOptions => {
        const {
            radius = this.tool.value.radius ?? 0,
            strength = 0.5,
            choice = '',
        } = this.#settings.value[this.toolName.value] ?? {};
        const choices = this.choices.value;
        return {
            radius: rounded(clamp(radius, ...this.radii.value)),
            strength,
            choice: choices.includes(choice) ? choice : (choices[0] ?? ''),
        };
    });
    #stroke: OpenStroke | undefined;
    #drag: Drag | undefined;
    #draggedTo: Spot | undefined;
    #lastClick: {spot: Spot | undefined; view: Projection | undefined} | undefined;
    /** Those of the last text that parsed. */
    #knownItems: readonly Item[] = [];

    constructor() {
        this.viewport.start(this.scene, {
            onTick: this.#tick.bind(this),
            onDeviceLost: () => {
                this.project.mishap.value = '';
                this.session.value?.reload();
            },
            onFailure: this.#report.bind(this),
        });
        this.session.subscribe(() => {
            this.#stroke = this.#drag = this.#draft.value = this.selection.value = undefined;
            this.points.value = [];
        });
        this.scene.subscribe(() => {
            this.probe.value = undefined;
            this.#redrawPath();
        });
        computed(() => this.session.value?.document.value).subscribe((document) => {
            if (document) {
                this.#followSelection(itemsOf(document));
            }
            this.#redrawPath();
        });
    }

    /** An undo or another program's save may move the selected item in its list, or put another in its place. */
    #followSelection(items: readonly Item[]): void {
        const {path, point} = this.selection.value ?? {};
        const old = this.#knownItems.find((item) => areEqual(item.path, path));
        const found = old && findAgain(old, this.#knownItems, items);
        const keepsPoints = listAt(old?.value, 'path').length === listAt(found?.value, 'path').length;
        this.selection.value = found && {path: found.path, point: keepsPoints ? point : undefined};
        this.#knownItems = items;
    }

    #report(thrown: unknown): void {
        this.project.mishap.value = messageOf(thrown);
    }

    #listChoices(): readonly string[] {
        const address = this.session.value?.address ?? '';
        const files = (pattern: RegExp) =>
            (this.project.addresses.value ?? [])
                .filter((name) => pattern.test(name))
                .map(relativeAddress.bind(null, address));
        const builtIn = this.project.schema.value?.properties?.scatter?.items?.properties?.mesh?.examples ?? [];
        const lists = {
            layer: this.scene.value?.terrain.info.layers ?? [],
            image: files(/\.(png|r16|r32)$/i).filter(
                (name) => !JSON.stringify(listAt(this.document.value, 'layers')).includes(name),
            ),
            model: [...new Set([...TREES, ...builtIn, ...files(/\.(glb|gltf)$/i)])],
            tree: TREES,
        };
        return this.tool.value.choice ? lists[this.tool.value.choice] : [];
    }

    /* Commands */

    takeTool(name: ToolName): void {
        this.abandon();
        this.toolName.value = name;
        this.selection.value = name === 'select' ? this.selection.value : undefined;
    }

    adjust(settings: Partial<ToolOptions>): void {
        const name = this.toolName.value;
        this.#settings.value = {...this.#settings.value, [name]: {...this.#settings.value[name], ...settings}};
        this.#redrawPath();
    }

    change(label: string, wanted: JsonRecord): void {
        this.project.mishap.value = '';
        this.session.value?.change(label, wanted);
    }

    /** Sets one key, or with `undefined` removes it. An unfinished path stays out of the text. */
    set(label: string, path: Path, value: Json | undefined): void {
        const document = this.session.value?.document.value;
        if (document) {
            this.change(label, withValue(document, path, value));
        }
    }

    /** Changes the selected item, if there is one. */
    changeSelected(label: string, change: (document: JsonRecord, item: Item, scene: Scene) => JsonRecord): void {
        const [document, item, scene] = [this.document.value, this.selected.value, this.scene.value];
        if (document && item && scene && !this.#drag) {
            this.change(`${label} ${item.label.toLowerCase()}`, change(document, item, scene));
        }
    }

    /** The selected point, while its path has one to spare, or else the item. */
    deleteSelected(): void {
        const {path = [], point} = this.selection.value ?? {};
        const isPoint = point !== undefined && listAt(this.selected.value?.value, 'path').length > 2;
        this.changeSelected(isPoint ? 'Shorten' : 'Delete', (document, item) =>
            isPoint ? withValue(document, [...path, 'path', point], undefined) : without(document, item),
        );
        this.selection.value = isPoint ? {path} : undefined;
    }

    step(direction: 'undo' | 'redo'): void {
        const wasDrawing = this.points.value.length > 0;
        this.abandon();
        const isDone = wasDrawing || (this.session.value?.[direction]() ?? true);
        this.project.mishap.value = isDone
            ? ''
            : 'That step is forgotten, as the file has changed on the same lines since.';
    }

    /** Shows the selected item, or else the whole terrain. */
    frame(): void {
        const [scene, item, view] = [this.scene.value, this.selected.value, this.viewport.projection.value];
        this.viewport.pilot.isWalking.value = false;
        if (scene && item && view) {
            frameShape(scene, view, shapeOf(item, scene.terrain));
        } else {
            scene?.renderer.frameTerrain();
        }
    }

    /* Gestures */

    #pick(): Hit | null {
        return (this.aim && this.scene.value?.renderer.pick(this.aim.u, this.aim.v)) ?? null;
    }

    /** The button goes down. Sculpting starts at once, and other tools wait to see a click. */
    press(): void {
        const [session, scene, tool] = [this.session.value, this.scene.value, this.tool.value];
        if (session && scene && tool.kind === 'sculpt' && !this.#stroke) {
            this.project.mishap.value = '';
            this.#stroke = new OpenStroke(session, scene, tool);
            this.#tick(scene, 0);
        }
    }

    click(): void {
        const [tool, hit] = [this.tool.value, this.#pick()];
        if (tool.kind === 'select') {
            this.selection.value = undefined;
            this.#measure(hit).catch(this.#report.bind(this));
        } else if (hit && tool.kind === 'place') {
            this.#finish(tool, [hit.point]);
        } else if (this.#isOnLastPoint(hit)) {
            this.finishPath();
        } else if (hit && tool.kind === 'path') {
            this.drawPath([...this.points.value, hit.point]);
            this.#lastClick = {spot: this.aim, view: this.viewport.projection.value};
        }
    }

    /** The path's preview moves the ground, so the same spot of the picture may now be another place. */
    #isOnLastPoint(hit: Hit | null): boolean {
        const [last, {spot, view} = {}] = [this.points.value.at(-1), this.#lastClick];
        const shift = spot && this.aim ? Math.hypot(spot.u - this.aim.u, spot.v - this.aim.v) : Infinity;
        return (
            last !== undefined &&
            ((view === this.viewport.projection.value && shift < SAME_SPOT) ||
                (hit !== null && distanceOnMap(last, hit.point) < hit.distance / 100))
        );
    }

    /** The first answer may be from coarse ground, so it is asked again once the detail is there. */
    async #measure(first: Hit | null): Promise<void> {
        const scene = this.scene.value;
        this.probe.value = undefined;
        if (scene && first) {
            const {x, z} = first.point;
            const eye = {...scene.renderer.camera.eye};
            const reach = 16 * scene.terrain.info.spacingX;
            await scene.terrain.world?.loadArea(x - reach, z - reach, x + reach, z + reach).catch(() => false);
            const direction = {x: x - eye.x, y: first.point.y - eye.y, z: z - eye.z};
            this.probe.value =
                scene === this.scene.value ? (scene.terrain.raycast(eye, direction) ?? undefined) : undefined;
        }
    }

    #make({recipe}: PlacingTool, [first, ...rest]: readonly Vec3[]): Made | undefined {
        const [document, scene] = [this.session.value?.document.value, this.scene.value];
        return (
            document &&
            scene &&
            first &&
            recipe({document, terrain: scene.terrain, points: [first, ...rest], ...this.settings.value})
        );
    }

    #finish(tool: PlacingTool, points: readonly Vec3[]): void {
        const made = tool.choice && !this.settings.value.choice ? undefined : this.#make(tool, points);
        this.abandon();
        if (made) {
            void this.scene.value
                ?.fetchStamps([valueAt(made.document, [...made.path, 'stamp', 'source'])])
                .catch(() => undefined);
            this.change(`Add ${tool.label.toLowerCase()}`, made.document);
            this.toolName.value = tool.choice === 'model' ? this.toolName.value : 'select';
            this.selection.value = {path: made.path};
        }
    }

    /** A path may stay unfinished for long, so loading and saving go on under it. */
    drawPath(points: readonly Vec3[]): void {
        this.#lastClick = undefined;
        if (points.length === 0) {
            this.abandon();
        } else {
            this.points.value = points;
            this.#redrawPath();
        }
    }

    #redrawPath(): void {
        const [tool, points] = [this.tool.value, this.points.value];
        if (tool.kind === 'path' && points.length > 0) {
            this.#preview(points.length > 1 ? this.#make(tool, points)?.document : undefined);
        }
    }

    finishPath(): void {
        const tool = this.tool.value;
        if (tool.kind === 'path' && this.points.value.length > 1) {
            this.#finish(tool, this.points.value);
        }
    }

    grab(path: Path, handle: Handle): void {
        this.selection.value = {path, point: handle.index};
        const [document, scene, item] = [this.session.value?.document.value, this.scene.value, this.selected.value];
        if (document && scene && item && this.aim) {
            this.session.value?.hold();
            this.#drag = {
                handle,
                item,
                shape: shapeOf(item, scene.terrain),
                document,
                start: (this.#draggedTo = this.aim),
            };
        }
    }

    /** The button comes up. */
    release(): void {
        const [drag, scene] = [this.#drag, this.scene.value];
        if (drag && scene) {
            this.#tick(scene, 0);
            const draft = this.#draft.value;
            this.#drag = this.#draft.value = undefined;
            if (draft) {
                this.session.value?.change(
                    `${HANDLE_LABELS[drag.handle.kind]} (${drag.item.label.toLowerCase()})`,
                    draft,
                );
            }
            this.session.value?.release();
        }
        this.#stroke?.end();
        this.#stroke = undefined;
    }

    /** Drops a drag or an unfinished path. A stroke is kept as far as it has come. */
    abandon(): void {
        const wasUnderWay = this.#drag ?? this.points.value.length > 0;
        this.#drag = undefined;
        this.release();
        this.points.value = [];
        if (wasUnderWay) {
            this.#preview(undefined);
            this.session.value?.release();
        }
    }

    #preview(draft: JsonRecord | undefined): void {
        this.#draft.value = draft;
        if (this.document.value) {
            this.scene.value?.preview(this.document.value);
        }
    }

    /** However many events the mouse sends, the ground changes once a frame. */
    #tick(scene: Scene, seconds: number): void {
        const [tool, view, hit] = [this.tool.value, this.viewport.projection.value, this.#pick()];
        const ring = hit &&
            tool.kind !== 'select' && {
                center: hit.point,
                radius: tool.radius ? this.settings.value.radius : hit.distance / 80,
            };
        const probe = this.probe.value && {center: this.probe.value.point, radius: this.probe.value.distance / 80};
        scene.renderer.cursor = ring || (probe ?? null);
        if (this.#drag && view && this.aim && this.aim !== this.#draggedTo) {
            this.#preview(draggedTo(this.#drag, (this.#draggedTo = this.aim), view) ?? this.#draft.value);
        }
        try {
            if (hit) {
                this.#stroke?.advance(hit.point, this.settings.value, seconds);
            }
        } catch (thrown) {
            scene.terrain.discard();
            this.release();
            this.#report(thrown);
        }
    }
}
