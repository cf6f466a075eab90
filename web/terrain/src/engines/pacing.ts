import {pause} from '../wasm/runtime.js';

const TURN_MILLISECONDS = 12;

/** Runs `step` for each index below `count`, and lets the page draw in between. */
export async function paced(count: number, step: (index: number) => void): Promise<void> {
    let turnStart = performance.now();
    for (let index = 0; index < count; index++) {
        step(index);
        if (performance.now() - turnStart > TURN_MILLISECONDS) {
            await pause();
            turnStart = performance.now();
        }
    }
}
