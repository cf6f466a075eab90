export {JOINT_LENGTH, Model, type Actor, type AnimateOptions, type Light} from './actors.js';
export {createRenderer, Renderer, VIEWS, type Camera, type RendererOptions} from './renderer.js';
export type {LightLibrary, Step, Steps} from './steps.js';
