/** JPEG and WebP through libjpeg-turbo and libwebp as WebAssembly, which give the same pixels as they do natively. */
import {CODE, KarstError} from '../error.js';
import {compile} from '../platform/fetching.js';
import {damaged, keepChannels, textAt, type Pixels} from './pixels.js';

type CodecExports<Name extends string> = {memory: WebAssembly.Memory} & Record<
    Name | 'malloc',
    (...numbers: number[]) => number
>;

/** Starts a module for one image, and copies that in. Its memory goes with it, so nothing needs freeing. */
async function start<Name extends string>(url: string, format: string, bytes: Uint8Array) {
    // The modules have no system under them. libjpeg reports an error by jumping, which ends up here too.
    const fail = () => {
        throw damaged(format, 'its pixels are unreadable');
    };
    const stubs = new Proxy(
        {},
        {get: (_, name) => (name === 'setjmp' || name === 'environ_sizes_get' ? () => 0 : fail)},
    );
    const instance = await WebAssembly.instantiate(await compile(new URL(url)), {
        env: stubs,
        wasi_snapshot_preview1: stubs,
    });
    const calls = instance.exports as CodecExports<Name>;
    const view = (address: number, size: number) => new Uint8Array(calls.memory.buffer, address >>> 0, size);
    const [input, header] = [calls.malloc(bytes.length), calls.malloc(16)];
    view(input, bytes.length).set(bytes);
    view(header, 16).fill(0);
    return {calls, view, input, header, readHeader: () => new Uint32Array(calls.memory.buffer, header, 4)};
}

/** libjpeg only warns when a file is cut short, and paints the rest grey. */
function endsAfterItsLastScan(bytes: Uint8Array): boolean {
    const [startOfScan, endOfImage] = [0xda, 0xd9];
    let at = bytes.length - 2;
    while (at >= 0 && (bytes[at] !== 0xff || (bytes[at + 1] !== startOfScan && bytes[at + 1] !== endOfImage))) {
        at--;
    }
    return bytes[at + 1] === endOfImage;
}

export async function decodeJpeg(bytes: Uint8Array, maxSide: number, url: string): Promise<Pixels> {
    const [greySpace, greyFormat, rgbFormat] = [2, 6, 0]; // TJCS_GRAY, TJPF_GRAY and TJPF_RGB.
    const {calls, view, input, header, readHeader} = await start<
        'tjInitDecompress' | 'tjDecompressHeader3' | 'tjDecompress2'
    >(url, 'JPEG', bytes);
    const reader = calls.tjInitDecompress();
    calls.tjDecompressHeader3(reader, input, bytes.length, header, header + 4, header + 8, header + 12);
    const [width = 0, height = 0, , colorSpace = 0] = readHeader();
    const channels = colorSpace === greySpace ? 1 : 3;
    if (colorSpace > greySpace) {
        throw new KarstError(CODE.image, 'the JPEG image is CMYK; save it as RGB');
    }
    if (Math.max(width, height) > maxSide) {
        return {width, height, channels, data: new Uint8Array()};
    }
    const size = width * height * channels;
    const output = calls.malloc(size);
    const format = channels === 1 ? greyFormat : rgbFormat;
    const warned =
        size === 0 ||
        output === 0 ||
        calls.tjDecompress2(reader, input, bytes.length, output, width, 0, height, format, 0) !== 0;
    if (size === 0 || output === 0 || (warned && !endsAfterItsLastScan(bytes))) {
        throw damaged('JPEG', 'it ends early');
    }
    return {width, height, channels, data: view(output, size)};
}

export async function decodeWebp(bytes: Uint8Array, url: string): Promise<Pixels> {
    const {calls, view, input, header, readHeader} = await start<'WebPDecodeRGBA'>(url, 'WebP', bytes);
    const output = calls.WebPDecodeRGBA(input, bytes.length, header, header + 4);
    if (output === 0) {
        throw damaged('WebP', 'it is unreadable, or an animation');
    }
    const [width = 0, height = 0] = readHeader();
    // The extended and the lossless header each have a bit that says whether there is alpha.
    const flags = {VP8X: bytes[20], VP8L: bytes[24]}[textAt(bytes, 12, 4)] ?? 0;
    const channels = flags & 0x10 ? 4 : 3;
    return {width, height, channels, data: keepChannels(view(output, 4 * width * height), 4, channels)};
}
