/** The page's one GPU device, which its renderers share. */
import {CODE, KarstError} from '../error.js';

let shared: Promise<GPUDevice> | undefined;

async function request(): Promise<GPUDevice> {
    const {gpu} = (globalThis as {navigator?: {gpu?: GPU}}).navigator ?? {};
    const adapter = await gpu?.requestAdapter({powerPreference: 'high-performance'});
    const device = await adapter?.requestDevice().catch(() => undefined);
    if (!device) {
        const advice = gpu ? 'turn on its hardware acceleration' : 'use a current one, and https or localhost';
        throw new KarstError(CODE.noGpu, `the terrain cannot be drawn, as this browser offers no WebGPU; ${advice}`);
    }
    void device.lost.then(() => (shared = undefined));
    return device;
}

export function sharedDevice(): Promise<GPUDevice> {
    shared ??= request().catch((thrown: unknown) => {
        shared = undefined;
        throw thrown;
    });
    return shared;
}

/** Resolves once the device has reported on all the work that it has been given. */
export async function settled(device: GPUDevice): Promise<void> {
    device.pushErrorScope('validation');
    await Promise.all([device.popErrorScope(), device.queue.onSubmittedWorkDone()]);
}
