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

/** A fragment is its depth above these many bits, and in them its triangle. So the greatest is the nearest. */
enum { TRIANGLE_BITS = 24 };
_Static_assert(2 * KARST_MAX_MODEL_TRIANGLES < 1 << TRIANGLE_BITS, "a fragment can name any triangle");

typedef struct impostor_job {
    const karst_prototype *prototype;
    const karst_host *host;
    const uint8_t *cutouts; /**< A bit for each texel of the images, set where it shows. They fit a cache. */
} impostor_job;

/** Texels right and down, and steps of depth toward the eye, which are above 0. */
typedef struct projected_vertex {
    float x, y, depth;
} projected_vertex;

/** One picture of one shape. plant_impostor() in plant_cull.wgsl uses the same axes. */
typedef struct impostor_view {
    const karst_prototype *prototype;
    const karst_prototype_vertex *vertices;
    karst_vec3 right, up, toward;
    const float *span;
    int32_t side;
    uint8_t *colors;   /**< Its top left texel. */
    size_t to_normals; /**< Bytes from a texel to the same one in the next layer. */
    const uint8_t *cutouts;
    /** 0 where nothing shows. Leaves lie many deep, so only the nearest is shaded, once all are drawn. */
    int64_t nearest[LARGEST_VIEW * LARGEST_VIEW];
    projected_vertex projected[];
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

static void project_vertices(impostor_view *self) {
    const karst_prototype_bounds *bounds = &self->prototype->bounds;
    const double rows_a_metre = self->side / ((double)self->span[1] - self->span[0]);
    const karst_vec3 right = vec3_scale(self->right, 0.5 * self->side / bounds->half_width);
    const karst_vec3 down = vec3_scale(self->up, -rows_a_metre);
    const karst_vec3 toward = vec3_scale(self->toward, 0x1p22 / bounds->radius);
    for (uint32_t i = 0; i < self->prototype->vertex_count; i++) {
        const karst_vec3 at = vec3_subtract(load_vec3(self->vertices[i].position), (karst_vec3){0, bounds->middle, 0});
        self->projected[i] = (projected_vertex){(float)(0.5 * self->side + vec3_dot(at, right)),
                                                (float)(self->span[1] * rows_a_metre + vec3_dot(at, down)),
                                                (float)(0x1p23 + vec3_dot(at, toward))};
    }
}

/** Texels of an image, with 32 bits of fraction. The bounds only keep a wild UV from overflowing. */
static uint64_t to_fixed(double texels) {
    return (uint64_t)(int64_t)(clamp_double(texels, -0x1p30, 0x1p30) * 0x1p32);
}

/** The column or row of an image at such a place. `side` is a power of two. */
static inline uint32_t texel_along(uint64_t place, uint32_t wrap, uint32_t side) {
    const uint32_t index = (uint32_t)(place >> 32);
    if (wrap == KARST_WRAP_CLAMP) {
        return index >> 31 ? 0 : index < side ? index : side - 1;
    }
    return (wrap == KARST_WRAP_MIRROR && index & side ? ~index : index) & (side - 1);
}

static inline uint32_t texel_index(uint64_t u, uint64_t v, uint32_t sampler, uint32_t side) {
    return texel_along(v, sampler >> 2 & 3, side) * side + texel_along(u, sampler & 3, side);
}

/** A fragment and its place in the image, or what a column or a row adds to them. The sums may wrap around. */
typedef struct interpolants {
    uint64_t fragment, u, v;
} interpolants;

/** It has no branch, as whether a leaf shows in a texel cannot be foreseen. */
static inline void draw_run(int64_t *nearest, int32_t count, interpolants at, interpolants step, const uint8_t *cutout,
                            uint32_t sampler, uint32_t side) {
    for (int32_t x = 0; x < count; x++) {
        const uint32_t index = texel_index(at.u, at.v, sampler, side);
        const int64_t fragment = (int64_t)(at.fragment & (0 - (uint64_t)(cutout[index >> 3] >> (index & 7) & 1)));
        nearest[x] = fragment > nearest[x] ? fragment : nearest[x];
        at = (interpolants){at.fragment + step.fragment, at.u + step.u, at.v + step.v};
    }
}

/** The first column or row whose centre is at or past a place. */
static int32_t first_past(float place, int32_t side) {
    return side - (int32_t)((float)side + 0.5F - min_float(max_float(place, 0), (float)side));
}

static void sort_two(projected_vertex *upper, projected_vertex *lower) {
    const projected_vertex first = *upper, second = *lower;
    *upper = first.y <= second.y ? first : second;
    *lower = first.y <= second.y ? second : first;
}

/** Mixes a triangle's corners by weights, which sum to 1 for a place and to 0 for a step. */
static interpolants interpolate(const impostor_view *self, const uint32_t *indices, double whole, karst_vec2 shares) {
    const karst_vec3 weights = {whole - shares.x - shares.z, shares.x, shares.z};
    const float *const uvs[3] = {self->vertices[indices[0]].uv, self->vertices[indices[1]].uv,
                                 self->vertices[indices[2]].uv};
    const karst_vec3 depths = {self->projected[indices[0]].depth, self->projected[indices[1]].depth,
                               self->projected[indices[2]].depth};
    const double side = self->prototype->images.width;
    return (interpolants){to_fixed(vec3_dot(weights, depths) * 0x1p-24) << TRIANGLE_BITS,
                          to_fixed(side * vec3_dot(weights, (karst_vec3){uvs[0][0], uvs[1][0], uvs[2][0]})),
                          to_fixed(side * vec3_dot(weights, (karst_vec3){uvs[0][1], uvs[1][1], uvs[2][1]}))};
}

/** The shares of a triangle's second and third corner at a texel, and what a column and a row add to them. */
typedef struct barycentrics {
    karst_vec2 shares, across, down;
} barycentrics;

/** False for a triangle that is seen from its edge. */
static inline bool locate(const impostor_view *self, const uint32_t *indices, int32_t x, int32_t y,
                          barycentrics *found) {
    const projected_vertex a = self->projected[indices[0]], b = self->projected[indices[1]],
                           c = self->projected[indices[2]];
    const double area = ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)c.x - a.x) * ((double)b.y - a.y);
    if (fabs(area) < 1e-4) {
        return false;
    }
    const double scale = 1 / area, right = x + 0.5 - a.x, below = y + 0.5 - a.y;
    found->across = (karst_vec2){(c.y - a.y) * scale, (a.y - b.y) * scale};
    found->down = (karst_vec2){(a.x - c.x) * scale, (b.x - a.x) * scale};
    found->shares =
        (karst_vec2){found->across.x * right + found->down.x * below, found->across.z * right + found->down.z * below};
    return true;
}

