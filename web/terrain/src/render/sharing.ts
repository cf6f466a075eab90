/** The textures and buffers that a page's renderers share. wasm/render/sharing.c says which, and names them. */
import type {Address} from '../wasm/marshal.js';
import type {Runtime} from '../wasm/runtime.js';
import type {Glue, Manager} from './glue.js';

/** GPU objects, and the C struct that goes with them. They live only while some renderer holds them. */
interface SharedStruct {
    readonly bytes: Uint8Array;
    readonly objects: readonly WeakRef<object>[];
}

/** A handle in such a struct. */
interface HandleField {
    readonly address: Address;
    readonly manager: Manager<object>;
}

const tables = new WeakMap<GPUDevice, Map<bigint, SharedStruct>>();
/** How many handles each shared object has, in all renderers. Views are never released through this table. */
const handleCounts = new WeakMap<object, number>();

/** To call when C releases a buffer or a texture. True when nobody else holds it, so that it can be destroyed. */
export function releaseShare(resource: object): boolean {
    const left = (handleCounts.get(resource) ?? 1) - 1;
    handleCounts.set(resource, left);
    return left === 0;
}

/** Undefined once they have been released. */
function objectsOf(shared: SharedStruct | undefined): object[] | undefined {
    const objects = shared?.objects.map((object) => object.deref());
    return objects?.every((object): object is object => object !== undefined && handleCounts.get(object) !== 0)
        ? objects
        : undefined;
}

/** The two functions that sharing.c imports. */
export function sharingImports(
    runtime: Runtime,
    {mgrDevice, mgrBuffer, mgrTexture, mgrTextureView}: Glue['WebGPU'],
): WebAssembly.ModuleImports {
    const tableOf = (handle: number) => {
        const device = mgrDevice.get(handle);
        const known = tables.get(device) ?? new Map<bigint, SharedStruct>();
        tables.set(device, known);
        return known;
    };
    const fieldsAt = (places: Address, bufferCount: number, textureCount: number): HandleField[] =>
        Array.from({length: bufferCount + textureCount}, (_, i) =>
            runtime.view.getUint32(places + 4 * i, true),
        ).flatMap((address, i): HandleField[] =>
            i < bufferCount
                ? [{address, manager: mgrBuffer}]
                : [
                      {address, manager: mgrTexture},
                      {address: address + 4, manager: mgrTextureView},
                  ],
        );
    return {
        script_find_shared(
            device: number,
            key: bigint,
            data: Address,
            _size: number,
            ...places: Parameters<typeof fieldsAt>
        ) {
            const shared = tableOf(device).get(key);
            const objects = objectsOf(shared);
            if (shared && objects) {
                runtime.bytes.set(shared.bytes, data);
                fieldsAt(...places).forEach(({address, manager}, i) => {
                    const object = objects[i] as object;
                    handleCounts.set(object, (handleCounts.get(object) ?? 1) + 1);
                    runtime.view.setUint32(address, manager.create(object), true);
                });
            }
            return objects !== undefined;
        },
        script_share(device: number, key: bigint, data: Address, size: number, ...places: Parameters<typeof fieldsAt>) {
            const known = tableOf(device);
            known.forEach((shared, other) => objectsOf(shared) ?? known.delete(other));
            const objects = fieldsAt(...places).map(
                ({address, manager}) => new WeakRef(manager.get(runtime.view.getUint32(address, true))),
            );
            known.set(key, {bytes: runtime.bytes.slice(data, data + size), objects});
        },
    };
}
