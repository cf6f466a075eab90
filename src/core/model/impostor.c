/** Impostors: pictures of a model from all around and above. They are small, so no GPU is needed to draw them. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/pixels.h"
#include "core/base/vec3.h"
#include "core/base/workers.h"
#include "core/model/prototype.h"

#include <string.h>

enum { VIEWS = KARST_IMPOSTOR_ROWS * KARST_IMPOSTOR_COLUMNS, LARGEST_VIEW = 128 };
#define PADDING 1.06

typedef struct impostor_job {
    const karst_prototype *prototype;
    const karst_host *host;
} impostor_job;

/** What shows in a texel. Leaves lie many deep, so only the nearest is shaded, once all are drawn. */
typedef struct fragment {
    float depth;
    float shares[2];          /**< Of its triangle's second and third corner. */
    const uint32_t *triangle; /**< NULL where nothing shows. */
    const uint8_t *texel;
} fragment;

/** One picture of one shape. plant_impostor() in plant_cull.wgsl uses the same axes. */
typedef struct impostor_view {
    const karst_prototype *prototype;
    const karst_prototype_vertex *vertices;
    karst_vec3 right, up, toward;
    const float *span;
    int32_t side;
    uint8_t *colors;   /**< Its top left texel. */
    size_t to_normals; /**< Bytes from a texel to the same one in the next layer. */
    fragment nearest[LARGEST_VIEW * LARGEST_VIEW];
} impostor_view;

static double row_elevation(uint32_t row) {
    return 90.0 * row / (KARST_IMPOSTOR_ROWS - 1);
}

static void measure(karst_prototype *prototype) {
    karst_prototype_bounds *bounds = &prototype->bounds;
    const uint32_t vertex_count = prototype->shape_count * prototype->vertex_count;
    karst_range heights = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < vertex_count; i++) {
        const karst_prototype_vertex *vertex = &prototype->vertices[i];
        heights =
            (karst_range){min_double(heights.low, vertex->position[1]), max_double(heights.high, vertex->position[1])};
        bounds->translucency = max_float(bounds->translucency, vertex->translucency);
    }
    bounds->middle = (float)mix(heights.low, heights.high, 0.5);
    bounds->radius = bounds->half_width = 1e-3F;
    for (uint32_t row = 0; row < KARST_IMPOSTOR_ROWS; row++) {
        const double sine = karst_sin_degrees(row_elevation(row));
        const double cosine = karst_cos_degrees(row_elevation(row));
        float *span = bounds->spans[row];
        span[0] = -1e-3F;
        span[1] = 1e-3F;
        for (uint32_t i = 0; i < vertex_count; i++) {
            const karst_vec3 at =
                vec3_subtract(load_vec3(prototype->vertices[i].position), (karst_vec3){0, bounds->middle, 0});
            const double out = sqrt(at.x * at.x + at.z * at.z);
            span[0] = min_float(span[0], (float)(PADDING * (at.y * cosine - out * sine)));
            span[1] = max_float(span[1], (float)(PADDING * (at.y * cosine + out * sine)));
            bounds->half_width = max_float(bounds->half_width, (float)(PADDING * out));
            bounds->radius = max_float(bounds->radius, (float)(PADDING * vec3_length(at)));
        }
    }
}

/** Texels right and down, and metres toward the eye. */
static karst_vec3 project(const impostor_view *self, const karst_prototype_vertex *vertex) {
    const karst_prototype_bounds *bounds = &self->prototype->bounds;
    const karst_vec3 at = vec3_subtract(load_vec3(vertex->position), (karst_vec3){0, bounds->middle, 0});
    return (karst_vec3){(0.5 + 0.5 * vec3_dot(at, self->right) / bounds->half_width) * self->side,
                        (self->span[1] - vec3_dot(at, self->up)) / (self->span[1] - self->span[0]) * self->side,
                        vec3_dot(at, self->toward)};
}

/** The column or row of an image at a place, in texels. `side` is a power of two. */
static size_t texel_along(double place, uint32_t wrap, uint32_t side) {
    // Truncating a positive number is much quicker than floor(). The offset is an even number of repeats.
    const double held = wrap == KARST_WRAP_CLAMP ? clamp_double(place, 0, side - 1) : place;
    const size_t index = (size_t)(int64_t)(held + 4294967296.0);
    return (wrap == KARST_WRAP_MIRROR && index & side ? ~index : index) & (side - 1);
}

