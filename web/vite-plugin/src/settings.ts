// Running ignifx.config.ts. Karst merges its value with the settings file, and validates the result.
import {existsSync} from 'node:fs';
import {relative, resolve} from 'node:path';
import {stripVTControlCharacters} from 'node:util';
import {loadConfigFromFile, type ConfigEnv} from 'vite';
import {failure, messageOf, throwErrorAmong, warningsAmong} from './error.js';
import {inTemporaryFolder, run} from './karst.js';
import type {JsonObject, PluginOptions} from './types.js';

const CONFIG_NAMES = ['ignifx.config.ts', 'ignifx.config.mts', 'ignifx.config.js', 'ignifx.config.mjs'];

export interface SettingsSource {
    readonly root: string;
    readonly options: PluginOptions;
    readonly environment: ConfigEnv;
}

export interface Settings {
    readonly value: JsonObject;
    readonly warnings: readonly string[];
    /** Every file that bears on them, or would if it existed. */
    readonly files: readonly string[];
}

/** Gives ignifx.config.ts its type, and returns it as it is. */
export function defineConfig<const Config extends JsonObject>(config: Config): Config {
    return config;
}

function candidates(root: string, option: string | false | undefined, defaults: string[]): string[] {
    return option === false
        ? []
        : (typeof option === 'string' ? [option] : defaults).map((name) => resolve(root, name));
}

async function runConfig({root, environment}: SettingsSource, file: string): Promise<[object, string[]]> {
    try {
        const loaded = await loadConfigFromFile(environment, file, root, 'silent');
        const value: unknown = JSON.parse(JSON.stringify(loaded?.config));
        if (typeof value !== 'object' || !value || Array.isArray(value)) {
            throw new Error('its default export must be a plain object');
        }
        return [value, loaded?.dependencies.map((dependency) => resolve(dependency)) ?? []];
    } catch (thrown) {
        const reason = existsSync(file) ? stripVTControlCharacters(messageOf(thrown)) : 'it does not exist';
        throw failure('IGX-0554', relative(root, file), `cannot be loaded: ${reason}`);
    }
}

export async function loadSettings(source: SettingsSource): Promise<Settings> {
    const {root, options} = source;
    const named: unknown = options.config ?? false;
    if (named !== false && typeof named !== 'string') {
        throw failure('IGX-0555', '', 'the option config must be a path, or false');
    }
    const configFiles = candidates(root, options.config, CONFIG_NAMES);
    const file = typeof options.config === 'string' ? configFiles[0] : configFiles.find(existsSync);
    const [config, imported] = file ? await runConfig(source, file) : [false as const, []];
    // With an empty folder for its assets, a check takes no time.
    const report = await inTemporaryFolder((empty) => {
        const assetRoot = options.assetRoot === '' ? '' : empty;
        return run({root, options: {...options, config, assetRoot}}, 'check');
    });
    const problems = report.problems
        .filter(({code}) => code === 'IGX-0554')
        .map((problem) => (file && !problem.file ? {...problem, file: relative(root, file), line: 0} : problem));
    throwErrorAmong(problems);
    return {
        value: report.settings,
        warnings: warningsAmong(problems),
        files: [...candidates(root, options.settingsFile, ['ignifx.settings.json']), ...configFiles, ...imported],
    };
}
