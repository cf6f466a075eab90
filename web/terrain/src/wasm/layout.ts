/** Where things lie in a module's memory. wasm/Makefile reads the first two, and wasm/core/ asserts the rest. */

/** The core module leaves the memory below this to the renderer's data and stack. */
export const CORE_BASE = 2097152;
/** The first index of the renderer's functions in the table, past those of the core module. */
export const RENDER_TABLE = 1024;

export const ERROR = {line: 4, code: 8, message: 24, file: 1048, pointer: 2072, size: 2328} as const;
export const JSON_VALUE = {count: 4, key: 8, value: 16, size: 24} as const;
export const RAY = {direction: 24, maxDistance: 48, size: 56} as const;
export const HIT = {inside: 1, distance: 8, point: 16, normal: 40, size: 64} as const;
export const CAPSULE = {radius: 24, size: 32} as const;
export const INSTANCE = {up: 24, yaw: 48, scale: 56, id: 64, entry: 72, size: 80} as const;
export const VEC3_SIZE = 24;

/** The values of karst_status that TypeScript gives. */
export const STATUS = {ok: 0, invalid: 1, ioFailed: 5} as const;
