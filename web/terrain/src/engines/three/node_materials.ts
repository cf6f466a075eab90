/** Materials for WebGPURenderer, on either of its backends: nodes that call Karst's libraries. */
/* eslint-disable @typescript-eslint/no-unsafe-class-instance-assignment -- three.js types nodes as mixins. */
import {Box3, DataArrayTexture, Vector3, type CompressedArrayTexture, type Texture} from 'three';
import * as tsl from 'three/tsl';
import {
    MeshStandardNodeMaterial,
    Node,
    PhysicalLightingModel,
    type LightingModelDirectInput,
    type NodeBuilder,
    type WebGPURenderer,
} from 'three/webgpu';
import type {ShaderLibrary, ShaderStage} from '../../shading/libraries.js';
import {bindingNames, type Call, type Program} from '../programs.js';
import type {Bindings, MaterialMaker} from './renderer.js';

type Inputs = Record<string, Node>;

const MIRROR = tsl.vec3(1, 1, -1);
const WORD = /[\p{XID_Continue}]+/gu;

/** Text of the shader's own language, in which some names stand for other nodes. */
class TextNode extends Node {
    readonly inputs: Inputs;

    /** `after` is put into the shader first. */
    constructor(
        type: string,
        readonly text: string,
        inputs: Inputs,
        readonly after?: Node,
    ) {
        super(type);
        const words = new Set(text.match(WORD));
        this.inputs = Object.fromEntries(Object.entries(inputs).filter(([name]) => words.has(name)));
    }

    /** An input's sampler has the input's name and a suffix, both here and in three.js. */
    fill(builder: NodeBuilder, output?: string): string {
        this.after?.build(builder, 'void');
        const built = new Map(Object.entries(this.inputs).map(([name, node]) => [name, node.build(builder, output)]));
        return this.text.replace(WORD, (word) => {
            const name = word.replace(/_sampler$/, '');
            return built.has(name) ? (built.get(name) as string) + word.slice(name.length) : word;
        });
    }

    override generate(builder: NodeBuilder, output?: string | null): string {
        return internals(builder).format(this.fill(builder), this.getNodeType(builder), output);
    }
}

/** Members of NodeBuilder that three.js documents, and its types lack. */
interface BuilderInternals {
    format(snippet: string, from: string, to?: string | null): string;
    addLineFlowCode(code: string): void;
    getDataFromNode(node: Node): {isAdded?: boolean};
}

const internals = (builder: NodeBuilder) => builder as unknown as BuilderInternals;

/** Something that a stage has once, however many nodes come after it: a library, or a variable. */
class OnceNode extends TextNode {
    constructor(
        text: string,
        inputs: Inputs,
        private readonly isLibrary: boolean,
        after?: Node,
    ) {
        super('void', text, inputs, after);
    }

    override generate(builder: NodeBuilder): string {
        const data = internals(builder).getDataFromNode(this);
        if (!data.isAdded && this.isLibrary) {
            tsl.code(this.fill(builder, 'property')).build(builder, 'void');
        } else if (!data.isAdded) {
            internals(builder).addLineFlowCode(this.fill(builder));
        }
        data.isAdded = true;
        return '';
    }
}

/** Leaves pass light around and through them, and have no highlight. */
class LeafLighting extends PhysicalLightingModel {
    constructor(private readonly shareOf: (toLight: Node) => Node<'float'>) {
        super();
    }

    override direct({lightDirection, lightColor, reflectedLight}: LightingModelDirectInput): void {
        const light = tsl.diffuseColor.rgb.mul(lightColor as Node<'vec3'>).mul(this.shareOf(lightDirection));
        (reflectedLight.directDiffuse as Node<'vec3'>).addAssign(light.div(Math.PI));
    }

    override indirectSpecular(): void {
        // It has none.
    }
}

/** One stage of a program: its library, and the variable that holds the result of its call. */
class Stage {
    readonly #library: Node;
    readonly #variable: Node;

    constructor(
        {code, bindings}: ShaderStage,
        bound: Inputs,
        private readonly inputs: Inputs,
        private readonly name: string,
        [type, call]: Call,
        isGlsl: boolean,
    ) {
        const used = Object.fromEntries(bindingNames(bindings).map((binding) => [binding, bound[binding] as Node]));
        this.#library = new OnceNode(code.replace(/^uniform .*;$/gm, ''), used, true);
        this.#variable = new OnceNode(`${isGlsl ? type : 'let'} ${name} = ${call}`, inputs, false, this.#library);
    }

    read<T extends string>(type: T, text: string, more?: Inputs): Node<T> {
        const after = text.includes(this.name) ? this.#variable : this.#library;
        return new TextNode(type, text, {...this.inputs, ...more}, after) as unknown as Node<T>;
    }

