/** Lets a new renderer use the pipelines of one that is still alive, as they can take seconds to compile. */

const CACHED_CALLS: readonly PropertyKey[] = [
    ...['createShaderModule', 'createBindGroupLayout', 'createPipelineLayout'],
    ...['createRenderPipeline', 'createComputePipeline'],
];

type DeviceCall = (descriptor: object) => object;

export class PipelineCache {
    static readonly #byDevice = new WeakMap<GPUDevice, PipelineCache>();

    /** The device, but for the cached calls, which give the same object for the same descriptor. */
    readonly device: GPUDevice;
    readonly #objects = new Map<string, WeakRef<object>>();
    /** The number stands for an object in other descriptors. The descriptor keeps a pipeline's module and layout alive. */
    readonly #origins = new WeakMap<object, {number: number; descriptor: object}>();
    #count = 0;

    static of(device: GPUDevice): PipelineCache {
        const cache = this.#byDevice.get(device) ?? new PipelineCache(device);
        this.#byDevice.set(device, cache);
        return cache;
    }

    private constructor(device: GPUDevice) {
        this.device = new Proxy(device, {
            get: (_, name) => {
                const member: unknown = Reflect.get(device, name);
                if (typeof member !== 'function') {
                    return member;
                }
                const call = member.bind(device) as DeviceCall;
                return CACHED_CALLS.includes(name) ? this.#findOrCreate.bind(this, String(name), call) : call;
            },
        });
    }

    /** For when the device has refused something, as it tells of a bad shader only while that is created. */
    clear(): void {
        this.#objects.clear();
    }

    #findOrCreate(name: string, create: DeviceCall, descriptor: object): object {
        const key = name + JSON.stringify(descriptor, (_, value: object) => this.#origins.get(value)?.number ?? value);
        let object = this.#objects.get(key)?.deref();
        if (!object) {
            this.#objects.forEach((known, other) => known.deref() ?? this.#objects.delete(other));
            object = create(descriptor);
            this.#objects.set(key, new WeakRef(object));
            this.#origins.set(object, {number: this.#count++, descriptor});
        }
        return object;
    }
}
