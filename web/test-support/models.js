import {Document, WebIO} from '@gltf-transform/core';
import {encode} from 'fast-png';

/** A fan of four triangles, 1 m high on a base 2 m across, with no normals and an image of one colour. */
export async function pyramidGlb(color, {scale = [1, 1, 1], translation = [0, 0, 0]} = {}) {
    const document = new Document();
    const buffer = document.createBuffer();
    const accessor = (type, numbers) =>
        document.createAccessor('', buffer).setType(type).setArray(new Float32Array(numbers));
    const image = encode({width: 1, height: 1, channels: 3, data: new Uint8Array(color)});
    const texture = document.createTexture().setImage(image).setMimeType('image/png');
    const fan = document
        .createPrimitive()
        .setMode(6)
        .setAttribute('POSITION', accessor('VEC3', [0, 1, 0, -1, 0, 1, 1, 0, 1, 1, 0, -1, -1, 0, -1, -1, 0, 1]))
        .setAttribute('TEXCOORD_0', accessor('VEC2', Array(12).fill(0.25)))
        .setMaterial(document.createMaterial().setBaseColorTexture(texture));
    const node = document.createNode().setMesh(document.createMesh().addPrimitive(fan)).setScale(scale);
    document.createScene().addChild(document.createNode().setTranslation(translation).addChild(node));
    return Buffer.from(await new WebIO().writeBinary(document));
}
