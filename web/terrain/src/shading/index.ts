export {loadShaderLibrary, type ShaderLanguage, type ShaderLibrary, type ShaderStage} from './libraries.js';
export {createShading, type Shading, type ShadingTexture, type ShadingView} from './shading.js';
