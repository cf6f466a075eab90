/** Karst's shaders as functions for an engine's own. docs/drawing.md lists them. */
import {CODE, KarstError} from '../error.js';
import {compile} from '../platform/fetching.js';

/** @experimental */
export type ShaderLanguage = 'glsl300es' | 'wgsl';

/** @experimental */
export interface ShaderStage {
    /** In GLSL it declares its uniforms, and in WGSL it leaves that to the host. */
    code: string;
    /** What it reads, as WGSL declarations without attributes. */
    bindings: string[];
}

/** @experimental */
export interface ShaderLibrary {
    vertex: ShaderStage;
    fragment: ShaderStage;
}

/**
 * Only GLSL with a surface file needs the translator, which is 2 MB and is fetched then.
 * @experimental
 */
export async function loadShaderLibrary(
    name: string,
    language: ShaderLanguage,
    surfaceWgsl = '',
): Promise<ShaderLibrary> {
    const translated = language === 'glsl300es' && !surfaceWgsl && (await import('./glsl.js')).TRANSLATED[name];
    if (translated) {
        return translated;
    }
    const {LIBRARIES, SOURCES, importNaga, translateLibrary} = await import('./translator.js');
    const library = LIBRARIES[name];
    if (!library || !['glsl300es', 'wgsl'].includes(language)) {
        const names = Object.keys(LIBRARIES).join(', ');
        throw new KarstError(CODE.argument, `the shader libraries are ${names}, in "glsl300es" or "wgsl"`);
    }
    const naga = language === 'wgsl' ? undefined : await importNaga();
    await naga?.init({module_or_path: await compile(new URL('./naga/wasm/naga_bg.wasm', import.meta.url))});
    const texts = [...(SOURCES[name] ?? []), surfaceWgsl];
    try {
        return {
            vertex: translateLibrary(naga, library, texts, 'vertex', language),
            fragment: translateLibrary(naga, library, texts, 'fragment', language),
        };
    } catch (thrown) {
        const report = (thrown as {formatted?: string}).formatted ?? String(thrown);
        throw new KarstError(CODE.shader, `the surface file cannot be translated: ${report.replaceAll('_ofUser', '')}`);
    }
}
