/** A chunk's mesh with its caves joined on, so that an engine draws them as it does the ground. */
import type {ColliderMesh, Mesh} from '../terrain/geometry.js';
import type {Terrain} from '../terrain/terrain.js';
import type {Conventions, Region} from '../types.js';

/** Indices whose triangles have left the ground, and show one layer. They share no vertex, and have no UVs yet. */
export interface BareRun {
    layer: number;
    start: number;
    count: number;
}

export interface ChunkSurface extends Mesh {
    /** They follow the indices of the ground. */
    bare: BareRun[];
}

const GROUND = -1;
/** In samples' spacings, how far a vertex may lie above or below its cell and still count as ground. */
const SLACK = 0.1;

/** The triangles of each layer, and under GROUND those that keep the ground's look. */
function groupByLook(terrain: Terrain, caves: ColliderMesh, samples: Region): Map<number, number[]> {
    const {samplesX, samplesZ, spacingX} = terrain.info;
    const heights = terrain.readHeights(samples);
    const cellOf = (place: number, count: number) => Math.min(Math.max(Math.floor(place), 0), count - 2);
    const isOnGround = (vertex: number) => {
        const x = cellOf((caves.uvs[2 * vertex] ?? 0) * (samplesX - 1) - samples.x, samples.width);
        const z = cellOf((caves.uvs[2 * vertex + 1] ?? 0) * (samplesZ - 1) - samples.z, samples.depth);
        const y = (caves.positions[3 * vertex + 1] ?? 0) + caves.origin.y;
        const rises = [0, 1, samples.width, samples.width + 1].map(
            (i) => y - (heights[z * samples.width + x + i] ?? 0),
        );
        return Math.min(...rises) <= SLACK * spacingX && Math.max(...rises) >= -SLACK * spacingX;
    };
    const groups = new Map<number, number[]>([[GROUND, []]]);
    caves.layers.forEach((layer, triangle) => {
        const look = caves.indices.subarray(3 * triangle, 3 * triangle + 3).every(isOnGround) ? GROUND : layer;
        const group = groups.get(look) ?? [];
        group.push(triangle);
        groups.set(look, group);
    });
    return groups;
}

export function withCaves(terrain: Terrain, ground: Mesh, samples: Region, conventions: Conventions): ChunkSurface {
    const caves = terrain.caveMesh({...conventions, samples});
    const added = caves.indices.length;
    if (added === 0) {
        return {...ground, bare: []};
    }
    const grown = (numbers: Float32Array, each: number) => {
        const longer = new Float32Array(numbers.length + each * added);
        longer.set(numbers);
        return longer;
    };
    const [positions, normals, uvs] = [grown(ground.positions, 3), grown(ground.normals, 3), grown(ground.uvs, 2)];
    const indices = new Uint32Array(ground.indices.length + added);
    indices.set(ground.indices);
    const shift = (['x', 'y', 'z'] as const).map((axis) => caves.origin[axis] - ground.origin[axis]);
    const bare: BareRun[] = [];
    let [vertex, index] = [ground.uvs.length / 2, ground.indices.length];
    for (const [layer, triangles] of groupByLook(terrain, caves, samples)) {
        if (layer !== GROUND) {
            bare.push({layer, start: index, count: 3 * triangles.length});
        }
        for (const from of triangles.flatMap((first) => [...caves.indices.subarray(3 * first, 3 * first + 3)])) {
            positions.set(
                shift.map((metres, axis) => metres + (caves.positions[3 * from + axis] ?? 0)),
                3 * vertex,
            );
            normals.set(caves.normals.subarray(3 * from, 3 * from + 3), 3 * vertex);
            uvs.set(caves.uvs.subarray(2 * from, 2 * from + 2), 2 * vertex);
            indices[index++] = vertex++;
        }
    }
    return {origin: ground.origin, positions, normals, uvs, indices, bare};
}
