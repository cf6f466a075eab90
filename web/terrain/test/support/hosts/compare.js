/** Of two RGBA pictures, in steps of 1/255: the mean difference of a channel, and the share of pixels 24 or more apart. */
export function difference(one, other) {
    let [sum, apart] = [0, 0];
    for (let i = 0; i < one.length; i += 4) {
        const gaps = [0, 1, 2].map((channel) => Math.abs(one[i + channel] - other[i + channel]));
        sum += gaps[0] + gaps[1] + gaps[2];
        apart += Math.max(...gaps) >= 24;
    }
    return {mean: sum / (0.75 * one.length), apart: apart / (one.length / 4)};
}
