export type {Character, CharacterOptions} from './character.js';
export {
    createObjectHit,
    createObjects,
    type ObjectCollider,
    type ObjectHit,
    type ObjectRayResults,
    type Objects,
    type ObjectShape,
    type PlacedObject,
    type Placement,
    type ScatterObject,
} from './objects.js';
