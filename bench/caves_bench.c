// The isosurface mesher against VTK, one dig against remeshing a whole cave system, and the memory of a tunnel.
#include "core/base/host.h"
#include "core/voxel/isosurface/isosurface.h"
#include "karst/karst.h"
#include "support/harness.h"
#include "support/workload.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define FIELD_PATH KARST_BINARY_DIR "/bench/isosurface.f32"

enum { SIDE = 256, TUNNELS = 24, TUNNEL_POINTS = 6, DIGS = 50 };

typedef struct isosurface_job {
    karst_host host;
    karst_voxels voxels;
    karst_cube_cases cases;
    karst_isosurface surface;
} isosurface_job;

static void drop_surface(void *user) {
    isosurface_job *job = user;
    karst_isosurface_release(&job->surface, &job->host);
}

static void extract(void *user) {
    isosurface_job *job = user;
    bench_require(
        KARST_PICK_KERNEL(&job->host, karst_isosurface_extract)(&job->voxels, &job->cases, &job->host, &job->surface),
        "out of memory");
}

static void race_vtk(void) {
    const size_t count = (size_t)SIDE * SIDE * SIDE;
    float *values = bench_allocate(count, sizeof *values);
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        const int column = i % SIDE, row = i / SIDE % SIDE, slice = i / (SIDE * SIDE);
        const double x = column - 127.5, y = row - 127.5, z = slice - 127.5;
        values[i] = (float)(sqrt(x * x + y * y + z * z) - 100 + 6 * sin(x / 7) * sin(y / 9 + 1) * sin(z / 8 + 2) +
                            sin(x / 2 + y / 3) * sin(z / 2.5));
    }
    FILE *file = fopen(FIELD_PATH, "wb");
    bench_require(file && fwrite(values, sizeof *values, count, file) == count && fclose(file) == 0,
                  "cannot write " FIELD_PATH);
    double peer[2];
    bench_run_python("caves_vtk.py", "vtk", FIELD_PATH, "256", peer, 2);
    remove(FIELD_PATH);
    isosurface_job job = {.voxels = {values, {SIDE, SIDE, SIDE}, 0}};
    MUST(karst_host_read(&job.host, bench_one_thread(), &error));
    karst_cube_cases_derive(&job.cases);
    bench_entrant ours = {extract, &job, drop_surface, 0};
    bench_race(&ours, 1, 7);
    const double triangles = (double)job.surface.triangle_count;
    bench_require(fabs(triangles / peer[1] - 1) < 0.001, "%.0f triangles, and VTK has %.0f", triangles, peer[1]);
    bench_ratio("isosurface", peer[0] / ours.seconds, 1, "VTK flying edges", "%.1f ms against %.1f, %.0f triangles",
                1e3 * ours.seconds, 1e3 * peer[0], triangles);
    drop_surface(&job);
    free(values);
}

static karst_brush_desc tunnel_through(const karst_path_point *points, uint32_t count) {
    karst_brush_desc brush = karst_brush_desc_default();
    brush.mode = KARST_BRUSH_CARVE;
    brush.points = points;
    brush.point_count = count;
    brush.inner_radius = 4;
    brush.noise.strength = 1;
    brush.noise.wavelength = 8;
    return brush;
}

/** Moving each tunnel a little, down and up by turns, makes all of them stale. */
static void remesh_system(void *user) {
    static double shift = 0.125;
    karst_terrain *terrain = user;
    shift = -shift;
    for (karst_brush_id id = 1; id <= TUNNELS; id++) {
        MUST(karst_terrain_move_brush(terrain, id, (karst_vec3){0, shift, 0}, &error));
    }
    MUST(karst_terrain_commit(terrain, &error));
}

/** Returns the mean seconds of a dig into a tunnel's wall, each at its best of three. */
static double time_digs(karst_terrain *terrain, karst_path_point points[TUNNELS][TUNNEL_POINTS]) {
    double total = 0;
    for (int i = 0; i < DIGS; i++) {
        karst_brush_desc ball = karst_brush_desc_default();
        ball.mode = KARST_BRUSH_CARVE;
        ball.inner_radius = 3;
        ball.position = points[i % TUNNELS][1 + i / TUNNELS].position;
        ball.position.y -= 4;
        double best = INFINITY;
        for (int round = 0; round < 3; round++) {
            karst_brush_id id;
            const double start = bench_now();
            MUST(karst_terrain_add_brush(terrain, &ball, &id, &error));
            MUST(karst_terrain_commit(terrain, &error));
            best = fmin(best, bench_now() - start);
            MUST(karst_terrain_remove_brush(terrain, id, &error));
            MUST(karst_terrain_commit(terrain, &error));
        }
        total += best;
    }
    return total / DIGS;
}

static void race_dig(void) {
    const karst_terrain_desc desc = bench_workload_desc(257);
    karst_terrain *terrain = bench_create(&desc);
    karst_path_point points[TUNNELS][TUNNEL_POINTS] = {0};
    uint64_t seed = 8;
    for (int i = 0; i < TUNNELS; i++) {
        for (int k = 0; k < TUNNEL_POINTS; k++) {
            const double along = -120 + 240.0 * k / (TUNNEL_POINTS - 1);
            const double across = -110 + 220.0 * i / (TUNNELS - 1) + bench_random(&seed, -15, 15);
            const karst_vec2 at = i % 2 ? (karst_vec2){along, across} : (karst_vec2){across, along};
            points[i][k].position =
                (karst_vec3){at.x, karst_height_at(terrain, at.x, at.z) - bench_random(&seed, 0, 50), at.z};
        }
        const karst_brush_desc brush = tunnel_through(points[i], TUNNEL_POINTS);
        MUST(karst_terrain_add_brush(terrain, &brush, NULL, &error));
    }
    bench_entrant whole = {remesh_system, terrain, NULL, 0};
    bench_race(&whole, 1, 4);
    const double dig = time_digs(terrain, points);
    bench_figure("dig", 1e3 * dig, "ms", 1e3 * whole.seconds / 50, "remeshing all %llu triangles takes %.0f ms",
                 (unsigned long long)karst_terrain_get_info(terrain)->cave_triangle_count, 1e3 * whole.seconds);
    karst_terrain_destroy(terrain);
}

static void report_tunnel(const char *course, karst_vec3 end) {
    const karst_terrain_desc desc = bench_workload_desc(1025);
    karst_terrain *terrain = bench_create(&desc);
    const size_t before = karst_terrain_memory(terrain);
    const karst_path_point points[2] = {{.position = {-end.x, -200 - end.y, -end.z}},
                                        {.position = {end.x, -200 + end.y, end.z}}};
    const karst_brush_desc brush = tunnel_through(points, 2);
    MUST(karst_terrain_add_brush(terrain, &brush, NULL, &error));
    MUST(karst_terrain_commit(terrain, &error));
    printf("  tunnel of radius 4 m, %-22s %5.2f MB\n", course, (double)(karst_terrain_memory(terrain) - before) / 1e6);
    karst_terrain_destroy(terrain);
}

int main(void) {
    race_vtk();
    race_dig();
    report_tunnel("500 m along an axis:", (karst_vec3){250, 0, 0});
    report_tunnel("1 km along an axis:", (karst_vec3){500, 0, 0});
    report_tunnel("1 km on a diagonal:", (karst_vec3){339, 142, 339});
    return 0;
}
