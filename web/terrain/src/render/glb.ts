/** A `.glb` or `.gltf` as the parts of a karst_model. It is a download of its own, for the documents that scatter one. */
import {CODE, KarstError, messageOf} from '../error.js';
import {vec3, type Vec3} from '../types.js';
import * as c from '../wasm/bindings.js';
import {Primitive, WebIO, type Accessor, type GLTF, type JSONDocument, type mat4, type Node} from './gltf_transform.js';
import {readImage} from './image.js';
import {packModel, type GlbPart, type Rgba, type Vertex} from './model.js';

/** What these add is left out, or is read here. */
const UNDERSTOOD = /^KHR_(materials_|lights_|texture_transform)/;
const [NEAREST, CLAMP_TO_EDGE, MIRRORED_REPEAT] = [9728, 33071, 33648];

/** What a model needs from around it. */
export interface ModelContext {
    /** Reads a file that the model names by a relative URI. */
    readBeside(uri: string): Promise<Uint8Array>;
    /** karst_node_level(), by which the native reader also goes. */
    nodeLevel(name: string, inherited: number): number;
}

interface TextureTransform {
    offset?: [number, number];
    scale?: [number, number];
    rotation?: number;
    texCoord?: number;
}

/** The one texture of a material that is drawn. */
interface ColorTexture {
    source: number | undefined;
    sampler: GlbPart['sampler'];
    transform: TextureTransform;
}

/** Takes a model apart without fetching what it names, as most of its images are not drawn. */
class ModelReader extends WebIO {
    constructor(private readonly bytes: Uint8Array<ArrayBuffer>) {
        super();
    }

    protected override readURI(uri: string, type: 'view'): Promise<Uint8Array<ArrayBuffer>>;
    protected override readURI(uri: string, type: 'text'): Promise<string>;
    protected override readURI(uri: string): Promise<Uint8Array<ArrayBuffer> | string> {
        return Promise.resolve(uri === '' ? this.bytes : new Uint8Array());
    }
}

const minus = (a: Vec3, b: Vec3) => vec3(a.x - b.x, a.y - b.y, a.z - b.z);
const cross = (a: Vec3, b: Vec3) => vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
const dot = (a: Vec3, b: Vec3) => a.x * b.x + a.y * b.y + a.z * b.z;

