// Starts the Chromium that is on PATH (or that KARST_CHROMIUM names), without a display or a GPU.
import {existsSync} from 'node:fs';
import {delimiter, join} from 'node:path';
import {chromium} from 'playwright-core';

const SOFTWARE_WEBGPU = [
    '--enable-unsafe-webgpu',
    '--enable-features=Vulkan',
    '--use-vulkan=swiftshader',
    '--use-webgpu-adapter=swiftshader',
    '--use-angle=swiftshader',
];

function findChromium() {
    const found = process.env.PATH.split(delimiter)
        .map((folder) => join(folder, 'chromium'))
        .find(existsSync);
    if (!found) {
        throw new Error('no chromium on PATH: run `scripts/install-packages browser`, or set KARST_CHROMIUM');
    }
    return found;
}

export function launchBrowser() {
    return chromium.launch({
        executablePath: process.env.KARST_CHROMIUM ?? findChromium(),
        args: ['--disable-quic', ...SOFTWARE_WEBGPU],
    });
}
