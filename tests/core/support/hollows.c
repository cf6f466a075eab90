#include "core/support/hollows.h"

#include "core/base/vec3.h"

static karst_vec3 near_surface(uint64_t *seed, const ground *land) {
    const double x = random_between(seed, -2, land->samples_x + 1);
    const double z = random_between(seed, -2, land->samples_z + 1);
    return (karst_vec3){(x - (land->samples_x - 1) / 2.0) * land->spacing_x,
                        ground_height(land, KARST_SURFACE_TRIANGLES, x, z) +
                            random_between(seed, -9, 5) * land->spacing_x,
                        (z - (land->samples_z - 1) / 2.0) * land->spacing_z};
}

karst_brush_desc random_3d_brush(uint64_t *seed, const ground *land, karst_path_point points[RANDOM_PATH_POINTS]) {
    static const karst_brush_mode MODES[] = {KARST_BRUSH_CARVE, KARST_BRUSH_CARVE, KARST_BRUSH_CARVE,
                                             KARST_BRUSH_FILL,  KARST_BRUSH_FILL,  KARST_BRUSH_PAINT3D};
    const double unit = fmax(land->spacing_x, land->spacing_z);
    karst_brush_desc brush = karst_brush_desc_default();
    brush.mode = MODES[random_int(seed, 0, COUNT(MODES) - 1)];
    brush.inner_radius = random_between(seed, 0.3, 4) * unit;
    brush.outer_radius = random_between(seed, 0, 2) * unit;
    brush.priority = random_int(seed, -1, 1);
    brush.blend = random_int(seed, 0, 1) * random_between(seed, 0, 3) * unit;
    brush.paint.strength = brush.mode == KARST_BRUSH_PAINT3D || random_int(seed, 0, 3) == 0 ? 0.8 : 0;
    if (random_int(seed, 0, 1)) {
        brush.half_size = (karst_vec2){random_between(seed, 0, 5) * unit, random_between(seed, 0, 3) * unit};
        brush.half_height = random_between(seed, 0, 3) * unit;
        brush.top_half_width = random_between(seed, -2, 3) * unit;
        brush.rotation = random_between(seed, 0, 360);
    }
    if (random_int(seed, 0, 1)) {
        // Down to a wavelength of one voxel, which makes every case of the mesher.
        brush.noise = (karst_brush_noise){.type = (karst_brush_pattern)random_int(seed, 0, 3),
                                          .seed = random_bits(seed),
                                          .octaves = (uint32_t)random_int(seed, 1, 3),
                                          .strength = random_between(seed, 0, 2.5) * unit,
                                          .wavelength = random_between(seed, 1, 6) * unit,
                                          .warp = random_int(seed, 0, 1)};
    }
    if (random_int(seed, 0, 2) == 0) {
        brush.point_count = (uint32_t)random_int(seed, 2, 4);
        brush.points = points;
        brush.closed = random_int(seed, 0, 4) == 0;
        for (uint32_t i = 0; i < brush.point_count; i++) {
            points[i] = (karst_path_point){near_surface(seed, land), random_int(seed, 0, 2) * 3 * unit,
                                           random_between(seed, -30, 30)};
        }
    } else {
        brush.position = near_surface(seed, land);
        brush.tilt = (karst_vec2){random_between(seed, -60, 60), random_between(seed, -60, 60)};
    }
    return brush;
}

ground random_caves(uint64_t *seed) {
    const ground_shape shape = (ground_shape)random_int(seed, 0, GROUND_SHAPES - 1);
    const int samples_x = random_int(seed, 30, 60);
    ground land = ground_make(seed, shape, samples_x, random_int(seed, 17, 50));
    ground_vary(&land, seed);
    land.surface = KARST_SURFACE_TRIANGLES;
    land.spacing_z = land.spacing_x * (random_int(seed, 0, 1) ? 1 : random_between(seed, 0.6, 1.6));
    ground_build(&land, NULL);
    for (int count = random_int(seed, 1, 5); count > 0; count--) {
        karst_path_point points[RANDOM_PATH_POINTS];
        const karst_brush_desc brush = random_3d_brush(seed, &land, points);
        must(karst_terrain_add_brush(land.terrain, &brush, NULL, &error));
    }
    must(karst_terrain_commit(land.terrain, &error));
    return land;
}

