/** build.js bundles this much of glTF Transform. The rest imports Node's modules, of which every game's build would warn. */
export {Primitive, WebIO, type Accessor, type Material, type mat4, type Texture} from '@gltf-transform/core';
