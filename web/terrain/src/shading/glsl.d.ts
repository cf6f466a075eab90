/** Each library in GLSL 300 es, by its name. build.js writes it. */
import type {ShaderLibrary} from './libraries.js';

export const TRANSLATED: Record<string, ShaderLibrary | undefined>;
