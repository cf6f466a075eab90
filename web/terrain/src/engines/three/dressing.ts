/** Geometry and materials for a chunk: the baked texture on the ground, and a layer's own where caves are bare. */
import {
    BufferAttribute,
    BufferGeometry,
    Color,
    DataTexture,
    MeshStandardMaterial,
    RepeatWrapping,
    Triangle,
    Vector3,
    type Mesh,
} from 'three';
import type {BareRun, ChunkSurface} from '../chunk_caves.js';
import type {Look} from '../look.js';
import {SMOOTH_COLOR} from './baked_texture.js';

const MOST_BARE_PIXELS = 512;
const triangle = new Triangle();
const facing = new Vector3();

/** Lays the image on each triangle along the axis that it faces most. */
function projectUvs({positions, uvs, indices, origin}: ChunkSurface, {start, count}: BareRun, tiling: number): void {
    const corners = [triangle.a, triangle.b, triangle.c];
    for (let index = start; index < start + count; index += 3) {
        const first = indices[index] ?? 0;
        corners.forEach((corner, i) => corner.fromArray(positions, 3 * (first + i)).add(origin));
        triangle.getNormal(facing);
        const [east, up, south] = [Math.abs(facing.x), Math.abs(facing.y), Math.abs(facing.z)];
        corners.forEach(({x, y, z}, i) => {
            const [u, v] = up >= Math.max(east, south) ? [x, -z] : [east > south ? -z : x, -y];
            uvs.set([u / tiling, v / tiling], 2 * (first + i));
        });
    }
}

export class Dressing {
    readonly ground: MeshStandardMaterial;
    readonly #bare = new Map<number, MeshStandardMaterial>();

    constructor(
        private readonly look: Look,
        map: DataTexture,
    ) {
        this.ground = new MeshStandardMaterial({map, roughness: look.roughness, metalness: look.metallic});
    }

    /** Replaces the mesh's geometry and materials. */
    dress(mesh: Mesh, surface: ChunkSurface): void {
        const {positions, normals, uvs, indices, bare} = surface;
        mesh.geometry.dispose();
        mesh.geometry = new BufferGeometry()
            .setAttribute('position', new BufferAttribute(positions, 3))
            .setAttribute('normal', new BufferAttribute(normals, 3))
            .setAttribute('uv', new BufferAttribute(uvs, 2))
            .setIndex(new BufferAttribute(indices, 1));
        mesh.material = bare[0] ? [this.ground, ...bare.map(({layer}) => this.#materialOf(layer))] : this.ground;
        mesh.geometry.addGroup(0, bare[0]?.start ?? indices.length, 0);
        bare.forEach((run, i) => {
            projectUvs(surface, run, this.look.layers[run.layer]?.tiling ?? 1);
            mesh.geometry.addGroup(run.start, run.count, i + 1);
        });
    }

    dispose(): void {
        for (const material of [this.ground, ...this.#bare.values()]) {
            material.map?.dispose();
            material.dispose();
        }
    }

    #materialOf(layer: number): MeshStandardMaterial {
        const {tint = [1, 1, 1], roughness = 1, albedoSide = 0} = this.look.layers[layer] ?? {};
        let material = this.#bare.get(layer);
        if (!material) {
            material = new MeshStandardMaterial({
                color: new Color().fromArray(tint),
                roughness,
                metalness: this.look.metallic,
            });
            if (albedoSide > 0) {
                const side = Math.min(albedoSide, MOST_BARE_PIXELS);
                const texture = new DataTexture(this.look.layerImage(layer, 'albedo', side), side, side);
                material.map = Object.assign(texture, SMOOTH_COLOR, {
                    wrapS: RepeatWrapping,
                    wrapT: RepeatWrapping,
                    needsUpdate: true,
                });
            }
            this.#bare.set(layer, material);
        }
        return material;
    }
}
