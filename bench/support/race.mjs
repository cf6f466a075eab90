// As bench_race_on_thread() in harness.h, for the benchmarks that run in Node.

/**
 * Gives each entrant the processor `seconds` of its best round.
 * @param {{run: () => unknown, seconds?: number}[]} entrants
 * @param {number} rounds
 */
export function race(entrants, rounds) {
    for (let round = 0; round < rounds; round++) {
        for (const entrant of entrants) {
            const start = process.cpuUsage();
            entrant.run();
            const {user, system} = process.cpuUsage(start);
            entrant.seconds = Math.min(entrant.seconds ?? Infinity, (user + system) / 1e6);
        }
    }
}
