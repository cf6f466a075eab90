/** A terrain in Babylon Lite. */
export type {Parts} from '../driver.js';
export {addEnvironment, type LiteEnvironmentOptions, type LiteEnvironment} from './environment.js';
export {addTerrain, LiteTerrain, type LiteOptions} from './terrain.js';
export type {ScenePhysics, ScenePhysicsOptions} from '../physics.js';