/** Narrows a range of columns to where `start + rise * column` is not negative. */
static void clip_columns(karst_range *columns, double start, double rise) {
    if (rise > 0) {
        columns->low = max_double(columns->low, -start / rise);
    } else if (rise < 0) {
        columns->high = min_double(columns->high, -start / rise);
    } else if (start < 0) {
        columns->high = -1;
    }
}

static void draw_triangle(impostor_view *self, const uint32_t *indices) {
    const karst_prototype_vertex *const corners[3] = {self->vertices + indices[0], self->vertices + indices[1],
                                                      self->vertices + indices[2]};
    const karst_vec3 a = project(self, corners[0]);
    const karst_vec3 b = vec3_subtract(project(self, corners[1]), a);
    const karst_vec3 c = vec3_subtract(project(self, corners[2]), a);
    const double area = b.x * c.y - c.x * b.y;
    if (fabs(area) < 1e-12) {
        return;
    }
    const uint32_t side = self->prototype->images.width;
    const uint32_t sampler = corners[0]->sampler;
    const uint8_t *image = image_layer(&self->prototype->images, 0, corners[0]->layer);
    karst_vec3 uvs[2];
    for (int i = 0; i < 2; i++) {
        const double first = corners[0]->uv[i];
        uvs[i] = vec3_scale((karst_vec3){first, corners[1]->uv[i] - first, corners[2]->uv[i] - first}, side);
    }
    const double rises[2] = {c.y / area, -b.y / area};
    const double bottom = min_double(a.y + max_double(max_double(b.y, c.y), 0), self->side);
    for (int32_t y = max_int((int32_t)(a.y + min_double(min_double(b.y, c.y), 0) + 0.5), 0); y + 0.5 <= bottom; y++) {
        const double down = (y + 0.5 - a.y) / area;
        const double starts[2] = {(0.5 - a.x) * rises[0] - c.x * down, (0.5 - a.x) * rises[1] + b.x * down};
        karst_range columns = {0, self->side - 1};
        clip_columns(&columns, starts[0], rises[0]);
        clip_columns(&columns, starts[1], rises[1]);
        clip_columns(&columns, 1 - starts[0] - starts[1], -rises[0] - rises[1]);
        for (int32_t x = (int32_t)(min_double(columns.low, self->side) + 0.99999); x <= columns.high; x++) {
            const karst_vec3 shares = {1, starts[0] + x * rises[0], starts[1] + x * rises[1]};
            const float depth = (float)(a.z + shares.y * b.z + shares.z * c.z);
            fragment *nearest = &self->nearest[y * self->side + x];
            if (depth <= nearest->depth) {
                continue;
            }
            const uint8_t *texel = image + 4 * (texel_along(vec3_dot(shares, uvs[1]), sampler >> 2 & 3, side) * side +
                                                texel_along(vec3_dot(shares, uvs[0]), sampler & 3, side));
            if (texel[3] >= 128) {
                *nearest = (fragment){depth, {(float)shares.y, (float)shares.z}, indices, texel};
            }
        }
    }
}

#define BLEND(member) (shares.x * corners[0]->member + shares.y * corners[1]->member + shares.z * corners[2]->member)

/** Gives four bytes for each of the two layers. */
static void shade(const impostor_view *self, const fragment *shown, uint8_t *bytes) {
    const karst_prototype_vertex *const corners[3] = {
        self->vertices + shown->triangle[0], self->vertices + shown->triangle[1], self->vertices + shown->triangle[2]};
    const karst_vec3 shares = {1 - shown->shares[0] - shown->shares[1], shown->shares[0], shown->shares[1]};
    const karst_vec3 normal = {BLEND(normal[0]), BLEND(normal[1]), BLEND(normal[2])};
    const karst_vec3 axes[3] = {self->right, self->up, self->toward};
    for (int i = 0; i < 3; i++) {
        bytes[i] = unit_to_byte(shown->texel[i] * (1.0 / 255) * BLEND(color[i]));
        bytes[4 + i] = unit_to_byte(0.5 + 0.5 * vec3_dot(normal, axes[i]));
    }
    bytes[3] = 255;
    bytes[7] = unit_to_byte(BLEND(openness));
}

static uint8_t *texel_at(const impostor_view *self, int32_t x, int32_t y) {
    return self->colors + 4 * ((size_t)y * self->prototype->impostors.width + (size_t)x);
}

