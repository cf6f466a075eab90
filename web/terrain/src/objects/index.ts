export type {Character, CharacterOptions} from './character.js';
export {loadObjects, type Objects} from './objects.js';