function combine([a, b, c]: [Vec3, Vec3, Vec3], [x = 0, y = 0, z = 0]: number[], start = vec3()): Vec3 {
    const along = (axis: keyof Vec3) => start[axis] + a[axis] * x + b[axis] * y + c[axis] * z;
    return vec3(along('x'), along('y'), along('z'));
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
): Pick<GlbPart, 'vertices' | 'indices'> {
    const column = (at: number) => vec3(matrix[at], matrix[at + 1], -(matrix[at + 2] ?? 0));
    const [x, y, z, origin] = [column(0), column(4), column(8), column(12)];
    const handedness = Math.sign(dot(x, cross(y, z)));
    const normalAxes: [Vec3, Vec3, Vec3] = [cross(y, z), cross(z, x), cross(x, y)];
    const {offset = [0, 0], scale = [1, 1], rotation = 0, texCoord = 0} = transform;
    const [sine, cosine] = [Math.sin(rotation), Math.cos(rotation)];
    const [positions, normals, colors] = ['POSITION', 'NORMAL', 'COLOR_0'].map((name) => primitive.getAttribute(name));
    const uvs = primitive.getAttribute(`TEXCOORD_${texCoord}`) ?? primitive.getAttribute('TEXCOORD_0');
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

function olderColors(material: GLTF.IMaterial | undefined): {
    diffuseFactor?: number[];
    diffuseTexture?: GLTF.ITextureInfo;
} {
    return material?.extensions?.['KHR_materials_pbrSpecularGlossiness'] ?? {};
}

function colorTexture(json: GLTF.IGLTF, material: GLTF.IMaterial | undefined): ColorTexture {
    const reference = olderColors(material).diffuseTexture ?? material?.pbrMetallicRoughness?.baseColorTexture;
    const texture = json.textures?.[reference?.index ?? -1];
    const {wrapS, wrapT, magFilter} = json.samplers?.[texture?.sampler ?? -1] ?? {};
    const wrap = (mode?: number) =>
        mode === CLAMP_TO_EDGE
            ? c.KARST_WRAP_CLAMP
            : mode === MIRRORED_REPEAT
              ? c.KARST_WRAP_MIRROR
              : c.KARST_WRAP_REPEAT;
    const transform = reference?.extensions?.['KHR_texture_transform'] as TextureTransform | undefined;
    return {
        source: texture?.source,
        sampler: {wrapU: wrap(wrapS), wrapV: wrap(wrapT), nearest: magFilter === NEAREST},
        transform: {texCoord: reference?.texCoord ?? 0, ...transform},
    };
}

/** Fetches the buffers and the drawn images that lie in other files. */
async function gatherFiles({json, resources}: JSONDocument, context: ModelContext): Promise<void> {
    const images = (json.materials ?? []).flatMap(
        (material) => json.images?.[colorTexture(json, material).source ?? -1] ?? [],
    );
    const uris = new Set(
        [...(json.buffers ?? []), ...images].flatMap(({uri}) => (uri && !resources[uri]?.length ? uri : [])),
    );
    const fetched = [...uris].map(async (uri) => {
        if (/^([/\\]|[^/?#]*:)/.test(uri)) {
            throw new KarstError(
                CODE.model,
                `it names ${uri}, which is no relative path; export the model with its files beside it`,
            );
        }
        resources[uri] = new Uint8Array(await context.readBeside(uri));
    });
    await Promise.all(fetched);
}

/** The nodes with a mesh, at the file's finest level and at its next, if it has one; and its colliders. */
function sortIntoLevels(roots: Node[], context: ModelContext): {levels: Node[][]; colliders: Node[]} {
    const visit = (nodes: Node[], inherited: number): {node: Node; level: number}[] =>
        nodes.flatMap((node) => {
            const level = context.nodeLevel(node.getName() || (node.getMesh()?.getName() ?? ''), inherited);
            return [...(node.getMesh() ? [{node, level}] : []), ...visit(node.listChildren(), level)];
        });
    const named = visit(roots, c.KARST_NODE_AT_EVERY_LEVEL);
    const numbers = [...new Set(named.map(({level}) => level))].filter((level) => level >= 0).sort((a, b) => a - b);
    const levels = (numbers.length > 0 ? numbers.slice(0, 2) : [c.KARST_NODE_AT_EVERY_LEVEL]).map((wanted) =>
        named.filter(({level}) => level === wanted || level === c.KARST_NODE_AT_EVERY_LEVEL).map(({node}) => node),
    );
    return {levels, colliders: named.filter(({level}) => level === c.KARST_NODE_COLLIDER).map(({node}) => node)};
}

function readCollision(node: Node): Vec3[] {
    return (node.getMesh()?.listPrimitives() ?? []).flatMap((primitive) => {
        const {vertices, indices} = readGeometry(primitive, node.getWorldMatrix(), {});
        return indices.map((index) => vertices[index]?.position ?? vec3(NaN));
    });
}

async function readModel(bytes: Uint8Array<ArrayBuffer>, context: ModelContext): Promise<Uint8Array> {
    const reader = new ModelReader(bytes);
    const {json, resources} = await reader.readAsJSON('');
    const unread = json.extensionsRequired?.find((name) => !UNDERSTOOD.test(name));
    if (unread) {
        const code = unread.startsWith('KHR_draco_') ? CODE.unsupported : CODE.model;
        throw new KarstError(code, `it needs ${unread}, which is not read; export it uncompressed`);
    }
    await gatherFiles({json, resources}, context);
    const root = (
        await reader.readJSON({json: {...json, extensionsUsed: [], extensionsRequired: []}, resources})
    ).getRoot();
    const {levels, colliders} = sortIntoLevels(
        (root.getDefaultScene() ?? root.listScenes()[0])?.listChildren() ?? [],
        context,
    );
    const placed = levels.flatMap((nodes, level) =>
        nodes.flatMap((node) =>
            (node.getMesh()?.listPrimitives() ?? []).map((primitive) => ({primitive, node, level})),
        ),
    );

    const images = new Map<number | undefined, Rgba>();
    const parts = new Map<string, GlbPart>();
    for (const {primitive, node, level} of placed) {
        const material = primitive.getMaterial();
        const index = material ? root.listMaterials().indexOf(material) : -1;
        const written = json.materials?.[index];
        const {source, sampler, transform} = colorTexture(json, written);
        // glTF Transform has one texture for each of the file's images.
        const encoded = root.listTextures()[source ?? -1]?.getImage();
        if (encoded && !images.has(source)) {
            images.set(source, await readImage(encoded));
        }
        const isLeaves = material !== null && material.getAlphaMode() !== 'OPAQUE';
        const part = parts.get(`${level} ${index}`) ?? {
            vertices: [],
            indices: [],
            level,
            color: (olderColors(written).diffuseFactor ?? material?.getBaseColorFactor() ?? [1, 1, 1]).slice(0, 3),
            alphaCutoff: isLeaves ? material.getAlphaCutoff() : 0,
            translucency: Number(isLeaves),
            image: images.get(source),
            sampler,
        };
        const {vertices, indices} = readGeometry(primitive, node.getWorldMatrix(), transform);
        indices.forEach((corner) => part.indices.push(part.vertices.length + corner));
        vertices.forEach((vertex) => part.vertices.push(vertex));
        parts.set(`${level} ${index}`, part);
    }
    return packModel(
        [...parts.values()].filter(({indices}) => indices.length > 0),
        colliders.flatMap(readCollision),
    );
}

/** For a model that is one file, whose node names mean nothing. */
const ALONE: ModelContext = {
    readBeside: (uri) => Promise.reject(new KarstError(CODE.model, `it names ${uri}, and has no files beside it`)),
    nodeLevel: (_, inherited) => inherited,
};

/** Gives what karst_model_decode() takes in wasm/core/loading.c. */
export async function convertGlb(bytes: Uint8Array, context = ALONE): Promise<Uint8Array | KarstError> {
    try {
        return await readModel(new Uint8Array(bytes), context);
    } catch (thrown) {
        return thrown instanceof KarstError
            ? thrown
            : new KarstError(CODE.model, `it is not whole glTF 2.0 (${messageOf(thrown)}); export the model as .glb`);
    }
}
