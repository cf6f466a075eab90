/** src/wgsl/translate/translate.mjs, with the WGSL of each library and a way to naga. build.js writes it. */
import type {ShaderLanguage, ShaderStage} from './libraries.js';

export interface Naga {
    init(options: {module_or_path: WebAssembly.Module}): Promise<unknown>;
}

export const LIBRARIES: Record<string, object | undefined>;
export const SOURCES: Record<string, string[] | undefined>;
export function importNaga(): Promise<Naga>;
export function translateLibrary(
    naga: Naga | undefined,
    library: object,
    texts: string[],
    stage: 'vertex' | 'fragment',
    language: ShaderLanguage,
): ShaderStage;
