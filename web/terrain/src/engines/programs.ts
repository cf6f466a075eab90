/** How each kind of mesh calls Karst's shader libraries. Every expression here reads the same in GLSL and in WGSL. */

export type ValueType = 'float' | 'vec2' | 'vec3' | 'vec4' | 'uvec2' | 'ivec4';
export type LibraryName = 'ground' | 'plants' | 'water' | 'sky';

/** The type of a library function's result, and the call. */
export type Call = readonly [type: string, call: string];

/**
 * Besides its attributes, the vertex stage may use `karst_index`, `karst_time` and `karst_to_viewer`. Besides the
 * varyings, the fragment stage may use `karst_pixel`. All vectors are in Karst's axes.
 */
export interface Program {
    library: LibraryName;
    attributes: Record<string, ValueType>;
    /** Its result is `karst_vertex`. */
    vertex: Call;
    position: string;
    vertexNormal: string;
    varyings: Record<string, readonly [ValueType, string]>;
    /** Its result is `karst_surface`. Without one the mesh has its material's colour, and flat faces. */
    surface?: Call;
    albedo?: string;
    normal?: string;
    roughness?: string;
    metallic?: string;
    occlusion?: string;
    emissive?: string;
    opacity?: string;
    /** Whether to discard the pixel. */
    cut?: string;
    /** The colour to show for the light `karst_lit`. */
    composite?: string;
    /** In place of the cosine to a light, from `karst_normal`, `karst_ray` and `karst_to_light` in any one space. */
    lightShare?: string;
}

const PATCH = {karst_first: 'ivec4', karst_second: 'ivec4', karst_third: 'ivec4'} as const;
const INSTANCE = {karst_first: 'vec4', karst_second: 'vec4'} as const;
const UP = 'vec3(0.0, 1.0, 0.0)';
const PLACED = {position: 'karst_vertex.position', vertexNormal: 'karst_vertex.normal'};
const SHADED = {albedo: 'karst_surface.albedo', normal: 'karst_surface.normal'};

const SOLID = {
    library: 'ground',
    ...PLACED,
    ...SHADED,
    roughness: 'karst_surface.roughness',
    metallic: 'karst_surface.metallic',
    occlusion: 'karst_surface.occlusion',
    emissive: 'karst_surface.emissive',
    composite: 'karst_composite(karst_ground, karst_lit)',
} as const;

/** The image light knows already which way a leaf faces, so the share of the sky is that of one which faces up. */
const LEAFY = {
    library: 'plants',
    ...PLACED,
    ...SHADED,
    occlusion: `karst_plant_light(KarstPlantSurface(${UP}, ${UP}, karst_surface.occlusion, false), 0.0, ${UP}, ${UP}).x`,
    cut: 'karst_surface.is_cut',
    lightShare:
        `karst_plant_light(KarstPlantSurface(${UP}, karst_normal, karst_surface.occlusion, false), ` +
        'karst_place.w, karst_ray, karst_to_light).y',
} as const;

export const PROGRAMS = {
    ground: {
        ...SOLID,
        attributes: PATCH,
        vertex: ['KarstPlacedVertex', 'karst_place_ground_vertex(karst_index, karst_first, karst_second, karst_third)'],
        varyings: {karst_ground: ['vec3', 'karst_vertex.ground']},
        surface: ['KarstSurface', 'karst_ground_surface(karst_ground)'],
        cut: 'karst_ground_is_hole(karst_ground)',
    },
    caves: {
        ...SOLID,
        attributes: {},
        vertex: ['KarstPlacedVertex', 'karst_place_cave_vertex(karst_index)'],
        varyings: {
            karst_ground: ['vec3', 'karst_vertex.ground'],
            karst_facing: ['vec4', 'vec4(karst_vertex.normal, karst_vertex.on_ground)'],
            karst_shares: ['vec4', 'karst_vertex.weights'],
            karst_more_shares: ['vec4', 'karst_vertex.more_weights'],
            karst_indices: ['uvec2', 'karst_vertex.layers'],
        },
        surface: [
            'KarstSurface',
            'karst_cave_surface(karst_ground, karst_facing.xyz, karst_facing.w, karst_shares, karst_more_shares, karst_indices)',
        ],
    },
    walls: {
        library: 'ground',
        attributes: PATCH,
        vertex: ['vec3', 'karst_place_wall_vertex(karst_index, karst_first, karst_second, karst_third)'],
        position: 'karst_vertex',
        vertexNormal: UP,
        varyings: {},
    },
    plants: {
        ...LEAFY,
        attributes: INSTANCE,
        vertex: ['KarstPlantVertex', 'karst_place_plant_vertex(karst_index, karst_first, karst_second, karst_time)'],
        varyings: {
            karst_tint: ['vec4', 'karst_vertex.tint'],
            karst_place: ['vec4', 'vec4(karst_vertex.place, karst_vertex.translucency)'],
            karst_facing: ['vec3', 'karst_vertex.normal'],
            karst_image: ['uvec2', 'karst_vertex.image'],
        },
        surface: [
            'KarstPlantSurface',
            'karst_plant_surface(karst_tint, karst_facing, karst_place.xyz, karst_image, karst_pixel)',
        ],
    },
    impostors: {
        ...LEAFY,
        attributes: INSTANCE,
        vertex: [
            'KarstPlantVertex',
            'karst_place_impostor_vertex(karst_index, karst_first, karst_second, karst_to_viewer, karst_time)',
        ],
        varyings: {
            karst_tint: ['vec4', 'karst_vertex.tint'],
            karst_place: ['vec4', 'vec4(karst_vertex.place, karst_vertex.translucency)'],
            karst_right: ['vec3', 'karst_vertex.right'],
            karst_up: ['vec3', 'karst_vertex.up'],
        },
        surface: [
            'KarstPlantSurface',
            'karst_impostor_surface(karst_tint, karst_place.xyz, karst_right, karst_up, karst_pixel)',
        ],
    },
    water: {
        library: 'water',
        attributes: {karst_first: 'vec4', karst_second: 'vec4', karst_third: 'vec2'},
        vertex: ['KarstWaterVertex', 'karst_place_water_vertex(karst_first, karst_second, karst_third)'],
        position: 'karst_vertex.position',
        vertexNormal: UP,
        varyings: {karst_place: ['vec4', 'karst_vertex.place'], karst_current: ['vec4', 'karst_vertex.current']},
        surface: ['KarstWaterSurface', 'karst_water_surface(karst_place, karst_current)'],
        ...SHADED,
        roughness: 'karst_surface.roughness',
        opacity: 'karst_surface.opacity',
    },
} as const satisfies Record<string, Program>;

export type MeshKind = keyof typeof PROGRAMS;

/** The names of what a stage of a library reads, but for samplers. */
export function bindingNames(bindings: string[]): string[] {
    return bindings.filter((text) => !/:\s*sampler/.test(text)).map((text) => /\s(\S+?)\s*:/.exec(text)?.[1] ?? '');
}
