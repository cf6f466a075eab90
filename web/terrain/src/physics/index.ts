export {createPhysics, type Physics, type PhysicsOptions} from './physics.js';
export type {PhysicsShape, ShapeForm, ShapePose} from './shapes.js';