static void draw_triangle(impostor_view *self, uint32_t triangle) {
    const uint32_t *indices = self->prototype->indices + 3 * (size_t)triangle;
    projected_vertex top = self->projected[indices[0]], middle = self->projected[indices[1]],
                     bottom = self->projected[indices[2]];
    sort_two(&top, &middle);
    sort_two(&middle, &bottom);
    sort_two(&top, &middle);
    const int32_t first_row = first_past(top.y, self->side), end_row = first_past(bottom.y, self->side);
    const int32_t left = first_past(min_float(min_float(top.x, middle.x), bottom.x), self->side);
    barycentrics corner;
    if (first_row == end_row || left == first_past(max_float(max_float(top.x, middle.x), bottom.x), self->side) ||
        !locate(self, indices, left, first_row, &corner)) {
        return;
    }
    const uint32_t side = self->prototype->images.width, sampler = self->vertices[indices[0]].sampler & 15;
    const uint8_t *cutout = self->cutouts + (size_t)self->vertices[indices[0]].layer * ((side * side + 7) / 8);
    const interpolants across = interpolate(self, indices, 0, corner.across),
                       down = interpolate(self, indices, 0, corner.down);
    interpolants row = interpolate(self, indices, 1, corner.shares);
    row.fragment += triangle;
    const float slopes[3] = {(bottom.x - top.x) / (bottom.y - top.y),
                             (middle.x - top.x) / max_float(middle.y - top.y, 1e-9F),
                             (bottom.x - middle.x) / max_float(bottom.y - middle.y, 1e-9F)};
    for (int32_t y = first_row; y < end_row; y++) {
        const float centre = (float)y + 0.5F;
        const float one = top.x + slopes[0] * (centre - top.y);
        const float other = middle.x + slopes[1 + (centre >= middle.y)] * (centre - middle.y);
        const int32_t start = first_past(min_float(one, other), self->side);
        const int32_t count = first_past(max_float(one, other), self->side) - start;
        const uint64_t skipped = (uint64_t)(int64_t)(start - left);
        const interpolants at = {row.fragment + skipped * across.fragment, row.u + skipped * across.u,
                                 row.v + skipped * across.v};
        int64_t *nearest = &self->nearest[y * self->side + start];
        // The usual sampler gets a loop of its own.
        if (sampler == 0) {
            draw_run(nearest, count, at, across, cutout, 0, side);
        } else {
            draw_run(nearest, count, at, across, cutout, sampler, side);
        }
        row = (interpolants){row.fragment + down.fragment, row.u + down.u, row.v + down.v};
    }
}

