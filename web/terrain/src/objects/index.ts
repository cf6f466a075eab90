export type {Character, CharacterOptions} from './character.js';
export {
    createObjectHit,
    loadObjects,
    type ObjectCollider,
    type ObjectHit,
    type Objects,
    type ObjectShape,
    type Placement,
    type SceneObject,
} from './objects.js';
