/** The rules, as in play.c. They need no renderer, so a server in Node could run them. */
import type {Terrain, Vec3} from 'karst-terrain';
import type {Character, Objects} from 'karst-terrain/objects';

export const STEP_SECONDS = 1 / 60;
const EYE_HEIGHT = 1.7;
const CHEST_HEIGHT = 1.1;
const FLOATING_DEPTH = 1.3;
const JUMP_SPEED = 5;
const REACH = 3;
const DIG_RADIUS = 2;
const TOOL_SECONDS = 0.5;

/** What the player asks for. */
export interface Controls {
    /** A unit vector. */
    look: Vec3;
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

/** Logs and fires are instances of scatter, so the terrain's records hold all that the player has done. */
export class Game {
    fires: Vec3[] = [];
    wood = 0;
    activity = '';
    private readonly player: Character;
    /** Until the player can use a tool again. */
    private restSeconds = 0;

    /** Stands the player at the origin, which must be at full detail. */
    constructor(
        private readonly terrain: Terrain,
        private readonly objects: Objects,
        private readonly save: () => Promise<void>,
    ) {
        this.player = objects.createCharacter({position: {x: 0, y: terrain.heightAt(0, 0), z: 0}});
        this.findLogsAndFires();
        for (const fire of this.fires) {
            tell('Still burning', fire);
        }
    }

    get eye(): Vec3 {
        return above(this.player.position, EYE_HEIGHT);
    }

    /** Plays for STEP_SECONDS, saves any edit, and logs what happened. */
    step(input: Controls): void {
        // A player who has outrun the streaming waits for it, as coarse ground has no caves.
        if (!this.terrain.world?.hasPoint(this.player.position.x, this.player.position.z)) {
            return;
        }
        this.move(input);
        this.restSeconds -= STEP_SECONDS;
        if (this.restSeconds <= 0) {
            this.useTools(input);
        }
    }

    private findLogsAndFires(): void {
        const {count, positions} = this.terrain.scatter({name: 'fires'});
        this.fires = Array.from({length: count}, (_, i) => ({
            x: positions[3 * i],
            y: positions[3 * i + 1],
            z: positions[3 * i + 2],
        }));
        this.wood = this.terrain.scatter({name: 'logs'}).count - count;
    }

    private isInCave(point: Vec3): boolean {
        return point.y < this.terrain.heightAt(point.x, point.z) && !this.terrain.solidAt(point);
    }

    private move({walk, jumps}: Controls): void {
        const {terrain, player} = this;
        const water = terrain.waterAt(player.position.x, player.position.z);
        const swims = water !== null && terrain.underWater(above(player.position, CHEST_HEIGHT));
        if (swims) {
            const rise = water.level - FLOATING_DEPTH - player.position.y;
            player.velocity = {x: walk.x / 2 + water.flow.x, y: 4 * rise, z: walk.z / 2 + water.flow.z};
        } else {
            player.velocity = {...walk, y: jumps && player.onGround ? JUMP_SPEED : player.velocity.y};
        }
        player.gravity = swims ? 0 : 9.81;
        player.step(STEP_SECONDS);

        const onFoot = this.isInCave(this.eye) ? 'Caving' : 'Walking';
        const activity = swims ? 'Swimming' : onFoot;
        if (activity !== this.activity) {
            this.activity = activity;
            tell(activity, player.position);
        }
    }

    private useTools({look, chops, digs, lights}: Controls): void {
        const {terrain, objects} = this;
        const hit = objects.raycast(this.eye, look, REACH);
        const ahead = along(this.eye, look, (hit?.distance ?? REACH) / 2);
        if (lights && this.wood > 0 && this.isInCave(ahead)) {
            const position = {...ahead, y: terrain.floorAt(ahead)};
            objects.place('fires', {position});
            this.finishEdit('Lit', position);
        } else if (chops && hit?.object?.name === 'trees') {
            objects.remove(hit.object);
            objects.place('logs', {position: {x: hit.point.x, z: hit.point.z}});
            this.finishEdit('Felled', hit.point);
        } else if (digs && hit?.object === null) {
            terrain.dab({tool: 'dig', position: hit.point, radius: DIG_RADIUS});
            this.finishEdit('Dug', hit.point);
        }
    }

    private finishEdit(event: string, at: Vec3): void {
        this.terrain.commit();
        this.findLogsAndFires();
        this.restSeconds = TOOL_SECONDS;
        void this.save().then(() => {
            tell(event, at);
        });
    }
}
