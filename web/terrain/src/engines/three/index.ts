export type {Environment, ScatterEntry} from '../../draw/document.js';
export type {Parts} from '../driver.js';
export type {SceneObjects} from '../objects.js';
export {addEnvironment, type ThreeEnvironmentOptions, type ThreeEnvironment} from './environment.js';
export type {MaterialRole, TerrainMaterial} from './look.js';
export {createThreeTerrain, ThreeTerrain, type ThreeOptions} from './terrain.js';
export type {ScenePhysics, ScenePhysicsOptions} from '../physics.js';
