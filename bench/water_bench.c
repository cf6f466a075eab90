/** Filling hollows and accumulating flow against RichDEM, the worst grounds for that, and water queries. */
#include "core/base/host.h"
#include "core/drainage/drainage.h"
#include "karst/karst.h"
#include "support/harness.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 4097, POINT_COUNT = 1 << 18 };

typedef struct draining {
    karst_host host;
    karst_drainage drainage;
} draining;

static void drain(void *user) {
    draining *job = user;
    karst_drainage_release(&job->drainage, &job->host);
    bench_require(karst_drainage_route(&job->drainage, NULL, &job->host) &&
                      karst_drainage_accumulate(&job->drainage, &job->host),
                  "out of memory");
}

/** The job keeps its drainage. */
static double time_draining(draining *job, const float *heights, int32_t side) {
    MUST(karst_host_read(&job->host, NULL, &error));
    job->drainage.relief = (karst_relief){.columns = side, .rows = side, .cell = {1, 1}, .heights = heights};
    bench_entrant entrant = {.run = drain, .user = job};
    bench_race_on_thread(&entrant, 1, 2);
    return entrant.seconds;
}

static karst_terrain *make_hills(const karst_water_desc *water) {
    karst_noise_desc noise = karst_noise_desc_default();
    noise.height = 400;
    noise.frequency = 0.001;
    noise.octaves = 9;
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = desc.samples_z = SIDE;
    desc.width = desc.depth = SIDE - 1;
    desc.noise = &noise;
    desc.water = water;
    karst_terrain *terrain;
    MUST(karst_terrain_create(&desc, &terrain, &error));
    return terrain;
}

static void race_richdem(float *heights) {
    const size_t size = (size_t)SIDE * SIDE;
    karst_terrain *hills = make_hills(NULL);
    karst_read_heights(hills, (karst_region){0, 0, SIDE, SIDE}, 1, heights);
    karst_terrain_destroy(hills);
    draining job = {0};
    const double seconds = time_draining(&job, heights, SIDE);

    const char *path = KARST_BINARY_DIR "/bench/water.r32";
    FILE *file = fopen(path, "w+b");
    bench_require(file && fwrite(heights, sizeof *heights, size, file) == size && fflush(file) == 0, "cannot write %s",
                  path);
    double peer[2];
    bench_run_python("water_richdem.py", "richdem", path, "4097", peer, 2);
    float *filled = bench_allocate(size, sizeof *filled);
    bench_require(fseek(file, 0, SEEK_SET) == 0 && fread(filled, sizeof *filled, size, file) == size, "cannot read %s",
                  path);
    fclose(file);
    remove(path);
    size_t flooded = 0;
    for (size_t i = 0; i < size; i++) {
        bench_require(drainage_filled(&job.drainage, i) == filled[i], "RichDEM fills sample %zu to another level", i);
        flooded += filled[i] > heights[i];
    }
    bench_ratio("Filling and accumulating 4097^2", (peer[0] + peer[1]) / seconds, 2, "RichDEM",
                "%.2f s against %.2f + %.2f s; both flood the same %zu samples", seconds, peer[0], peer[1], flooded);
    free(filled);
    karst_drainage_release(&job.drainage, &job.host);
}

static void report_growth(float *heights) {
    static const char *const NAMES[] = {"Draining flat ground", "Draining a plain tilt", "Draining one huge hollow"};
    for (int shape = 0; shape < 3; shape++) {
        double seconds[2];
        for (int large = 0; large < 2; large++) {
            const int32_t side = large ? SIDE : SIDE / 4 + 1;
            for (int32_t z = 0; z < side; z++) {
                for (int32_t x = 0; x < side; x++) {
                    const double bowl = hypot(x - side / 2.0, z - side / 2.0);
                    heights[z * side + x] = (float)(shape == 0 ? 0 : shape == 1 ? 0.1 * z : bowl);
                }
            }
            draining job = {0};
            seconds[large] = time_draining(&job, heights, side);
            karst_drainage_release(&job.drainage, &job.host);
        }
        bench_growth(NAMES[shape], seconds[1] / 16 / seconds[0], 3, "1025^2", "%.2f s for 4097^2", seconds[1]);
    }
}

typedef struct asking {
    const karst_terrain *terrain;
    karst_vec2 *points;
    double sum;
} asking;

static void ask_heights(void *user) {
    asking *job = user;
    for (size_t i = 0; i < POINT_COUNT; i++) {
        job->sum += karst_height_at(job->terrain, job->points[i].x, job->points[i].z);
    }
}

static void ask_water(void *user) {
    asking *job = user;
    for (size_t i = 0; i < POINT_COUNT; i++) {
        karst_water water;
        karst_water_at(job->terrain, job->points[i].x, job->points[i].z, &water);
        job->sum += water.depth;
    }
}

static void race_heights(void) {
    static const char *const NAMES[] = {"A water query anywhere", "A water query in the sea", "A water query in a lake",
                                        "A water query in a river"};
    karst_water_desc water = karst_water_desc_default();
    water.basin_area = 20000;
    water.river_catchment = 50000;
    karst_terrain *terrain = make_hills(&water);
    karst_terrain_set_sea_level(terrain, 100);
    asking job = {.terrain = terrain, .points = bench_allocate(POINT_COUNT, sizeof(karst_vec2))};
    uint64_t seed = 1;
    for (karst_water_kind kind = KARST_WATER_NONE; kind <= KARST_WATER_RIVER; kind++) {
        for (size_t count = 0; count < POINT_COUNT;) {
            job.points[count] = (karst_vec2){bench_random(&seed, -2048, 2048), bench_random(&seed, -2048, 2048)};
            karst_water found;
            karst_water_at(terrain, job.points[count].x, job.points[count].z, &found);
            count += kind == KARST_WATER_NONE || found.kind == kind;
        }
        bench_entrant entrants[] = {{.run = ask_water, .user = &job}, {.run = ask_heights, .user = &job}};
        bench_race_on_thread(entrants, 2, 7);
        bench_growth(NAMES[kind], entrants[0].seconds / entrants[1].seconds, 2, "a height query",
                     "%.1f ns against %.1f ns", 1e9 * entrants[0].seconds / POINT_COUNT,
                     1e9 * entrants[1].seconds / POINT_COUNT);
    }
    free(job.points);
    karst_terrain_destroy(terrain);
}

int main(void) {
    race_heights();
    float *heights = bench_allocate((size_t)SIDE * SIDE, sizeof *heights);
    report_growth(heights);
    race_richdem(heights);
    free(heights);
    return 0;
}
