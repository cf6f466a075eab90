/** A stroke while its button is held. */
import type {Vec3} from '../../types.js';
import type {Session} from '../project/session.js';
import {distanceOnMap} from '../scene/geometry.js';
import type {Scene} from '../scene/scene.js';
import type {Stroke, Touch} from '../scene/stroke.js';
import type {SculptingTool} from './tools.js';

/** Balls of rock would otherwise bore away at the rate of the frames. */
const SECONDS_A_BALL = 0.15;
const LONGEST_DAB = 0.1;

export interface ToolOptions {
    readonly radius: number;
    /** From 0 to 1. */
    readonly strength: number;
    readonly choice: string;
}

function findObjects({terrain, objects}: Scene, at: Vec3, radius: number): Touch {
    const {samplesX, samplesZ} = terrain.info;
    const [low, high] = [
        terrain.worldToSample(at.x - radius, at.z - radius),
        terrain.worldToSample(at.x + radius, at.z + radius),
    ];
    const [x, z] = [Math.max(Math.floor(low.x) - 1, 0), Math.max(Math.floor(low.z) - 1, 0)];
    const samples = {
        x,
        z,
        width: Math.min(Math.ceil(high.x) + 2, samplesX) - x,
        depth: Math.min(Math.ceil(high.z) + 2, samplesZ) - z,
    };
    const near = objects.colliders({samples}).filter(({position}) => distanceOnMap(position, at) <= radius);
    return {felled: near.map(({name, id}) => ({name, id}))};
}

export class OpenStroke {
    readonly #stroke: Stroke;
    #level: number | undefined;
    #secondsSinceTouch = SECONDS_A_BALL;

    constructor(
        readonly session: Session,
        readonly scene: Scene,
        readonly tool: SculptingTool,
    ) {
        this.#stroke = {label: tool.label, touches: []};
        session.hold();
        session.prepareStroke(this.#stroke, scene);
    }

    advance(at: Vec3, {radius, strength, choice}: ToolOptions, seconds: number): void {
        const {dab: tool, hasStrength} = this.tool;
        this.#secondsSinceTouch += seconds;
        if (!hasStrength && this.#secondsSinceTouch < SECONDS_A_BALL) {
            return;
        }
        // At full strength, a second raises the ground by the radius, and all but finishes any other work.
        const amount = strength * Math.min(this.#secondsSinceTouch, LONGEST_DAB);
        this.#secondsSinceTouch = 0;
        this.#level ??= at.y;
        const position = {...at, y: tool === 'flatten' ? this.#level : at.y};
        const effect = tool === 'raise' || tool === 'lower' ? amount * radius : Math.min(amount * 10, 1);
        const touch =
            tool === 'fell'
                ? findObjects(this.scene, at, radius)
                : {dab: {tool, position, radius, strength: effect, layer: tool === 'paint' ? choice : 0}};
        if ('dab' in touch || touch.felled.length > 0) {
            this.scene.touch(touch);
            this.#stroke.touches.push(touch);
        }
    }

    end(): void {
        if (this.#stroke.touches.length > 0) {
            this.scene.endStroke(this.#stroke);
            this.session.addStroke(this.#stroke, this.scene);
        }
        this.session.release();
    }
}
