/** The rules, as in play.c. They need no renderer. */
import {compassDirection, type Terrain, type Vec3} from 'karst-terrain';
import type {Character, Objects} from 'karst-terrain/objects';
import type {Save} from 'karst-terrain/save';

export const STEP_SECONDS = 1 / 60;
const EYE_HEIGHT = 1.7;
const JUMP_SPEED = 5;
const REACH = 3;
const DIG_RADIUS = 2;
const TOOL_SECONDS = 0.5;

/** What the player asks for. */
export interface Controls {
    /** Metres a second, east and north. */
    walk: {x: number; z: number};
    jumps: boolean;
    chops: boolean;
    digs: boolean;
    lights: boolean;
}

export function along(from: Vec3, direction: Vec3, distance: number): Vec3 {
    return {x: from.x + direction.x * distance, y: from.y + direction.y * distance, z: from.z + direction.z * distance};
}

export function above(point: Vec3, height: number): Vec3 {
    return {...point, y: point.y + height};
}

function tell(event: string, {x, y, z}: Vec3): void {
    console.log(`${event} at ${x.toFixed(2)}, ${y.toFixed(2)}, ${z.toFixed(2)}`);
}

/** What is saved beside the terrain's edits. */
export interface Progress {
    position: Vec3;
    bearing: number;
    pitch: number;
    wood: number;
    fires: Vec3[];
}

export class Game {
    readonly progress: Progress;
    activity = 'Waiting';
    private readonly player: Character;
    /** Until the player can use a tool again. */
    private restSeconds = 0;

    /** Goes on from the saved game, or starts at the origin. */
    constructor(
        private readonly terrain: Terrain,
        private readonly objects: Objects,
        private readonly saved: Save<{progress: Progress}>,
    ) {
        const position = {x: 0, y: terrain.heightAt(0, 0), z: 0};
        this.progress = saved.get('progress') ?? {position, bearing: 0, pitch: 0, wood: 0, fires: []};
        this.player = objects.createCharacter({position: this.progress.position});
        for (const fire of this.progress.fires) {
            tell('Still burning', fire);
        }
    }

    get eye(): Vec3 {
        return above(this.player.position, EYE_HEIGHT);
    }

    get look(): Vec3 {
        return compassDirection(this.progress.bearing, this.progress.pitch);
    }

    save(): Promise<void> {
        this.saved.set('progress', {...this.progress, position: this.player.position});
        return this.saved.write();
    }

    /** Plays for STEP_SECONDS, saves any edit, and logs what happened. */
    step(input: Controls): void {
        const {player} = this;
        const jumps = input.jumps && (player.onGround || player.swimming);
        player.velocity = {...input.walk, y: jumps ? JUMP_SPEED : player.velocity.y};
        player.step(STEP_SECONDS);
        if (player.waiting) {
            return;
        }
        const onFoot = this.isInCave(this.eye) ? 'Caving' : 'Walking';
        const activity = player.swimming ? 'Swimming' : onFoot;
        if (activity !== this.activity) {
            this.activity = activity;
            tell(activity, player.position);
        }
        this.restSeconds -= STEP_SECONDS;
        if (this.restSeconds <= 0) {
            this.useTools(input);
        }
    }

    private isInCave(point: Vec3): boolean {
        return this.terrain.ceilingAt(point) < Infinity;
    }

    private useTools({chops, digs, lights}: Controls): void {
        const {terrain, objects, progress, eye, look} = this;
        const hit = objects.raycast(eye, look, REACH);
        const ahead = along(eye, look, (hit?.distance ?? REACH) / 2);
        if (lights && progress.wood > 0 && this.isInCave(ahead)) {
            const fire = {...ahead, y: terrain.floorAt(ahead)};
            progress.fires.push(fire);
            progress.wood--;
            this.finishEdit('Lit', fire);
        } else if (chops && hit?.object?.name === 'trees') {
            objects.remove(hit.object);
            objects.place('logs', {position: {x: hit.point.x, z: hit.point.z}});
            progress.wood++;
            this.finishEdit('Felled', hit.point);
        } else if (digs && hit?.object === null) {
            terrain.dab({tool: 'dig', position: hit.point, radius: DIG_RADIUS});
            this.finishEdit('Dug', hit.point);
        }
    }

    private finishEdit(event: string, at: Vec3): void {
        this.terrain.commit();
        this.restSeconds = TOOL_SECONDS;
        void this.save().then(() => {
            tell(event, at);
        });
    }
}
