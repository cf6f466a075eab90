/** What differs between three.js's two renderers. */
import type {Material, MeshStandardMaterial, Texture, WebGLRenderer} from 'three';
import type {MeshStandardNodeMaterial, WebGPURenderer} from 'three/webgpu';
import type {ShaderLanguage, ShaderLibrary} from '../../shading/libraries.js';
import type {Program} from '../programs.js';

export type ThreeRenderer = WebGLRenderer | WebGPURenderer;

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

export function isNodeRenderer(renderer: ThreeRenderer | undefined): renderer is WebGPURenderer {
    return renderer !== undefined && 'isWebGPURenderer' in renderer;
}

/**
 * With anisotropy, Mesa's software driver ignores the gradients that a shader gives, and takes those of the coordinates.
 * The material's coordinates jump wherever it hides a texture's repeats, and each jump would show as a seam.
 */
export function filtersWithSeams(renderer: ThreeRenderer): boolean {
    const gl = renderer.getContext();
    if (!(gl instanceof WebGL2RenderingContext)) {
        return false;
    }
    // Firefox gives the name here, and warns of the extension that other browsers need for it.
    const name = String(gl.getParameter(gl.RENDERER));
    const extension = name.startsWith('WebKit') && gl.getExtension('WEBGL_debug_renderer_info');
    return (extension ? String(gl.getParameter(extension.UNMASKED_RENDERER_WEBGL)) : name).includes('llvmpipe');
}
