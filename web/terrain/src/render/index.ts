export {createRenderer, Renderer, VIEWS, type Camera, type RendererOptions} from './renderer.js';
