import {decode} from 'fast-png';

/** For each test of red, green and blue, the share of the pixels that pass it in what the browser shows of a canvas. */
export async function sharesOf(page, tests) {
    const clip = await page.locator('canvas').boundingBox();
    const {data, width, height, channels} = decode(await page.screenshot({clip}));
    const pixels = Array.from({length: width * height}, (_, i) => data.subarray(i * channels, i * channels + 3));
    return tests.map((passes) => pixels.filter((pixel) => passes(...pixel)).length / pixels.length);
}

const dominates = (own, ...others) => own > 30 && own > 1.6 * Math.max(...others);
export const isRed = (red, green, blue) => dominates(red, green, blue);
export const isGreen = (red, green, blue) => dominates(green, red, blue);
export const isBlue = (red, green, blue) => dominates(blue, red, green);
export const isMagenta = (red, green, blue) => dominates(Math.min(red, blue), green) && red < 2 * blue;
export const isBrown = (red, green, blue) => red > green && green > blue && red < 1.6 * blue;
