/** Materials for WebGLRenderer: three.js's own, with Karst's libraries put into their shaders. */
import {
    MeshDepthMaterial,
    MeshDistanceMaterial,
    MeshStandardMaterial,
    type Material,
    type WebGLProgramParametersWithUniforms as Shader,
} from 'three';
import type {ShaderLibrary} from '../../shading/libraries.js';
import type {Program} from '../programs.js';
import type {Bindings, MaterialMaker} from './renderer.js';

const MAIN = /void main\(\) \{/;
const MIRROR = 'vec3(1.0, 1.0, -1.0)';
let libraryCount = 0;
const libraryIds = new WeakMap<ShaderLibrary, number>();

function declareVaryings({varyings}: Program, direction: 'in' | 'out'): string {
    const declare = ([name, [type]]: [string, readonly string[]]) =>
        `${type === 'uvec2' ? 'flat ' : ''}${direction} ${type ?? ''} ${name};\n`;
    return Object.entries(varyings).map(declare).join('');
}

/** Its `position` and `normal` hide the attributes of those names, so all of three.js's chunks work on them. */
function patchVertexShader(source: string, program: Program, library: ShaderLibrary): string {
    const attributes = Object.entries(program.attributes).map(([name, type]) => `in ${type} ${name};\n`);
    const outputs = Object.entries(program.varyings).map(([name, [, value]]) => `${name} = ${value};\n`);
    const main = `${attributes.join('')}${declareVaryings(program, 'out')}uniform float karst_time;
void main() {
uint karst_index = uint(gl_VertexID);
vec3 karst_to_viewer = (vec4(0.0, 0.0, float(projectionMatrix[2][3] == 0.0), 0.0) * modelViewMatrix).xyz * ${MIRROR};
${program.vertex[0]} karst_vertex = ${program.vertex[1]};
${outputs.join('')}vec3 position = ${program.position} * ${MIRROR}, normal = ${program.vertexNormal} * ${MIRROR};`;
    return library.vertex.code + source.replace(MAIN, () => main);
}

/** The lines that go before each of three.js's chunks. A shader for shadows has only the first. */
function surfaceLines(program: Program): Record<string, string | undefined> {
    const {albedo, opacity = '1.0', normal, roughness, metallic, emissive, occlusion, composite, lightShare} = program;
    return {
        color_fragment: albedo && `diffuseColor *= vec4(${albedo}, ${opacity});`,
        roughnessmap_fragment: roughness && `float roughness = roughness * ${roughness};`,
        metalnessmap_fragment: metallic && `float metalness = max(metalness, ${metallic});`,
        normal_fragment_maps: normal && `normal = normalize(normalMatrix * (${normal} * ${MIRROR}));`,
        emissivemap_fragment: emissive && `totalEmissiveRadiance += ${emissive};`,
        aomap_fragment:
            occlusion &&
            `reflectedLight.indirectDiffuse *= ${occlusion};
reflectedLight.indirectSpecular *= ${lightShare ? '0.0' : occlusion};`,
        opaque_fragment: composite && `vec3 karst_lit = outgoingLight;\noutgoingLight = ${composite};`,
    };
}

/** Leaves pass light around and through them, and have no highlight. */
const directLight = (share: string) => `
void karst_add_light(IncidentLight light, vec3 karst_ray, vec3 karst_normal, vec3 toEye, vec3 coatNormal,
                     PhysicalMaterial material, inout ReflectedLight reflectedLight) {
    vec3 karst_to_light = light.direction;
    reflectedLight.directDiffuse += light.color * BRDF_Lambert(material.diffuseContribution) * ${share};
}
#undef RE_Direct
#define RE_Direct karst_add_light
`;

function patchFragmentShader(source: string, program: Program, library: ShaderLibrary, isLit: boolean): string {
    const {surface, cut, lightShare} = program;
    if (!surface || !(isLit || cut)) {
        return source;
    }
    const isNeeded = isLit || cut?.includes('karst_surface');
    const main = `${declareVaryings(program, 'in')}${surface[0]} karst_surface;
#ifndef USE_NORMALMAP_OBJECTSPACE
uniform mat3 normalMatrix;
#endif
${isLit && lightShare ? directLight(lightShare) : ''}
void main() {
vec2 karst_pixel = gl_FragCoord.xy;
${isNeeded ? `karst_surface = ${surface[1]};` : ''}
${cut ? `if (${cut}) discard;` : ''}`;
    const lines = surfaceLines(program);
    const addLines = (include: string, chunk: string) => `${lines[chunk] ?? ''}\n${include}`;
    return library.fragment.code + source.replace(MAIN, () => main).replace(/#include <(\w+)>/g, addLines);
}

/** The user's own `onBeforeCompile`, whenever it is set, runs after `patch`. */
function patchMaterial<T extends Material>(material: T, key: string, patch: (shader: Shader) => void): T {
    const patchOnce = (shader: Shader) => {
        if (!('karst_time' in shader.uniforms)) {
            patch(shader);
        }
    };
    let compile: Material['onBeforeCompile'] = patchOnce;
    let ownKey = (): string => '';
    let hookText = '';
    return Object.defineProperties(material, {
        onBeforeCompile: {
            get: () => compile,
            set(hook: Material['onBeforeCompile']) {
                hookText += String(hook);
                compile = (shader, renderer) => {
                    patchOnce(shader);
                    hook.call(material, shader, renderer);
                };
            },
        },
        customProgramCacheKey: {
            get() {
                const extra = ownKey;
                return () => key + hookText + extra.call(material);
            },
            set: (given: () => string) => (ownKey = given),
        },
    });
}

/** In a plain `{value}`, which also holds textures, each new number would be boxed. */
class NumberUniform {
    declare value: number;

    constructor() {
        this.value = 0;
    }
}

export function createGlslMaker(): MaterialMaker {
    const time = new NumberUniform();
    const createMaterials = (program: Program, library: ShaderLibrary, bindings: Bindings) => {
        const uniforms = Object.entries(bindings).map(([name, bound]) => [
            name,
            bound instanceof Int32Array ? {value: bound} : bound,
        ]);
        const id = libraryIds.get(library) ?? ++libraryCount;
        libraryIds.set(library, id);
        const patched = <T extends Material>(material: T, isLit: boolean) =>
            patchMaterial(material, `karst ${id} ${program.vertex[1]}`, (shader) => {
                // The geometry has no normals, for which three.js would shade it flat.
                Object.assign(shader, {vertexNormals: true, flatShading: isLit && !program.surface});
                Object.assign(shader.uniforms, Object.fromEntries(uniforms), {karst_time: time});
                shader.vertexShader = patchVertexShader(shader.vertexShader, program, library);
                shader.fragmentShader = patchFragmentShader(shader.fragmentShader, program, library, isLit);
            });
        return {
            // No other material could place the vertices.
            material: patched(new MeshStandardMaterial({allowOverride: false}), true),
            customDepthMaterial: patched(new MeshDepthMaterial(), false),
            customDistanceMaterial: patched(new MeshDistanceMaterial(), false),
        };
    };
    return {language: 'glsl300es', time, createSlot: (value) => ({value}), createMaterials};
}
