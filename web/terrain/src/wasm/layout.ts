/** Where things lie in a module's memory. wasm/Makefile reads the bases and tables, and the C beside it asserts the rest. */

/** Where each module's data and stack start. The renderer's come first, and the core's heap last. */
export const EROSION_BASE = 2097152;
export const SCATTER_BASE = 2490368;
export const LOOK_BASE = 2883584;
export const WORLD_BASE = 3276800;
export const CORE_BASE = 3670016;
/** Where each module's functions start in the table. The core's come first. */
export const EROSION_TABLE = 512;
export const SCATTER_TABLE = 640;
export const LOOK_TABLE = 768;
export const WORLD_TABLE = 896;
export const RENDER_TABLE = 1024;

export const ERROR = {line: 4, code: 8, message: 24, file: 1048, pointer: 2072, size: 2328} as const;
export const JSON_VALUE = {count: 4, key: 8, value: 16, size: 24} as const;
export const RAY = {direction: 24, maxDistance: 48, size: 56} as const;
export const HIT = {inside: 1, distance: 8, point: 16, normal: 40, size: 64} as const;
export const CAPSULE = {radius: 24, size: 32} as const;
export const INSTANCE = {up: 24, yaw: 48, scale: 56, id: 64, entry: 72, size: 80} as const;
export const FOCUS = {radius: 24, size: 32} as const;
export const VEC3_SIZE = 24;

/** The values of karst_status that TypeScript gives. */
export const STATUS = {ok: 0, invalid: 1, ioFailed: 5} as const;
