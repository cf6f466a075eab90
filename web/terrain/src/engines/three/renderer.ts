/** What differs between three.js's two renderers. */
import type {Material, MeshStandardMaterial, Texture, WebGLRenderer} from 'three';
import type {MeshStandardNodeMaterial, WebGPURenderer} from 'three/webgpu';
import type {ShaderLanguage, ShaderLibrary} from '../../shading/libraries.js';
import type {Program} from '../programs.js';

export type Renderer = WebGLRenderer | WebGPURenderer;

/** Where materials find a texture, which may be replaced. */
export interface Slot {
    value: Texture;
}

/** What a library reads, by name: textures, and arrays of uniforms that change in place. */
export type Bindings = Record<string, Slot | Int32Array>;

export interface MeshMaterials {
    material: MeshStandardMaterial | MeshStandardNodeMaterial;
    /** For WebGLRenderer's shadow maps. */
    customDepthMaterial?: Material;
    customDistanceMaterial?: Material;
}

export interface MaterialMaker {
    readonly language: ShaderLanguage;
    /** Seconds, for the wind. */
    readonly time: {value: number};
    /** The slot may hold a copy. */
    createSlot: (texture: Texture) => Slot;
    createMaterials: (program: Program, library: ShaderLibrary, bindings: Bindings) => MeshMaterials;
}

export function isNodeRenderer(renderer: Renderer | undefined): renderer is WebGPURenderer {
    return renderer !== undefined && 'isWebGPURenderer' in renderer;
}