karst_brush_id apply_brush(karst_terrain *terrain, karst_brush_desc brush) {
    karst_brush_id id = 0;
    must(karst_terrain_add_brush(terrain, &brush, &id, &error));
    must(karst_terrain_commit(terrain, &error));
    return id;
}

karst_brush_desc ball_at(karst_brush_mode mode, double x, double y, double z, double radius) {
    karst_brush_desc brush = brush_at(mode, x, y, z);
    brush.inner_radius = radius;
    return brush;
}

static karst_vec3 position_of(const karst_mesh *mesh, const float *p) {
    return vec3_add(mesh->origin, (karst_vec3){p[0], p[1], p[2]});
}

karst_vec3 mesh_corner(const karst_mesh *mesh, size_t triangle, int corner) {
    return position_of(mesh, mesh->positions + 3 * (size_t)mesh->indices[3 * triangle + corner]);
}

typedef struct edge {
    float ends[2][3];
} edge;

static int compare_edges(const void *first, const void *second) {
    const edge *a = first;
    const edge *b = second;
    for (int i = 0; i < 6; i++) {
        if (a->ends[i / 3][i % 3] != b->ends[i / 3][i % 3]) {
            return a->ends[i / 3][i % 3] < b->ends[i / 3][i % 3] ? -1 : 1;
        }
    }
    return 0;
}

size_t find_open_edges(const karst_mesh *mesh, void (*open)(const void *user, karst_vec3 middle), const void *user) {
    const size_t count = 3 * (size_t)mesh->triangle_count;
    edge *edges = malloc((count + 1) * sizeof *edges);
    require(edges, "out of memory");
    for (size_t i = 0; i < count; i++) {
        memcpy(edges[i].ends[0], mesh->positions + 3 * (size_t)mesh->indices[i], sizeof edges->ends[0]);
        memcpy(edges[i].ends[1], mesh->positions + 3 * (size_t)mesh->indices[i - i % 3 + (i + 1) % 3],
               sizeof edges->ends[1]);
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    size_t open_count = 0;
    for (size_t i = 0; i < count; i++) {
        const karst_vec3 middle =
            vec3_scale(vec3_add(position_of(mesh, edges[i].ends[0]), position_of(mesh, edges[i].ends[1])), 0.5);
        require(i == 0 || compare_edges(&edges[i - 1], &edges[i]) != 0, "two triangles overlap at (%g, %g, %g)",
                middle.x, middle.y, middle.z);
        edge back;
        memcpy(back.ends[0], edges[i].ends[1], sizeof back.ends[0]);
        memcpy(back.ends[1], edges[i].ends[0], sizeof back.ends[1]);
        if (!bsearch(&back, edges, count, sizeof *edges, compare_edges)) {
            open_count++;
            if (open) {
                open(user, middle);
            }
        }
    }
    free(edges);
    return open_count;
}

mesh_hit cast_at_mesh(const karst_mesh *mesh, karst_vec3 origin, karst_vec3 direction) {
    mesh_hit nearest = {INFINITY, false, 0};
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        karst_vec3 c[3];
        for (int k = 0; k < 3; k++) {
            c[k] = vec3_subtract(mesh_corner(mesh, i, k), origin);
        }
        // The volumes between the ray and each edge all have one sign when it passes within them.
        const double a = vec3_dot(direction, vec3_cross(c[1], c[2]));
        const double b = vec3_dot(direction, vec3_cross(c[2], c[0]));
        const double d = vec3_dot(direction, vec3_cross(c[0], c[1]));
        const double sum = a + b + d;
        if (sum != 0 && a * sum >= 0 && b * sum >= 0 && d * sum >= 0) {
            const double t = vec3_dot(c[0], vec3_cross(c[1], c[2])) / sum;
            if (t >= 0 && t < nearest.t) {
                nearest = (mesh_hit){t, sum > 0, fmin(fmin(a / sum, b / sum), d / sum)};
            }
        }
    }
    return nearest;
}