    readAfterCall<T extends string>(type: T, text: string): Node<T> {
        return new TextNode(type, text, this.inputs, this.#variable) as unknown as Node<T>;
    }
}

function shade(material: MeshStandardNodeMaterial, program: Program, stage: Stage): void {
    const {albedo, opacity, normal, roughness, metallic, emissive, occlusion, cut, composite, lightShare} = program;
    const read = <T extends string>(type: T, text: string | undefined) => (text ? stage.read(type, text) : undefined);
    // The surface takes derivatives, so it comes before any discard. A shadow may not need it.
    material.maskNode = cut ? stage.readAfterCall('bool', cut).not() : null;
    material.maskShadowNode = read('bool', cut)?.not() ?? null;
    material.colorNode = read('vec3', albedo)?.mul(tsl.materialColor.rgb) ?? null;
    material.opacityNode = read('float', opacity)?.mul(tsl.materialOpacity) ?? null;
    material.roughnessNode = read('float', roughness)?.mul(tsl.materialRoughness) ?? null;
    material.metalnessNode = read('float', metallic)?.max(tsl.materialMetalness) ?? null;
    material.emissiveNode = read('vec3', emissive)?.add(tsl.materialEmissive) ?? null;
    material.aoNode = read('float', occlusion) ?? null;
    material.normalNode = normal ? tsl.transformNormalToView(stage.read('vec3', normal).mul(MIRROR)).normalize() : null;
    if (composite) {
        const light = material.setupLighting.bind(material);
        material.setupLighting = (builder) => stage.read('vec3', composite, {karst_lit: light(builder)});
    }
    if (lightShare) {
        const known = {karst_normal: tsl.normalView, karst_ray: tsl.positionView};
        const shareOf = (toLight: Node) => stage.read('float', lightShare, {...known, karst_to_light: toLight});
        material.setupLightingModel = () => new LeafLighting(shareOf);
    }
}

/** On WebGPU three.js uploads no mip levels of an uncompressed array, so each is copied in. */
function copyArray(renderer: WebGPURenderer, given: CompressedArrayTexture): Texture {
    const {image, mipmaps, colorSpace, minFilter, magFilter, anisotropy, wrapS, wrapT} = given;
    const settings = {colorSpace, needsUpdate: true};
    const array = new DataArrayTexture(null, image.width, image.height, image.depth);
    Object.assign(array, {mipmaps, minFilter, magFilter, anisotropy, wrapS, wrapT}, settings).source.dataReady = false;
    mipmaps.forEach(({data, width, height}, level) => {
        const texels = Object.assign(new DataArrayTexture(data, width, height, image.depth), settings);
        const all = new Box3(new Vector3(), new Vector3(width, height, image.depth));
        renderer.copyTextureToTexture(texels, array, all, null, 0, level);
        texels.dispose();
    });
    return array;
}

/** It waits for the renderer to choose its backend. */
export async function createNodeMaker(renderer: WebGPURenderer): Promise<MaterialMaker> {
    await renderer.init();
    const isGlsl = 'isWebGLBackend' in renderer.backend;
    const time = tsl.uniform(0).setGroup(tsl.renderGroup);
    const isOrthographic = tsl.cameraProjectionMatrix.mul(tsl.vec4(0, 0, 1, 0)).w.equal(0);
    const toViewer = tsl.vec4(0, 0, tsl.float(isOrthographic), 0);
    const given = {
        karst_index: tsl.vertexIndex,
        karst_time: time,
        karst_to_viewer: tsl.transpose(tsl.modelViewMatrix).mul(toViewer).xyz.mul(MIRROR),
    };
    const createMaterials = (program: Program, library: ShaderLibrary, bindings: Bindings) => {
        const mapped = <T>(record: Record<string, T>, make: (value: T, name: string) => unknown) =>
            Object.fromEntries(Object.entries(record).map(([name, value]) => [name, make(value, name)])) as Inputs;
        const bound = mapped(bindings, (each) =>
            each instanceof Int32Array ? tsl.buffer(each, 'ivec4', each.length / 4) : each,
        );
        const attributes = mapped(program.attributes, (type, name) => tsl.attribute(name, type));
        const varyings = mapped(program.varyings, ([type], name) => tsl.varyingProperty(type, name));
        const vertex = new Stage(
            library.vertex,
            bound,
            {...given, ...attributes},
            'karst_vertex',
            program.vertex,
            isGlsl,
        );
        const material = new MeshStandardNodeMaterial({flatShading: !program.surface});
        material.positionNode = tsl.Fn(() => {
            for (const [name, [type, value]] of Object.entries(program.varyings)) {
                varyings[name]?.assign(vertex.read(type, value));
            }
            return vertex.read('vec3', program.position).mul(MIRROR);
        })();
        if (program.surface) {
            const inputs = {...varyings, karst_pixel: tsl.screenCoordinate};
            shade(
                material,
                program,
                new Stage(library.fragment, bound, inputs, 'karst_surface', program.surface, isGlsl),
            );
        }
        return {material};
    };
    const createSlot = (texture: Texture) => {
        if ('isData3DTexture' in texture) {
            return tsl.texture3D(texture);
        }
        const needsCopy = !isGlsl && 'isCompressedArrayTexture' in texture;
        return tsl.texture(needsCopy ? copyArray(renderer, texture as CompressedArrayTexture) : texture, tsl.vec2());
    };
    return {language: isGlsl ? 'glsl300es' : 'wgsl', time, createSlot, createMaterials};
}
