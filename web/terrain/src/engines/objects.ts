/** Trees, rocks and the character controller of `karst-terrain/objects`, in an engine's scene. */
import type {Character} from '../objects/character.js';
import {createObjects, type ObjectHit, type Objects} from '../objects/objects.js';
import type {Terrain} from '../terrain/terrain.js';
import {vec3} from '../types.js';
import {raysInScene, type Rays} from './rays.js';
import type {SceneSpace} from './space.js';

export interface SceneObjects
    extends Rays<ObjectHit>, Pick<Objects, 'createCharacter' | 'place' | 'remove' | 'restore' | 'dispose'> {
    /** The same in the terrain's own space. */
    readonly objects: Objects;
}

const LENGTHS = ['radius', 'height', 'stepHeight', 'snapDistance', 'gravity'] as const;

/** Its fields are in the scene's space, except during a step. */
function walkInScene(character: Character, space: SceneSpace): Character {
    const step = character.step.bind(character);
    const lengths = new Float64Array(LENGTHS.length);
    character.step = (seconds) => {
        const {position, velocity, groundNormal} = character;
        const scale = space.upright().uniform().heightScale;
        for (let i = 0; i < LENGTHS.length && scale !== 1; i++) {
            const key = LENGTHS[i] ?? 'radius';
            character[key] = (lengths[i] = character[key]) / scale;
        }
        space.toTerrain(position, position);
        space.directionToTerrain(velocity, velocity);
        space.directionToTerrain(groundNormal, groundNormal);
        groundNormal.x *= scale;
        groundNormal.y *= scale;
        groundNormal.z *= scale;
        try {
            step(seconds);
        } finally {
            for (let i = 0; i < LENGTHS.length && scale !== 1; i++) {
                character[LENGTHS[i] ?? 'radius'] = lengths[i] as number;
            }
            space.toScene(position, position);
            space.directionToScene(velocity, velocity);
            space.normalToScene(groundNormal);
        }
    };
    return character;
}

export async function createSceneObjects(terrain: Terrain, space: SceneSpace): Promise<SceneObjects> {
    const objects = await createObjects(terrain);
    return {
        ...raysInScene<ObjectHit>(space, objects),
        objects,
        createCharacter: (options) => walkInScene(objects.createCharacter(options), space),
        place(name, {position, yaw = 0, scale = 1, ...rest}, history) {
            const sceneScale = space.upright().heightScale;
            const {x, y, z} = space.toTerrain(vec3(position.x, position.y, position.z));
            const place = position.y === undefined ? {x, z} : {x, y, z};
            const placement = {...rest, position: place, yaw: space.yawToTerrain(yaw), scale: scale / sceneScale};
            return objects.place(name, placement, history);
        },
        remove: objects.remove.bind(objects),
        restore: objects.restore.bind(objects),
        dispose: objects.dispose.bind(objects),
    };
}
