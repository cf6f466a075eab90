/** Drawing a baked world: how soon the first picture comes, and what a frame then costs the main thread. */
#ifndef KARST_BENCH_WORLD_PICTURES_H
#define KARST_BENCH_WORLD_PICTURES_H

/** Prints its figures. The camera flies east at `speed` metres a second. */
void bench_draw_world(const char *folder, double speed);

#endif
