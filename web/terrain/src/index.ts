export {KarstError, type Place, type Problem} from './error.js';
export type {LoadOptions} from './load/load.js';
export type {Files, Manifest} from './load/source.js';
export type {TerrainInfo} from './terrain/base.js';
export type {RayResults, WaterResults} from './terrain/batches.js';
export type {Brush} from './terrain/brush.js';
export {ChunkView} from './terrain/chunk_view.js';
export type {Dab} from './terrain/edits.js';
export type {
    ChunkOptions,
    Collider,
    ColliderField,
    ColliderMesh,
    ColliderOptions,
    Heightfield,
    Mesh,
    PhysicsEngine,
} from './terrain/geometry.js';
export {History} from './terrain/history.js';
export {createHit, type Hit, type SweptShape} from './terrain/queries.js';
export type {Instances, ScatterQuery} from './terrain/scatter.js';
export {loadTerrain, Terrain} from './terrain/terrain.js';
export {createWater, type Water, type WaterMesh, type WaterMeshOptions} from './terrain/water.js';
export {compassDirection} from './types.js';
export type {Box, Change, Conventions, Floats, Layer, Quaternion, Range, Region, Transform, Vec3} from './types.js';
export type {Focus, World, WorldInfo} from './terrain/world.js';
