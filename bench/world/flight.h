/** A flight over a streamed world in real time, 50 m above the ground, with the default budget and threads. */
#ifndef KARST_BENCH_WORLD_FLIGHT_H
#define KARST_BENCH_WORLD_FLIGHT_H

enum { BENCH_FLIGHT_SPEED = 200 }; /**< Metres a second. */

/** From west to east through the middle, for at most so many metres. Returns the frames that lacked detail underfoot.
 */
int bench_fly(const char *path, double metres);

#endif
