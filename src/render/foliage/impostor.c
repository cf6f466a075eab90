/** Pictures of a model from all around and above. They are small, and drawn here so that no call waits for the GPU. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/vec3.h"
#include "core/base/workers.h"
#include "render/foliage/figure.h"

enum {
    ATLAS_WIDTH = IMPOSTOR_COLUMNS * IMPOSTOR_SIDE,
    ATLAS_HEIGHT = IMPOSTOR_ROWS * IMPOSTOR_SIDE,
    ATLAS_BYTES = 4 * ATLAS_WIDTH * ATLAS_HEIGHT,
    ATLAS_LEVELS = 7 /**< Down to two texels a view. */
};
#define PADDING 1.06

typedef struct bakery {
    const figure_draft *draft;
    const figure_shape *shape;
    const karst_host *host;
    uint8_t *atlas;
} bakery;

/** One picture. plant_impostor() in plant_cull.wgsl uses the same axes. */
typedef struct portrait {
    const bakery *job;
    karst_vec3 right, up, toward;
    const float *span;
    uint8_t *colors;
    float depths[IMPOSTOR_SIDE * IMPOSTOR_SIDE];
} portrait;

static karst_vec3 load_vec3(const float *floats) {
    return (karst_vec3){floats[0], floats[1], floats[2]};
}

static double row_elevation(uint32_t row) {
    return 90.0 * row / (IMPOSTOR_ROWS - 1);
}

static void measure(figure_shape *shape, const figure_draft *draft) {
    karst_range heights = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < draft->vertex_count; i++) {
        const figure_vertex *vertex = &draft->vertices[i];
        heights =
            (karst_range){min_double(heights.low, vertex->position[1]), max_double(heights.high, vertex->position[1])};
        shape->translucency = max_float(shape->translucency, vertex->translucency);
    }
    shape->middle = (float)mix(heights.low, heights.high, 0.5);
    shape->radius = shape->half_width = 1e-3F;
    for (uint32_t row = 0; row < IMPOSTOR_ROWS; row++) {
        const double sine = karst_sin_degrees(row_elevation(row));
        const double cosine = karst_cos_degrees(row_elevation(row));
        float *span = shape->spans[row];
        span[0] = -1e-3F;
        span[1] = 1e-3F;
        for (uint32_t i = 0; i < draft->vertex_count; i++) {
            const karst_vec3 at =
                vec3_subtract(load_vec3(draft->vertices[i].position), (karst_vec3){0, shape->middle, 0});
            const double out = sqrt(at.x * at.x + at.z * at.z);
            span[0] = min_float(span[0], (float)(PADDING * (at.y * cosine - out * sine)));
            span[1] = max_float(span[1], (float)(PADDING * (at.y * cosine + out * sine)));
            shape->half_width = max_float(shape->half_width, (float)(PADDING * out));
            shape->radius = max_float(shape->radius, (float)(PADDING * vec3_length(at)));
        }
    }
}

/** Texels right and down, and metres toward the eye. */
static karst_vec3 project(const portrait *self, const figure_vertex *vertex) {
    const figure_shape *shape = self->job->shape;
    const karst_vec3 at = vec3_subtract(load_vec3(vertex->position), (karst_vec3){0, shape->middle, 0});
    return (karst_vec3){(0.5 + 0.5 * vec3_dot(at, self->right) / shape->half_width) * IMPOSTOR_SIDE,
                        (self->span[1] - vec3_dot(at, self->up)) / (self->span[1] - self->span[0]) * IMPOSTOR_SIDE,
                        vec3_dot(at, self->toward)};
}

static uint8_t to_byte(double share) {
    return (uint8_t)(255 * clamp_double(share, 0, 1) + 0.5);
}

/** The column or row of an image at a coordinate. `side` is a power of two. */
static size_t texel_along(double coordinate, uint32_t wrap, uint32_t side) {
    const double place = floor(coordinate * side);
    const size_t index = (size_t)(int64_t)(wrap == KARST_WRAP_CLAMP ? clamp_double(place, 0, side - 1) : place);
    return (wrap == KARST_WRAP_MIRROR && index & side ? ~index : index) & (side - 1);
}

#define BLEND(member) (shares.x * corners[0]->member + shares.y * corners[1]->member + shares.z * corners[2]->member)

/** Returns false where the image is cut away. */
static bool shade_texel(const portrait *self, const figure_vertex *const corners[3], karst_vec3 shares,
                        uint8_t *color) {
    const figure_draft *draft = self->job->draft;
    const size_t u = texel_along(BLEND(uv[0]), corners[0]->sampler & 3, draft->side);
    const size_t v = texel_along(BLEND(uv[1]), corners[0]->sampler >> 2 & 3, draft->side);
    const uint8_t *texel = draft->texels + 4 * (((size_t)corners[0]->layer * draft->side + v) * draft->side + u);
    if (texel[3] < 128) {
        return false;
    }
    const karst_vec3 normal = {BLEND(normal[0]), BLEND(normal[1]), BLEND(normal[2])};
    const karst_vec3 axes[3] = {self->right, self->up, self->toward};
    for (int i = 0; i < 3; i++) {
        color[i] = to_byte(texel[i] / 255.0 * BLEND(color[i]));
        color[ATLAS_BYTES + i] = to_byte(0.5 + 0.5 * vec3_dot(normal, axes[i]));
    }
    color[3] = 255;
    color[ATLAS_BYTES + 3] = to_byte(BLEND(openness));
    return true;
}

