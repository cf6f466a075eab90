export type {Character, CharacterOptions} from './character.js';
export {
    createObjectHit,
    loadObjects,
    type ObjectCollider,
    type ObjectHit,
    type ObjectRayResults,
    type Objects,
    type ObjectShape,
    type PlacedObject,
    type Placement,
    type SceneObject,
} from './objects.js';
