/** A `.glb` as the parts of a karst_model. It is a download of its own, for the documents that scatter one. */
import {CODE, KarstError, messageOf} from '../error.js';
import {decodeInBrowser, decodePng, isPng, pngSize} from '../load/images.js';
import {vec3, type Vec3} from '../types.js';
import {Primitive, WebIO, type Accessor, type Material, type mat4, type Texture} from './gltf_transform.js';
import {packModel, type Part, type Rgba, type Vertex} from './model.js';

const MOST_TEXTURE_SIDE = 8192;
/** What these add is left out, or is read here. */
const UNDERSTOOD = /^KHR_(materials_|lights_|texture_transform)/;

interface TextureTransform {
    offset?: [number, number];
    scale?: [number, number];
    rotation?: number;
}

const minus = (a: Vec3, b: Vec3) => vec3(a.x - b.x, a.y - b.y, a.z - b.z);
const cross = (a: Vec3, b: Vec3) => vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
const dot = (a: Vec3, b: Vec3) => a.x * b.x + a.y * b.y + a.z * b.z;

function combine([a, b, c]: [Vec3, Vec3, Vec3], [x = 0, y = 0, z = 0]: number[], start = vec3()): Vec3 {
    const along = (axis: keyof Vec3) => start[axis] + a[axis] * x + b[axis] * y + c[axis] * z;
    return vec3(along('x'), along('y'), along('z'));
}

async function readImage(texture: Texture): Promise<Rgba> {
    const bytes = texture.getImage() ?? new Uint8Array();
    if (isPng(bytes) && Math.max(...Object.values(pngSize(bytes))) > MOST_TEXTURE_SIDE) {
        throw new KarstError(CODE.model, `its image has over ${MOST_TEXTURE_SIDE} pixels a side; make it smaller`);
    }
    const image = isPng(bytes) ? decodePng(bytes) : await decodeInBrowser(bytes);
    if (image instanceof KarstError) {
        throw image;
    }
    const {width, height, channels, wide} = image;
    const values = image.data as Uint8Array | Uint16Array;
    const pixels = new Uint8Array(4 * width * height).map((_, i) => {
        const isAlpha = i % 4 === 3;
        const channel = isAlpha ? channels - 1 : channels < 3 ? 0 : i % 4;
        const value = values[(i >> 2) * channels + channel] ?? 0;
        return isAlpha && channels % 2 === 1 ? 255 : wide ? Math.round(value / 257) : value;
    });
    return {width, height, pixels};
}

/** Three a triangle; none for points and lines. */
function cornersOf(primitive: Primitive, vertexCount: number): number[] {
    const given = primitive.getIndices();
    const listed = Array.from({length: given?.getCount() ?? vertexCount}, (_, i) => given?.getScalar(i) ?? i);
    const [mode, {TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN}] = [primitive.getMode(), Primitive.Mode];
    const joined = (third: number, i: number) =>
        mode === TRIANGLE_FAN
            ? [listed[0] ?? 0, listed[i + 1] ?? 0, third]
            : [listed[i + (i % 2)] ?? 0, listed[i + 1 - (i % 2)] ?? 0, third];
    return mode === TRIANGLES
        ? listed
        : mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN
          ? listed.slice(2).flatMap(joined)
          : [];
}