static void draw_triangle(portrait *self, const uint32_t *indices) {
    const figure_vertex *vertices = self->job->draft->vertices;
    const figure_vertex *const corners[3] = {vertices + indices[0], vertices + indices[1], vertices + indices[2]};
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
    for (int32_t y = max_int((int32_t)(low.y + 0.5), 0); y + 0.5 <= high.y && y < IMPOSTOR_SIDE; y++) {
        for (int32_t x = max_int((int32_t)(low.x + 0.5), 0); x + 0.5 <= high.x && x < IMPOSTOR_SIDE; x++) {
            const double toward_b = ((x + 0.5 - a.x) * (c.y - a.y) - (c.x - a.x) * (y + 0.5 - a.y)) * per_area;
            const double toward_c = ((b.x - a.x) * (y + 0.5 - a.y) - (x + 0.5 - a.x) * (b.y - a.y)) * per_area;
            const karst_vec3 shares = {1 - toward_b - toward_c, toward_b, toward_c};
            const float depth = (float)vec3_dot(shares, (karst_vec3){a.z, b.z, c.z});
            float *nearest = &self->depths[y * IMPOSTOR_SIDE + x];
            if (shares.x >= 0 && shares.y >= 0 && shares.z >= 0 && depth > *nearest &&
                shade_texel(self, corners, shares, self->colors + 4 * (ptrdiff_t)(y * ATLAS_WIDTH + x))) {
                *nearest = depth;
            }
        }
    }
}

/** Gives what was not drawn the mean of what was, since filtering mixes it into the outline. */
static void fill_background(portrait *self) {
    uint32_t sums[8] = {0};
    uint32_t count = 0;
    for (int filling = 0; filling < 2; filling++) {
        for (ptrdiff_t i = 0; i < IMPOSTOR_SIDE * IMPOSTOR_SIDE; i++) {
            uint8_t *color = self->colors + 4 * (i / IMPOSTOR_SIDE * ATLAS_WIDTH + i % IMPOSTOR_SIDE);
            for (int channel = 0; channel < 8 && (color[3] == 0) == filling; channel++) {
                uint8_t *value = &color[channel / 4 * ATLAS_BYTES + channel % 4];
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

static bool draw_portrait(void *user, uint32_t index) {
    const bakery *job = user;
    portrait *self = karst_allocate(job->host, 1, sizeof *self);
    if (!self) {
        return false;
    }
    const uint32_t row = index / IMPOSTOR_COLUMNS;
    const uint32_t column = index % IMPOSTOR_COLUMNS;
    const double bearing = 360.0 * column / IMPOSTOR_COLUMNS;
    const karst_vec3 level = {karst_sin_degrees(bearing), 0, karst_cos_degrees(bearing)};
    self->job = job;
    self->right = (karst_vec3){level.z, 0, -level.x};
    self->toward = vec3_along((karst_vec3){0, karst_sin_degrees(row_elevation(row)), 0}, level,
                              karst_cos_degrees(row_elevation(row)));
    self->up = vec3_cross(self->toward, self->right);
    self->span = job->shape->spans[row];
    self->colors = job->atlas + (size_t)4 * IMPOSTOR_SIDE * (row * ATLAS_WIDTH + column);
    for (int i = 0; i < IMPOSTOR_SIDE * IMPOSTOR_SIDE; i++) {
        self->depths[i] = -INFINITY;
    }
    for (uint32_t i = 0; i < job->draft->index_counts[0]; i += 3) {
        draw_triangle(self, job->draft->indices + i);
    }
    fill_background(self);
    karst_release(job->host, self);
    return true;
}

karst_status karst_impostors_create(karst_figure *figure, karst_gpu *gpu, const figure_draft *draft,
                                    karst_error *error) {
    measure(&figure->shape, draft);
    const karst_texture_desc atlas = {.width = ATLAS_WIDTH,
                                      .height = ATLAS_HEIGHT,
                                      .layers = 2,
                                      .mip_levels = ATLAS_LEVELS,
                                      .format = WGPUTextureFormat_RGBA8Unorm,
                                      .usage = WGPUTextureUsage_CopyDst};
    KARST_TRY(karst_texture_create(gpu, &atlas, &figure->impostors, error));
    bakery job = {draft, &figure->shape, &gpu->host, karst_allocate_zeroed(&gpu->host, 2, ATLAS_BYTES)};
    if (!job.atlas) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_workers workers = {.host = &gpu->host};
    karst_status status =
        karst_workers_run(&workers, NULL, draw_portrait, &job, IMPOSTOR_ROWS * IMPOSTOR_COLUMNS, error);
    karst_workers_stop(&workers);
    if (status == KARST_OK) {
        status = karst_upload_cutout(gpu, &figure->impostors, 0, job.atlas, job.atlas + ATLAS_BYTES, error);
    }
    karst_release(&gpu->host, job.atlas);
    return status;
}
