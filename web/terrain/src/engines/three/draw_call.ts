/** One draw call of a draw list, as a mesh. */
import {
    Box3,
    BufferAttribute,
    InstancedBufferAttribute,
    InstancedBufferGeometry,
    InstancedInterleavedBuffer,
    InterleavedBuffer,
    InterleavedBufferAttribute,
    Mesh,
    Sphere,
    Vector3,
} from 'three';

/** Each attribute's first number in a vertex or an instance, and how many it has. */
export type Layout = Record<string, readonly [first: number, size: number]>;

function addAttributes(geometry: InstancedBufferGeometry, buffer: InterleavedBuffer, layout: Layout): void {
    for (const [name, [first, size]] of Object.entries(layout)) {
        geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, first));
    }
}

export function createGeometry(index: Uint32Array | BufferAttribute): InstancedBufferGeometry {
    const geometry = new InstancedBufferGeometry();
    geometry.boundingSphere = new Sphere(new Vector3(), Infinity);
    geometry.boundingBox = new Box3();
    // The shaders place every vertex, but WebGPURenderer reads this first.
    geometry.setAttribute('position', new InstancedBufferAttribute(new Float32Array(3), 3));
    return geometry.setIndex(index instanceof BufferAttribute ? index : new BufferAttribute(index, 1));
}

/** Has three.js upload only the start of a buffer. */
export function uploadFirst(buffer: InterleavedBuffer | BufferAttribute, numbers: number): void {
    if (numbers > 0) {
        buffer.clearUpdateRanges();
        buffer.addUpdateRange(0, numbers);
        buffer.needsUpdate = true;
    }
}

/** It draws more instances into shadow maps than for the camera: those too that are out of sight. */
export class DrawCall extends Mesh<InstancedBufferGeometry> {
    /** Of what was last uploaded. */
    version = -1;
    #inSight = 0;
    #casters = 0;
    /** The array that the geometry was made for. */
    #source: ArrayBufferView | undefined;
    #buffer: InterleavedBuffer | undefined;

    constructor(name: string) {
        super(new InstancedBufferGeometry());
        this.name = name;
        this.frustumCulled = this.matrixAutoUpdate = this.matrixWorldAutoUpdate = this.visible = false;
    }

    show(inSight: number, casters: number, receivesShadows: boolean): void {
        this.geometry.instanceCount = this.#inSight = inSight;
        this.#casters = casters;
        this.castShadow = casters > 0;
        this.receiveShadow = receivesShadows;
        this.visible = inSight + casters > 0;
    }

    /** Uploads `count` items of `stride` numbers. A new array needs a new geometry, as three.js cannot grow a buffer. */
    load(
        source: Float32Array | Uint32Array,
        count: number,
        {stride, layout, isInstanced}: {stride: number; layout: Layout; isInstanced: boolean},
        create: () => InstancedBufferGeometry,
    ): void {
        if (this.#buffer && this.#source === source) {
            uploadFirst(this.#buffer, count * stride);
            return;
        }
        const length = source.length - (source.length % stride);
        const numbers =
            source instanceof Float32Array ? source.subarray(0, length) : new Int32Array(source.buffer, 0, length);
        this.#source = source;
        this.#buffer = new (isInstanced ? InstancedInterleavedBuffer : InterleavedBuffer)(numbers, stride);
        this.geometry.dispose();
        this.geometry = create();
        addAttributes(this.geometry, this.#buffer, {...layout, position: [0, 3]});
    }

    /**
     * Uploads only some ranges of the arrays that were loaded, as in WaterBatch. It gives false while three.js has yet to
     * send the last ones, which would pile up in a mesh that is hidden.
     */
    loadRanges(ranges: Uint32Array, count: number): boolean {
        const [vertices, indices] = [this.#buffer, this.geometry.index];
        if (!vertices || !indices || vertices.updateRanges.length + indices.updateRanges.length > 0) {
            return false;
        }
        for (let i = 0; i < 2 * count; i++) {
            const [buffer, stride] = i % 2 ? [indices, 1] : [vertices, vertices.stride];
            const [first = 0, length = 0] = ranges.subarray(2 * i);
            if (length > 0) {
                buffer.addUpdateRange(first * stride, length * stride);
                buffer.needsUpdate = true;
            }
        }
        return true;
    }

    /** Makes the next load() create a geometry. */
    forget(): void {
        this.#source = undefined;
    }

    override onBeforeShadow(): void {
        this.geometry.instanceCount = this.#casters;
    }

    override onAfterShadow(): void {
        this.geometry.instanceCount = this.#inSight;
    }

    /** The terrain answers for all its meshes. */
    override raycast(): void {
        // Nothing to add.
    }
}
