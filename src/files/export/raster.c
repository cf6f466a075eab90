#include "files/export/raster.h"

#include "core/base/host.h"
#include "core/base/pixels.h"
#include "core/base/vec3.h"
#include "karst/caves.h"
#include "karst/maps.h"
#include "karst/query.h"

export_grid karst_requested_grid(const karst_export_job *job, int32_t width, int32_t height, bool on_samples) {
    const karst_export_desc *desc = &job->desc;
    export_grid grid = desc->pixels_x == 0 ? whole_grid(job, (uint32_t)width, (uint32_t)height, on_samples)
                                           : whole_grid(job, desc->pixels_x, desc->pixels_z, on_samples);
    grid.south_first = desc->south_row_first;
    return grid;
}

static double place_along(int32_t start, int32_t cells, uint32_t pixel, uint32_t pixels, bool on_samples) {
    return start + (on_samples ? (double)pixel * cells / (pixels - 1) : (pixel + 0.5) * cells / pixels);
}

karst_vec2 karst_grid_place(const export_grid *grid, uint32_t column, uint32_t row) {
    const uint32_t from_south = grid->south_first ? row : grid->height - 1 - row;
    return (karst_vec2){place_along(grid->cells.x, grid->cells.width, column, grid->width, grid->on_samples),
                        place_along(grid->cells.z, grid->cells.depth, from_south, grid->height, grid->on_samples)};
}

typedef struct painting {
    const karst_export_job *job;
    const export_grid *grid;
    export_painter painter;
    uint8_t *pixels;
    size_t pixel_size;
} painting;

static bool paint_row(void *argument, uint32_t row) {
    const painting *p = argument;
    uint8_t *pixel = p->pixels + (size_t)row * p->grid->width * p->pixel_size;
    for (uint32_t column = 0; column < p->grid->width; column++, pixel += p->pixel_size) {
        p->painter.paint(p->job, p->painter.context, karst_grid_place(p->grid, column, row), pixel);
    }
    return true;
}

karst_status karst_export_paint(karst_export_job *job, const export_grid *grid, export_painter painter,
                                karst_image *image) {
    *image = (karst_image){1, 1, painter.channels, painter.type, NULL};
    painting p = {job, grid, painter, NULL, karst_image_byte_count(image)};
    p.pixels = karst_allocate(&job->host, (size_t)grid->width * grid->height, p.pixel_size);
    if (p.pixels == NULL) {
        return KARST_FAIL_MEMORY(job->error);
    }
    *image = (karst_image){grid->width, grid->height, painter.channels, painter.type, p.pixels};
    return karst_workers_run(&job->workers, "painting", paint_row, &p, grid->height, job->error);
}

karst_status karst_export_painted_png(karst_export_job *job, const char *path, const export_grid *grid,
                                      export_painter painter) {
    karst_image image;
    karst_status status = karst_export_paint(job, grid, painter, &image);
    status = status == KARST_OK ? karst_export_png(job, path, &image) : status;
    karst_image_release(&image, &job->host);
    return status;
}

/** Whether local space is world space, which spares each query the way there and back. */
static inline bool is_unmoved(const karst_transform *transform) {
    const karst_vec3 at = transform->position, scale = transform->scale;
    return transform->yaw == 0 && at.x == 0 && at.y == 0 && at.z == 0 && scale.x == 1 && scale.y == 1 && scale.z == 1;
}

static inline karst_vec2 to_world(const karst_export_job *job, karst_vec2 place) {
    const karst_terrain_info *info = job->info;
    const karst_vec2 local = {place.x * info->spacing_x - info->width / 2, place.z * info->spacing_z - info->depth / 2};
    if (is_unmoved(&info->transform)) {
        return local;
    }
    const karst_vec3 world = karst_point_to_world(job->terrain, (karst_vec3){local.x, 0, local.z});
    return (karst_vec2){world.x, world.z};
}

double karst_place_height(const karst_export_job *job, karst_vec2 place) {
    return karst_point_to_local(job->terrain, karst_sample_to_world(job->terrain, place.x, place.z)).y;
}

/** Whether the queries from above would answer for an arch or a volume, where the ground under it is wanted. */
static bool is_overhung(const karst_export_job *job, karst_vec2 place) {
    if (!job->paints_ground_mesh || job->info->cave_triangle_count == 0) {
        return false;
    }
    const karst_vec3 ground = karst_sample_to_world(job->terrain, place.x, place.z);
    return karst_height_at(job->terrain, ground.x, ground.z) - ground.y >
           0.1 * job->info->spacing_x * job->info->transform.scale.y;
}

static karst_vec3 heightfield_normal(const karst_export_job *job, karst_vec2 place) {
    const karst_region cell = {(int32_t)place.x, (int32_t)place.z, 2, 2};
    const double east = place.x - cell.x;
    const double north = place.z - cell.z;
    float corners[4][3];
    karst_read_normals(job->terrain, cell, 1, (float *)corners);
    karst_vec3 sum = {0, 0, 0};
    for (int i = 0; i < 4; i++) {
        sum = vec3_along(sum, load_vec3(corners[i]), (i % 2 == 0 ? 1 - east : east) * (i / 2 == 0 ? 1 - north : north));
    }
    return vec3_normalize(sum);
}

karst_vec3 karst_place_normal(const karst_export_job *job, karst_vec2 place) {
    if (is_overhung(job, place)) {
        return heightfield_normal(job, place);
    }
    const karst_transform *transform = &job->info->transform;
    const karst_vec2 world = to_world(job, place);
    const karst_vec3 normal = karst_normal_at(job->terrain, world.x, world.z);
    if (is_unmoved(transform)) {
        return normal;
    }
    // Going back to local space divides a direction by the scale, where a normal must be multiplied.
    const karst_vec3 n = karst_point_to_local(job->terrain, vec3_add(transform->position, normal));
    const karst_vec3 s = transform->scale;
    return vec3_normalize((karst_vec3){n.x * s.x * s.x, n.y * s.y * s.y, n.z * s.z * s.z});
}

bool karst_place_is_hole(const karst_export_job *job, karst_vec2 place) {
    const karst_vec2 world = to_world(job, place);
    return karst_hole_at(job->terrain, world.x, world.z);
}

void karst_place_weights(const karst_export_job *job, karst_vec2 place, float *weights) {
    if (is_overhung(job, place)) {
        karst_surface_weights_at(job->terrain, karst_sample_to_world(job->terrain, place.x, place.z), weights);
        return;
    }
    const karst_vec2 world = to_world(job, place);
    karst_weights_at(job->terrain, world.x, world.z, weights);
}

void karst_place_shares(const karst_export_job *job, karst_vec2 place, float *shares) {
    karst_place_weights(job, place, shares);
    float total = 0;
    for (uint32_t layer = 0; layer < job->info->layer_count; layer++) {
        total += shares[layer];
    }
    for (uint32_t layer = 0; layer < job->info->layer_count; layer++) {
        shares[layer] = total > 0 ? shares[layer] / total : (float)(layer == job->info->fallback_layer);
    }
}
