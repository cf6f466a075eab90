export {readEnvironment, readScatterEntries, type Environment, type ScatterEntry} from './document.js';
export {generateModel, type ModelPart} from './models.js';
export type {DrawFrame, InstanceBatch, PatchBatch, WaterBatch} from './frame.js';
export {createDrawList, type DrawList, type DrawListOptions} from './draw_list.js';
export {POOL_WIDTH, type Pool, type PoolHost, type Upload} from './pools.js';
export {VERTEX_TABLE_ROW, type ImageArray, type Prototype} from './prototypes.js';
export type {DrawView} from './view.js';
