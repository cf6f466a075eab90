/** build.js bundles this much of glTF Transform. The rest imports Node's modules, of which every game's build would warn. */
export {
    Primitive,
    WebIO,
    type Accessor,
    type GLTF,
    type JSONDocument,
    type mat4,
    type Node,
} from '@gltf-transform/core';
