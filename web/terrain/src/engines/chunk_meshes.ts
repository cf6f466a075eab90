/** An engine's mesh for each chunk and level, kept current through edits, and shown as a camera needs them. */
import {ChunkView} from '../terrain/chunk_view.js';
import type {Terrain} from '../terrain/terrain.js';
import {vec3, type Conventions, type Region} from '../types.js';
import {withCaves, type ChunkSurface} from './chunk_caves.js';

export interface MeshMaker<M> {
    readonly conventions: Conventions;
    /** The mesh starts hidden, and belongs at `data.origin`. */
    create(name: string, data: ChunkSurface): M;
    /** Caves change the counts of vertices and indices. */
    update(mesh: M, data: ChunkSurface): void;
    setVisible(mesh: M, visible: boolean): void;
}

export class ChunkMeshes<M> {
    readonly view: ChunkView;
    /** By chunk times levels, plus level. */
    readonly #meshes = new Map<number, M>();
    readonly #stale = new Set<number>();
    readonly #shown: (M | undefined)[] = [];
    readonly #stopListening: () => void;

    constructor(
        private readonly terrain: Terrain,
        private readonly maker: MeshMaker<M>,
    ) {
        this.view = new ChunkView(terrain);
        this.#stopListening = terrain.onChange(({chunks}) => {
            this.#markStale(chunks);
        });
    }

    get meshes(): M[] {
        return [...this.#meshes.values()];
    }

    /** Makes it, or brings it up to date, if need be. */
    meshOf(chunk: number, level: number): M {
        const key = chunk * this.terrain.info.lodLevels + level;
        let mesh = this.#meshes.get(key);
        if (!mesh) {
            mesh = this.maker.create(`${this.terrain.info.name} ${chunk} level ${level}`, this.#read(chunk, level));
            this.#meshes.set(key, mesh);
        } else if (this.#stale.delete(key)) {
            this.maker.update(mesh, this.#read(chunk, level));
        }
        return mesh;
    }

    /** After the view's update. `all` also shows the chunks that it culled. */
    show(all: boolean): void {
        for (let chunk = 0; chunk < this.view.chunkCount; chunk++) {
            const before = this.#shown[chunk];
            const now = all || this.view.isVisible(chunk) ? this.meshOf(chunk, this.view.levelOf(chunk)) : undefined;
            if (before && before !== now) {
                this.maker.setVisible(before, false);
            }
            if (now && before !== now) {
                this.maker.setVisible(now, true);
            }
            this.#shown[chunk] = now;
        }
    }

    dispose(): void {
        this.#stopListening();
        this.view.dispose();
        this.#meshes.clear();
    }

    #read(chunk: number, level: number): ChunkSurface {
        const {chunksX, chunkSize, samplesX, samplesZ, spacingX, spacingZ, width, depth} = this.terrain.info;
        const [x, z] = [chunk % chunksX, Math.floor(chunk / chunksX)];
        const {conventions} = this.maker;
        const north = z * chunkSize * spacingZ - depth / 2;
        const origin = vec3(x * chunkSize * spacingX - width / 2, 0, conventions.rightHanded ? -north : north);
        const samples = {
            x: x * chunkSize,
            z: z * chunkSize,
            width: Math.min(chunkSize + 1, samplesX - x * chunkSize),
            depth: Math.min(chunkSize + 1, samplesZ - z * chunkSize),
        };
        const ground = this.terrain.chunkMesh(x, z, level, {...conventions, origin, sealSkirts: true});
        return withCaves(this.terrain, ground, samples, conventions);
    }

    #markStale(chunks: Region): void {
        const {chunksX, lodLevels} = this.terrain.info;
        for (let z = chunks.z; z < chunks.z + chunks.depth; z++) {
            const first = (z * chunksX + chunks.x) * lodLevels;
            for (let key = first; key < first + chunks.width * lodLevels; key++) {
                if (this.#meshes.has(key)) {
                    this.#stale.add(key);
                }
            }
        }
    }
}
