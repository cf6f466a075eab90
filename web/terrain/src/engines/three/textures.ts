/** The material's and the plants' images as textures, with the mip levels that Karst made. */
import {
    ClampToEdgeWrapping,
    CompressedArrayTexture,
    Data3DTexture,
    DataTexture,
    FloatType,
    LinearFilter,
    LinearMipmapLinearFilter,
    NoColorSpace,
    RepeatWrapping,
    RGBAFormat,
    RGBAIntegerFormat,
    SRGBColorSpace,
    UnsignedIntType,
    type CompressedPixelFormat,
    type Texture,
} from 'three';
import {VERTEX_TABLE_ROW, type ImageArray, type Prototype} from '../../draw/prototypes.js';
import type {ShadingTexture} from '../../shading/shading.js';

type Texels = Omit<ShadingTexture, 'name' | 'followsView'>;

function createShape({dimension, width, height, depth, levels}: Texels): Texture {
    const mipmaps = levels.map((data, level) => ({
        data: data as Uint8Array,
        width: Math.max(width >> level, 1),
        height: Math.max(height >> level, 1),
    }));
    if (dimension === '2d-array') {
        // Of three.js's arrays only this one takes mip levels, and it takes them uncompressed too.
        return new CompressedArrayTexture(mipmaps, width, height, depth, RGBAFormat as CompressedPixelFormat);
    }
    return dimension === '3d'
        ? new Data3DTexture(levels[0], width, height, depth)
        : Object.assign(new DataTexture(levels[0], width, height), levels.length > 1 && {mipmaps});
}

export function createTexture(texels: Texels, anisotropy: number): Texture {
    const texture = createShape(texels);
    const wrap = texels.repeats ? RepeatWrapping : ClampToEdgeWrapping;
    const filters = {
        magFilter: LinearFilter,
        minFilter: texels.levels.length > 1 ? LinearMipmapLinearFilter : LinearFilter,
        anisotropy: texels.levels.length > 1 ? anisotropy : 1,
    };
    return Object.assign(texture, texels.format === 'rgba32float' ? {type: FloatType} : filters, {
        colorSpace: texels.format === 'rgba8unorm-srgb' ? SRGBColorSpace : NoColorSpace,
        wrapS: wrap,
        wrapT: wrap,
        wrapR: wrap,
        needsUpdate: true,
    });
}

export function createImageArray({width, height, layerCount: depth, levels}: ImageArray): Texture {
    return createTexture({dimension: '2d-array', format: 'rgba8unorm', width, height, depth, levels, repeats: true}, 1);
}

export function createVertexTable({vertices}: Prototype): Texture {
    const [width, height] = [VERTEX_TABLE_ROW / 4, vertices.length / VERTEX_TABLE_ROW];
    return Object.assign(new DataTexture(vertices, width, height, RGBAIntegerFormat, UnsignedIntType), {
        needsUpdate: true,
    });
}
