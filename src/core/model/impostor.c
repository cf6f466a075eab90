/** Impostors: pictures of a model from all around and above. They are small, so no GPU is needed to draw them. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/pixels.h"
#include "core/base/vec3.h"
#include "core/base/workers.h"
#include "core/model/prototype.h"

enum { VIEWS = KARST_IMPOSTOR_ROWS * KARST_IMPOSTOR_COLUMNS, LARGEST_VIEW = 128 };
#define PADDING 1.06

typedef struct impostor_job {
    const karst_prototype *prototype;
    const karst_host *host;
} impostor_job;

/** One picture of one shape. plant_impostor() in plant_cull.wgsl uses the same axes. */
typedef struct impostor_view {
    const karst_prototype *prototype;
    const karst_prototype_vertex *vertices;
    karst_vec3 right, up, toward;
    const float *span;
    int32_t side;
    uint8_t *colors;   /**< Its top left texel. */
    size_t to_normals; /**< Bytes from a texel to the same one in the next layer. */
    float depths[LARGEST_VIEW * LARGEST_VIEW];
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

/** The column or row of an image at a coordinate. `side` is a power of two. */
static size_t texel_along(double coordinate, uint32_t wrap, uint32_t side) {
    const double place = floor(coordinate * side);
    const size_t index = (size_t)(int64_t)(wrap == KARST_WRAP_CLAMP ? clamp_double(place, 0, side - 1) : place);
    return (wrap == KARST_WRAP_MIRROR && index & side ? ~index : index) & (side - 1);
}

#define BLEND(member) (shares.x * corners[0]->member + shares.y * corners[1]->member + shares.z * corners[2]->member)

/** Returns false where the image is cut away. */
static bool shade_texel(const impostor_view *self, const karst_prototype_vertex *const corners[3], karst_vec3 shares,
                        uint8_t *color) {
    const karst_image_array *images = &self->prototype->images;
    const size_t u = texel_along(BLEND(uv[0]), corners[0]->sampler & 3, images->width);
    const size_t v = texel_along(BLEND(uv[1]), corners[0]->sampler >> 2 & 3, images->width);
    const uint8_t *texel = image_layer(images, 0, corners[0]->layer) + 4 * (v * images->width + u);
    if (texel[3] < 128) {
        return false;
    }
    const karst_vec3 normal = {BLEND(normal[0]), BLEND(normal[1]), BLEND(normal[2])};
    const karst_vec3 axes[3] = {self->right, self->up, self->toward};
    for (int i = 0; i < 3; i++) {
        color[i] = unit_to_byte(texel[i] / 255.0 * BLEND(color[i]));
        color[self->to_normals + (size_t)i] = unit_to_byte(0.5 + 0.5 * vec3_dot(normal, axes[i]));
    }
    color[3] = 255;
    color[self->to_normals + 3] = unit_to_byte(BLEND(openness));
    return true;
}

static uint8_t *texel_at(const impostor_view *self, int32_t x, int32_t y) {
    return self->colors + 4 * ((size_t)y * self->prototype->impostors.width + (size_t)x);
}

static void draw_triangle(impostor_view *self, const uint32_t *indices) {
    const karst_prototype_vertex *vertices = self->vertices;
    const karst_prototype_vertex *const corners[3] = {vertices + indices[0], vertices + indices[1],
                                                      vertices + indices[2]};
    const karst_vec3 a = project(self, corners[0]);
    const karst_vec3 b = project(self, corners[1]);
    const karst_vec3 c = project(self, corners[2]);
    const double area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    if (fabs(area) < 1e-12) {
        return;
    }
    const double per_area = 1 / area;
    const karst_vec3 low = vec3_min(a, vec3_min(b, c));
    const karst_vec3 high = vec3_max(a, vec3_max(b, c));
    for (int32_t y = max_int((int32_t)(low.y + 0.5), 0); y + 0.5 <= high.y && y < self->side; y++) {
        for (int32_t x = max_int((int32_t)(low.x + 0.5), 0); x + 0.5 <= high.x && x < self->side; x++) {
            const double toward_b = ((x + 0.5 - a.x) * (c.y - a.y) - (c.x - a.x) * (y + 0.5 - a.y)) * per_area;
            const double toward_c = ((b.x - a.x) * (y + 0.5 - a.y) - (x + 0.5 - a.x) * (b.y - a.y)) * per_area;
            const karst_vec3 shares = {1 - toward_b - toward_c, toward_b, toward_c};
            const float depth = (float)vec3_dot(shares, (karst_vec3){a.z, b.z, c.z});
            float *nearest = &self->depths[y * self->side + x];
            if (shares.x >= 0 && shares.y >= 0 && shares.z >= 0 && depth > *nearest &&
                shade_texel(self, corners, shares, texel_at(self, x, y))) {
                *nearest = depth;
            }
        }
    }
}

/** Gives what was not drawn the mean of what was, since filtering mixes it into the outline. */
static void fill_background(impostor_view *self) {
    uint32_t sums[8] = {0};
    uint32_t count = 0;
    for (int filling = 0; filling < 2; filling++) {
        for (int32_t i = 0; i < self->side * self->side; i++) {
            uint8_t *color = texel_at(self, i % self->side, i / self->side);
            for (size_t channel = 0; channel < 8 && (color[3] == 0) == filling; channel++) {
                uint8_t *value = &color[channel / 4 * self->to_normals + channel % 4];
                if (!filling) {
                    sums[channel] += *value;
                } else if (channel != 3) {
                    *value = (uint8_t)sums[channel];
                }
            }
            count += !filling && color[3] != 0;
        }
        for (int channel = 0; channel < 8 && !filling && count > 0; channel++) {
            sums[channel] /= count;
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
        self->depths[i] = -INFINITY;
    }
    for (uint32_t i = 0; i < prototype->index_counts[0]; i += 3) {
        draw_triangle(self, prototype->indices + i);
    }
    fill_background(self);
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
