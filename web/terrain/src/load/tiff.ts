/** TIFF through geotiff.js. build.js makes this one file, which is fetched only for a document that has a TIFF. */
import {fromArrayBuffer} from 'geotiff';
import {keepChannels, type Pixels} from './pixels.js';

const [WHITE_IS_ZERO, RGB, PALETTE] = [0, 2, 3];
const [UNSIGNED, FLOAT] = [1, 3];
/** None, LZW, Deflate twice, PackBits and Zstandard. Others are lossy, or beyond geotiff.js. */
const EXACT_COMPRESSIONS = [1, 5, 8, 32946, 32773, 50000];

/**
 * With a predictor, samples are stored as differences along a row. geotiff.js sums those of a big-endian file before it
 * swaps their bytes, and so carries the wrong way. This takes the sums apart, and adds them again.
 */
function mendSums(samples: Pixels['data'], width: number, blockWidth: number, stored: number): void {
    const swapped = (value = 0) => ((value & 255) << 8) | ((value >> 8) & 255);
    const wrong = samples.slice();
    for (let i = 0; i < samples.length; i++) {
        if ((Math.floor(i / stored) % width) % blockWidth > 0) {
            samples[i] = (samples[i - stored] ?? 0) + swapped(swapped(wrong[i]) - swapped(wrong[i - stored]));
        }
    }
}

/** Gives nothing for a kind of TIFF that only libtiff reads. */
export async function decodeTiff(bytes: Uint8Array, maxSide: number): Promise<Pixels | undefined> {
    const image = await (await fromArrayBuffer(new Uint8Array(bytes).buffer)).getImage();
    const tag = async (name: string) =>
        [await image.getFileDirectory().loadValue(name as 'Compression')].flatMap((value) =>
            typeof value === 'object' ? Array.from<number>(value) : (value ?? []),
        );
    const [[photometric = 1], [compression = 1], [orientation = 1], [extra], colorMap] = await Promise.all([
        tag('PhotometricInterpretation'),
        tag('Compression'),
        tag('Orientation'),
        tag('ExtraSamples'),
        tag('ColorMap'),
    ]);
    const [width, height, stored] = [image.getWidth(), image.getHeight(), image.getSamplesPerPixel()];
    const [bits, format] = [image.getBitsPerSample(), image.getSampleFormat()];
    const [predictor = 1] = await tag('Predictor');
    const hasWrongSums = predictor > 1 && bits > 8 && !image.littleEndian;
    const colors = photometric === RGB ? 3 : 1;
    const isPlain =
        photometric <= RGB &&
        stored >= colors &&
        (format === UNSIGNED ? bits === 8 || bits === 16 : format === FLOAT && bits === 32);
    const isLookedUp =
        photometric !== RGB &&
        photometric <= PALETTE &&
        stored === 1 &&
        format === UNSIGNED &&
        [1, 2, 4, 8].includes(bits);
    if (!EXACT_COMPRESSIONS.includes(compression) || !(isPlain || isLookedUp) || (hasWrongSums && bits > 16)) {
        return undefined;
    }
    if (Math.max(width, height) > maxSide) {
        return {width, height, channels: 1, data: new Uint8Array()};
    }
    const samples = (await image.readRasters({interleave: true})) as Pixels['data'];
    if (hasWrongSums) {
        mendSums(samples, width, image.getTileWidth(), stored);
    }
    const tiffTags = {orientation, whiteIsZero: photometric === WHITE_IS_ZERO, premultiplied: extra === 1};
    if (isPlain) {
        const channels = Math.min(stored, colors + 1);
        return {width, height, channels, data: keepChannels(samples, stored, channels), tiffTags};
    }
    // A palette lists its reds, then its greens, then its blues. Some old files give them in 8 bits, not 16.
    const shift = colorMap.some((value) => value > 255) ? 8 : 0;
    const data = new Uint8Array(3 * width * height).map((_, i) => {
        const sample = samples[Math.floor(i / 3)] ?? 0;
        return photometric === PALETTE
            ? (colorMap[((i % 3) << bits) + sample] ?? 0) >> shift
            : (sample * 255) / ((1 << bits) - 1);
    });
    return {width, height, channels: 3, data, tiffTags};
}