#define BLEND(member) (shares.x * corners[0]->member + shares.y * corners[1]->member + shares.z * corners[2]->member)

/** Gives four bytes for each of the two layers. */
static void shade(const impostor_view *self, int64_t fragment, int32_t x, int32_t y, uint8_t *bytes) {
    const uint32_t *indices = self->prototype->indices + 3 * (size_t)(fragment & ((1 << TRIANGLE_BITS) - 1));
    const karst_prototype_vertex *const corners[3] = {self->vertices + indices[0], self->vertices + indices[1],
                                                      self->vertices + indices[2]};
    barycentrics found = {0};
    locate(self, indices, x, y, &found);
    const karst_vec3 shares = {1 - found.shares.x - found.shares.z, found.shares.x, found.shares.z};
    const uint32_t side = self->prototype->images.width;
    const uint8_t *texel = image_layer(&self->prototype->images, 0, corners[0]->layer) +
                           4 * (size_t)texel_index(to_fixed(side * BLEND(uv[0])), to_fixed(side * BLEND(uv[1])),
                                                   corners[0]->sampler, side);
    const karst_vec3 normal = {BLEND(normal[0]), BLEND(normal[1]), BLEND(normal[2])};
    const karst_vec3 axes[3] = {self->right, self->up, self->toward};
    for (int i = 0; i < 3; i++) {
        bytes[i] = unit_to_byte(texel[i] * (1.0 / 255) * BLEND(color[i]));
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
        const int64_t *shown = self->nearest;
        for (int32_t y = 0; y < self->side; y++) {
            for (int32_t x = 0; x < self->side; x++, shown++) {
                if ((*shown == 0) != is_background) {
                    continue;
                }
                if (*shown != 0) {
                    shade(self, *shown, x, y, bytes);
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
    impostor_view *self =
        karst_allocate(job->host, 1, sizeof *self + prototype->vertex_count * sizeof *self->projected);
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
    self->cutouts = job->cutouts;
    memset(self->nearest, 0, (size_t)self->side * (size_t)self->side * sizeof *self->nearest);
    project_vertices(self);
    for (uint32_t triangle = 0; triangle < prototype->index_counts[0] / 3; triangle++) {
        draw_triangle(self, triangle);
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

/** NULL when memory runs out. */
static uint8_t *make_cutouts(const karst_image_array *images, const karst_host *host) {
    const size_t texel_count = (size_t)images->width * images->height, layer_bytes = (texel_count + 7) / 8;
    uint8_t *cutouts = karst_allocate_zeroed(host, images->layer_count, layer_bytes);
    for (uint32_t layer = 0; cutouts && layer < images->layer_count; layer++) {
        const uint8_t *texels = image_layer(images, 0, layer);
        for (size_t i = 0; i < texel_count; i++) {
            cutouts[layer * layer_bytes + i / 8] |= (uint8_t)(texels[4 * i + 3] >> 7 << i % 8);
        }
    }
    return cutouts;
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
    uint8_t *cutouts = make_cutouts(&prototype->images, arena->host);
    if (!cutouts || !karst_image_array_allocate(&prototype->impostors, arena)) {
        karst_release(arena->host, cutouts);
        return KARST_FAIL_MEMORY(error);
    }
    impostor_job job = {prototype, arena->host, cutouts};
    karst_workers workers = {.host = arena->host};
    karst_status status = karst_workers_run(&workers, NULL, draw_view, &job, VIEWS * prototype->shape_count, error);
    if (status == KARST_OK) {
        status = karst_workers_run(&workers, NULL, filter_shape, &job, prototype->shape_count, error);
    }
    karst_workers_stop(&workers);
    karst_release(arena->host, cutouts);
    return status;
}