/** In Karst's space, where Z is glTF's negated. */
function readGeometry(
    primitive: Primitive,
    matrix: mat4,
    transform: TextureTransform,
): Pick<Part, 'vertices' | 'indices'> {
    const column = (at: number) => vec3(matrix[at], matrix[at + 1], -(matrix[at + 2] ?? 0));
    const [x, y, z, origin] = [column(0), column(4), column(8), column(12)];
    const handedness = Math.sign(dot(x, cross(y, z)));
    const normalAxes: [Vec3, Vec3, Vec3] = [cross(y, z), cross(z, x), cross(x, y)];
    const {offset = [0, 0], scale = [1, 1], rotation = 0} = transform;
    const [sine, cosine] = [Math.sin(rotation), Math.cos(rotation)];
    const [positions, normals, uvs, colors] = ['POSITION', 'NORMAL', 'TEXCOORD_0', 'COLOR_0'].map((name) =>
        primitive.getAttribute(name),
    );
    const read = (accessor: Accessor | null | undefined, i: number) => accessor?.getElement<number[]>(i, []) ?? [];
    const positionOf = (i: number) => combine([x, y, z], read(positions, i), origin);
    const vertexOf = (i: number, facing: Vec3): Vertex => {
        const [u = 0, v = 0] = read(uvs, i).map((place, axis) => place * (scale[axis] ?? 1));
        const length = handedness * Math.sqrt(dot(facing, facing));
        const [red = 1, green = 1, blue = 1] = read(colors, i);
        return {
            position: positionOf(i),
            normal: length ? vec3(facing.x / length, facing.y / length, facing.z / length) : vec3(0, 1, 0),
            uv: [offset[0] + cosine * u + sine * v, offset[1] + cosine * v - sine * u],
            color: [red, green, blue],
        };
    };
    const count = positions?.getCount() ?? 0;
    const corners = cornersOf(primitive, count);
    if (normals) {
        const vertices = Array.from({length: count}, (_, i) => vertexOf(i, combine(normalAxes, read(normals, i))));
        return {vertices, indices: corners};
    }
    const vertices = corners.map((vertex, corner) => {
        const at = (i: number) => positionOf(corners[corner - (corner % 3) + i] ?? 0);
        return vertexOf(vertex, cross(minus(at(1), at(0)), minus(at(2), at(0))));
    });
    return {vertices, indices: [...corners.keys()]};
}

async function readParts(bytes: Uint8Array): Promise<Part[]> {
    const io = new WebIO();
    const {json, resources} = await io.binaryToJSON(bytes);
    const unread = json.extensionsRequired?.find((name) => !UNDERSTOOD.test(name));
    if (unread) {
        const code = unread.startsWith('KHR_draco_') ? CODE.unsupported : CODE.model;
        throw new KarstError(code, `it needs ${unread}, which is not read; export it uncompressed`);
    }
    const root = (
        await io.readJSON({json: {...json, extensionsUsed: [], extensionsRequired: []}, resources})
    ).getRoot();
    const transformOf = (material: Material | null) => {
        const written = material ? json.materials?.[root.listMaterials().indexOf(material)] : undefined;
        const extensions = written?.pbrMetallicRoughness?.baseColorTexture?.extensions;
        return (extensions?.['KHR_texture_transform'] ?? {}) as TextureTransform;
    };
    const placed: [Primitive, mat4][] = [];
    (root.getDefaultScene() ?? root.listScenes()[0])?.traverse((node) => {
        node.getMesh()
            ?.listPrimitives()
            .forEach((primitive) => placed.push([primitive, node.getWorldMatrix()]));
    });

    const images = new Map<Texture | null, Rgba>();
    const parts = new Map<Material | null, Part>();
    for (const [primitive, matrix] of placed) {
        const material = primitive.getMaterial();
        const texture = material?.getBaseColorTexture() ?? null;
        if (texture && !images.has(texture)) {
            images.set(texture, await readImage(texture));
        }
        const isLeaves = material !== null && material.getAlphaMode() !== 'OPAQUE';
        const part = parts.get(material) ?? {
            vertices: [],
            indices: [],
            color: material?.getBaseColorFactor().slice(0, 3) ?? [1, 1, 1],
            alphaCutoff: isLeaves ? material.getAlphaCutoff() : 0,
            translucency: Number(isLeaves),
            image: images.get(texture),
        };
        const {vertices, indices} = readGeometry(primitive, matrix, transformOf(material));
        indices.forEach((index) => part.indices.push(part.vertices.length + index));
        vertices.forEach((vertex) => part.vertices.push(vertex));
        parts.set(material, part);
    }
    return [...parts.values()].filter(({indices}) => indices.length > 0);
}

/** Gives what karst_model_decode() takes in wasm/core/loading.c. */
export async function convertGlb(bytes: Uint8Array): Promise<Uint8Array | KarstError> {
    try {
        return packModel(await readParts(new Uint8Array(bytes)));
    } catch (thrown) {
        return thrown instanceof KarstError
            ? thrown
            : new KarstError(
                  CODE.model,
                  `it is not whole binary glTF 2.0 (${messageOf(thrown)}); export the model as .glb, with its images embedded`,
              );
    }
}