/** Shades what was drawn. The rest then gets the mean of that, since filtering mixes it into the outline. */
static void write_texels(const impostor_view *self) {
    uint32_t sums[8] = {0};
    uint32_t count = 0;
    uint8_t bytes[8];
    for (int is_background = 0; is_background < 2; is_background++) {
        const fragment *shown = self->nearest;
        for (int32_t y = 0; y < self->side; y++) {
            for (int32_t x = 0; x < self->side; x++, shown++) {
                if ((shown->triangle == NULL) != is_background) {
                    continue;
                }
                if (shown->triangle) {
                    shade(self, shown, bytes);
                    count++;
                    for (int i = 0; i < 8; i++) {
                        sums[i] += bytes[i];
                    }
                }
                memcpy(texel_at(self, x, y), bytes, 4);
                memcpy(texel_at(self, x, y) + self->to_normals, bytes + 4, 4);
            }
        }
        for (int i = 0; i < 8; i++) {
            bytes[i] = (uint8_t)(count > 0 && i != 3 ? sums[i] / count : 0);
        }
    }
}

static bool draw_view(void *user, uint32_t index) {
    const impostor_job *job = user;
    const karst_prototype *prototype = job->prototype;
    impostor_view *self = karst_allocate(job->host, 1, sizeof *self);
    if (!self) {
        return false;
    }
    const uint32_t shape = index / VIEWS;
    const uint32_t row = index % VIEWS / KARST_IMPOSTOR_COLUMNS;
    const uint32_t column = index % KARST_IMPOSTOR_COLUMNS;
    const double bearing = 360.0 * column / KARST_IMPOSTOR_COLUMNS;
    const karst_vec3 level = {karst_sin_degrees(bearing), 0, karst_cos_degrees(bearing)};
    self->prototype = prototype;
    self->vertices = prototype->vertices + (size_t)shape * prototype->vertex_count;
    self->right = (karst_vec3){level.z, 0, -level.x};
    self->toward = vec3_along((karst_vec3){0, karst_sin_degrees(row_elevation(row)), 0}, level,
                              karst_cos_degrees(row_elevation(row)));
    self->up = vec3_cross(self->toward, self->right);
    self->span = prototype->bounds.spans[row];
    self->side = (int32_t)(prototype->impostors.width / KARST_IMPOSTOR_COLUMNS);
    self->colors = image_layer(&prototype->impostors, 0, 2 * shape);
    self->colors = texel_at(self, (int32_t)column * self->side, (int32_t)row * self->side);
    self->to_normals = image_layer_bytes(&prototype->impostors, 0);
    for (int i = 0; i < self->side * self->side; i++) {
        self->nearest[i] = (fragment){.depth = -INFINITY};
    }
    for (uint32_t i = 0; i < prototype->index_counts[0]; i += 3) {
        draw_triangle(self, prototype->indices + i);
    }
    write_texels(self);
    karst_release(job->host, self);
    return true;
}

static bool filter_shape(void *user, uint32_t shape) {
    const impostor_job *job = user;
    karst_filter_cutout(&job->prototype->impostors, 2 * shape, true);
    return true;
}

karst_status karst_draw_impostors(karst_prototype *prototype, karst_arena *arena, karst_error *error) {
    measure(prototype);
    // The last mip level has two texels a view, and the first about as many as an impostor has pixels at its largest.
    uint32_t side = 2;
    uint32_t level_count = 1;
    for (; side < LARGEST_VIEW && side < 2 * prototype->lod_pixels[KARST_MESH_LEVELS - 1]; level_count++) {
        side *= 2;
    }
    prototype->impostors = (karst_image_array){.width = KARST_IMPOSTOR_COLUMNS * side,
                                               .height = KARST_IMPOSTOR_ROWS * side,
                                               .layer_count = 2 * prototype->shape_count,
                                               .level_count = level_count};
    if (!karst_image_array_allocate(&prototype->impostors, arena)) {
        return KARST_FAIL_MEMORY(error);
    }
    impostor_job job = {prototype, arena->host};
    karst_workers workers = {.host = arena->host};
    karst_status status = karst_workers_run(&workers, NULL, draw_view, &job, VIEWS * prototype->shape_count, error);
    if (status == KARST_OK) {
        status = karst_workers_run(&workers, NULL, filter_shape, &job, prototype->shape_count, error);
    }
    karst_workers_stop(&workers);
    return status;
}
