// Runs Khronos's validator on each .glb that is named, and fails on any error or warning.
import {readFileSync} from 'node:fs';
import {createRequire} from 'node:module';
import {homedir} from 'node:os';

const dependencies = process.env.KARST_DEPS ?? `${homedir()}/.cache/karst`;
const validator = createRequire(`${dependencies}/gltf-validator/`)('gltf-validator');
for (const path of process.argv.slice(2)) {
    const {issues} = await validator.validateBytes(new Uint8Array(readFileSync(path)));
    if (issues.numErrors + issues.numWarnings > 0) {
        console.error(path, issues.messages);
        process.exitCode = 1;
    }
}
