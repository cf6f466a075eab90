/** The questions that only caves raise, as in include/karst/caves.h. Rays, sweeps and colliders see caves anyway. */
import type {Floats, Vec3} from '../types.js';
import * as c from '../wasm/bindings.js';
import {get, queryPoints, requireRoom, STORED} from './batches.js';
import {TerrainQueries} from './queries.js';

export class TerrainCaves extends TerrainQueries {
    /** The height of the first surface below a point, or in rock, of the top of that rock. */
    floorAt(point: Readonly<Vec3>): number {
        const {runtime, terrain} = this.loaded;
        const answer = runtime.putVec3(runtime.scratch, point) + c.karst_vec3.size;
        runtime.core.karst_floor_at_batch(terrain, runtime.scratch, 1, answer);
        return runtime.view.getFloat64(answer, true);
    }

    /** The height of the first surface above a point: Infinity under the open sky, and in rock the point's own. */
    ceilingAt(point: Readonly<Vec3>): number {
        const {runtime, terrain} = this.loaded;
        return runtime.core.karst_ceiling_at(terrain, runtime.putVec3(runtime.scratch, point));
    }

    /** Whether a point is in rock. */
    solidAt(point: Readonly<Vec3>): boolean {
        const {runtime, terrain} = this.loaded;
        const answer = runtime.putVec3(runtime.scratch, point) + c.karst_vec3.size;
        runtime.core.karst_solid_at_batch(terrain, runtime.scratch, 1, answer);
        return runtime.view.getUint8(answer) !== 0;
    }

    /** As weightsAt(), for the floor, wall or roof at a point on it, such as a ray's hit. */
    surfaceWeightsAt(point: Readonly<Vec3>, out: Floats = new Float32Array(this.info.layers.length)): Floats {
        const {runtime, terrain} = this.loaded;
        const count = this.info.layers.length;
        requireRoom(out, count);
        const answer = runtime.putVec3(runtime.scratch, point) + c.karst_vec3.size;
        runtime.core.karst_surface_weights_at_batch(terrain, runtime.scratch, 1, answer);
        get(runtime.view, answer, STORED.float, out, 0, count);
        return out;
    }

    /** In these batches, `points` holds an x, a y and a z for each query. */
    floorAtBatch<T extends Floats>(points: Floats, out: T): T {
        const {runtime, terrain} = this.loaded;
        return queryPoints(runtime, terrain, runtime.core.karst_floor_at_batch, points, STORED.double, 1, out, 3);
    }

    solidAtBatch(points: Floats, out: Uint8Array): Uint8Array {
        const {runtime, terrain} = this.loaded;
        return queryPoints(runtime, terrain, runtime.core.karst_solid_at_batch, points, STORED.flag, 1, out, 3);
    }

    surfaceWeightsAtBatch<T extends Floats>(points: Floats, out: T): T {
        const {runtime, terrain} = this.loaded;
        const query = runtime.core.karst_surface_weights_at_batch;
        return queryPoints(runtime, terrain, query, points, STORED.float, this.info.layers.length, out, 3);
    }
}
