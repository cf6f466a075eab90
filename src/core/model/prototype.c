#include "core/model/prototype.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/image_resampler.h"
#include "core/base/model.h"
#include "core/base/pixels.h"
#include "core/base/vec3.h"
#include "core/model/foot.h"
#include "core/model/shapes.h"

#include <string.h>

/** Below four texels a side, a leaf has no shape left to keep. */
enum { SMALLEST_SIDE = 4, LARGEST_SIDE = 1024, LARGEST_PALETTE = 64, PALETTE_SIDE = 512 };

/** A level gives way sooner where it would otherwise put more triangles than this around the eye. */
static const double TRIANGLE_BUDGETS[KARST_MESH_LEVELS] = {2e6, 4e6};

/** The mean colour of the built-in grass texture, to which the built-in blades are matched. */
static const float MEADOW_COLOR[3] = {0.357F, 0.406F, 0.227F};

typedef struct owned_prototype {
    karst_prototype prototype;
    karst_host host;
    karst_arena arena;
} owned_prototype;

/** A part of either of an entry's models, and the layer that has its image. */
typedef struct submesh {
    const karst_model_shapes *shapes;
    const karst_model_part *part;
    karst_model_sampler sampler;
    uint32_t level, layer;
} submesh;

typedef struct prototype_assembly {
    const karst_scatter_entry *entry;
    karst_prototype *prototype;
    karst_arena *arena;
    submesh submeshes[KARST_MESH_LEVELS * KARST_MAX_MODEL_PARTS];
    uint32_t submesh_count;
} prototype_assembly;

static uint32_t pack_sampler(karst_model_sampler sampler) {
    return (sampler.wrap_u & 3U) | (sampler.wrap_v & 3U) << 2 | (uint32_t)sampler.nearest << 4;
}

/** A small image is often a palette. It is enlarged well, or filtering it twice would mix its colours. */
static uint32_t side_for(const karst_image *image) {
    const uint32_t longer = image->width > image->height ? image->width : image->height;
    return longer > LARGEST_PALETTE ? longer : (uint32_t)min_int(64 * (int32_t)longer, PALETTE_SIDE);
}

static void add_submeshes(prototype_assembly *self, const karst_model_shapes *shapes, uint32_t from_level,
                          uint32_t level) {
    const karst_model *model = shapes->model;
    karst_image_array *images = &self->prototype->images;
    // Twice over the parts: for the solid ones, and then for the leaves.
    for (uint32_t i = 0; i < 2 * model->part_count; i++) {
        const karst_model_part *part = &model->parts[i < model->part_count ? i : i - model->part_count];
        const bool is_solid = !(part->translucency > 0);
        if (part->level != from_level || is_solid != (i < model->part_count)) {
            continue;
        }
        const karst_model_sampler sampler = model_sampler(model, part);
        const submesh *same = self->submeshes;
        while (same < self->submeshes + self->submesh_count &&
               (same->part->image.pixels != part->image.pixels || same->part->alpha_cutoff != part->alpha_cutoff ||
                pack_sampler(same->sampler) != pack_sampler(sampler))) {
            same++;
        }
        const uint32_t layer = same < self->submeshes + self->submesh_count ? same->layer : images->layer_count++;
        self->submeshes[self->submesh_count++] = (submesh){shapes, part, sampler, level, layer};
        self->prototype->vertex_count += part->vertex_count;
        self->prototype->index_counts[level] += part->index_count;
        self->prototype->solid_index_count += level == 0 && is_solid ? part->index_count : 0;
        for (; images->width < LARGEST_SIDE && images->width < side_for(&part->image); images->level_count++) {
            images->width = images->height *= 2;
        }
    }
}

/** Moves the cutoff to a half, and keeps both ends. */
static double centre_alpha(double alpha, double cutoff) {
    return alpha < cutoff ? 0.5 * alpha / cutoff : 1 - 0.5 * (1 - alpha) / max_double(1 - cutoff, 1e-6);
}

static bool fill_layer(const prototype_assembly *self, const submesh *from) {
    const karst_model_part *part = from->part;
    const uint32_t side = self->prototype->images.width;
    uint8_t *texels = image_layer(&self->prototype->images, 0, from->layer);
    if (!part->image.pixels) {
        memset(texels, 255, (size_t)4 * side * side);
        return true;
    }
    const double cutoff = self->entry->alpha_cutoff > 0 ? self->entry->alpha_cutoff : part->alpha_cutoff;
    karst_resampler resampler = {.image = &part->image,
                                 .width = side,
                                 .height = side,
                                 .wrap = from->sampler.wrap_u == KARST_WRAP_REPEAT &&
                                         from->sampler.wrap_v == KARST_WRAP_REPEAT,
                                 .nearest = from->sampler.nearest};
    const bool started = karst_resampler_start(&resampler, self->arena->host);
    for (uint32_t y = 0; started && y < side; y++) {
        const float *row = karst_resampler_row(&resampler, y);
        for (uint32_t i = 0; i < 4 * side; i++) {
            *texels++ = unit_to_byte(i % 4 < 3 ? row[i] : part->alpha_cutoff > 0 ? centre_alpha(row[i], cutoff) : 1);
        }
    }
    karst_resampler_stop(&resampler, self->arena->host);
    return started;
}

static karst_prototype_vertex convert_vertex(const submesh *from, const karst_model_vertex *vertex,
                                             const double *tint) {
    karst_prototype_vertex result = {.level = from->level,
                                     .openness = (float)vertex->openness / 255,
                                     .translucency = (float)clamp_double(from->part->translucency, 0, 1),
                                     .uv = {vertex->uv[0], vertex->uv[1]},
                                     .layer = from->layer,
                                     .sampler = pack_sampler(from->sampler)};
    for (int i = 0; i < 3; i++) {
        result.position[i] = vertex->position[i];
        result.normal[i] = vertex->normal[i];
        const double linear = (double)from->part->color[i] * vertex->color[i] / 255;
        result.color[i] = linear > 0 ? (float)(karst_pow(linear, 1 / 2.2) * (tint ? tint[i] : 1)) : 0;
    }
    return result;
}

static void copy_vertices(const prototype_assembly *self, const submesh *from, uint32_t first) {
    const karst_prototype *prototype = self->prototype;
    const karst_model_part *part = from->part;
    const double *tint = model_part_takes_tint(from->shapes->model, part) ? self->entry->tint : NULL;
    for (uint32_t shape = 0; shape < prototype->shape_count; shape++) {
        // A simpler model of the user's serves every shape of a built-in one.
        const karst_model_vertex *given = model_shape(from->shapes, shape % from->shapes->count).vertices;
        karst_prototype_vertex *made = prototype->vertices + (size_t)shape * prototype->vertex_count + first;
        for (uint32_t i = 0; i < part->vertex_count; i++) {
            made[i] = convert_vertex(from, &given[part->first_vertex + i], tint);
        }
    }
}

static bool fill_meshes_and_images(const prototype_assembly *self) {
    karst_prototype *prototype = self->prototype;
    prototype->vertices = karst_arena_allocate(self->arena, (size_t)prototype->shape_count * prototype->vertex_count,
                                               sizeof *prototype->vertices);
    prototype->indices =
        karst_arena_allocate(self->arena, prototype->index_counts[0] + prototype->index_counts[1], sizeof(uint32_t));
    bool whole =
        prototype->vertices && prototype->indices && karst_image_array_allocate(&prototype->images, self->arena);
    uint32_t vertex_count = 0;
    uint32_t index_count = 0;
    uint32_t layer_count = 0;
    for (const submesh *from = self->submeshes; whole && from < self->submeshes + self->submesh_count; from++) {
        for (uint32_t i = 0; i < from->part->index_count; i++) {
            prototype->indices[index_count++] =
                vertex_count + from->shapes->model->indices[from->part->first_index + i];
        }
        copy_vertices(self, from, vertex_count);
        vertex_count += from->part->vertex_count;
        if (from->layer == layer_count) {
            whole = fill_layer(self, from);
            layer_count++;
        }
    }
    return whole;
}

static void measure_triangles(karst_prototype *prototype) {
    const uint32_t *indices = prototype->indices;
    for (int level = 0; level < KARST_MESH_LEVELS; level++) {
        double area = 0;
        for (uint32_t i = 0; i < prototype->index_counts[level]; i += 3, indices += 3) {
            const karst_vec3 corner = load_vec3(prototype->vertices[indices[0]].position);
            area +=
                vec3_length(vec3_cross(vec3_subtract(load_vec3(prototype->vertices[indices[1]].position), corner),
                                       vec3_subtract(load_vec3(prototype->vertices[indices[2]].position), corner))) /
                2;
        }
        prototype->triangle_sizes[level] = area > 0 ? sqrt(3 * area / prototype->index_counts[level]) : 0;
    }
}

/** What the entry leaves open follows the model's height: a tree swings farther and slower than grass. */
static void fit_wind(karst_prototype *prototype, karst_wind given) {
    double top = 0.01;
    for (uint32_t i = 0; i < prototype->shape_count * prototype->vertex_count; i++) {
        top = max_double(top, prototype->vertices[i].position[1]);
    }
    const double strength = prototype->bounds.translucency > 0 ? 0.055 * sqrt(top) : 0;
    prototype->wind = (karst_wind){given.strength >= 0 ? given.strength : strength,
                                   given.frequency > 0 ? given.frequency : 0.62 / karst_pow(top, 1.0 / 3),
                                   given.height > 0 ? given.height : top};
    // A bound on plant_bend(): the swing along both axes, the drop that goes with it, and the flutter.
    const double eased = min_double(top / prototype->wind.height, 4);
    prototype->sway = prototype->wind.strength * (1.5 * eased * eased * (1 + 0.25 * eased) + 0.3);
}

static karst_status assemble(owned_prototype *owner, const karst_scatter_entry *entry, const karst_model_shapes *full,
                             const karst_model_shapes *simpler, karst_error *error) {
    karst_prototype *prototype = &owner->prototype;
    *prototype = (karst_prototype){.shape_count = full->count,
                                   .images = {.width = SMALLEST_SIDE, .height = SMALLEST_SIDE, .level_count = 1},
                                   .foot = karst_model_find_foot(full->model, entry),
                                   .grows_upright = full->style.grows_upright,
                                   .lod_pixels = {full->style.lod_pixels[0], full->style.lod_pixels[1]}};
    if (full->style.takes_ground_color) {
        memcpy(prototype->ground_color, MEADOW_COLOR, sizeof MEADOW_COLOR);
    }
    prototype_assembly self = {.entry = entry, .prototype = prototype, .arena = &owner->arena};
    add_submeshes(&self, full, 0, 0);
    add_submeshes(&self, simpler->model ? simpler : full, simpler->model ? 0 : 1, 1);
    if (!fill_meshes_and_images(&self)) {
        return KARST_FAIL_MEMORY(error);
    }
    KARST_TRY(karst_draw_impostors(prototype, &owner->arena, error));
    for (uint32_t layer = 0; layer < prototype->images.layer_count; layer++) {
        karst_filter_cutout(&prototype->images, layer, false);
    }
    measure_triangles(prototype);
    fit_wind(prototype, entry->wind);
    return KARST_OK;
}

karst_status karst_prototype_create(const karst_scatter_entry *given, const karst_host *given_host,
                                    karst_prototype **prototype, karst_error *error) {
    if (!given || !prototype) {
        return KARST_FAIL_ARGUMENT(error, "karst_prototype_create needs an entry, and a place for the prototype");
    }
    *prototype = NULL;
    karst_host host;
    karst_scatter_entry entry;
    KARST_TRY(karst_host_read(&host, given_host, error));
    KARST_TRY(KARST_READ_DESC(karst_scatter_entry, &entry, given, error));
    owned_prototype *owner = karst_allocate_zeroed(&host, 1, sizeof *owner);
    if (!owner) {
        return KARST_FAIL_MEMORY(error);
    }
    owner->host = host;
    owner->arena.host = &owner->host;
    karst_model_shapes full;
    karst_model_shapes simpler = {0};
    karst_status status = karst_model_shapes_create(&full, &entry, entry.model, &host, error);
    if (status == KARST_OK && entry.lod_model) {
        status = karst_model_shapes_create(&simpler, &entry, entry.lod_model, &host, error);
    }
    status = status == KARST_OK ? assemble(owner, &entry, &full, &simpler, error) : status;
    karst_model_shapes_release(&simpler, &host);
    karst_model_shapes_release(&full, &host);
    if (status != KARST_OK) {
        karst_prototype_destroy(&owner->prototype);
        return status;
    }
    *prototype = &owner->prototype;
    return KARST_OK;
}

void karst_prototype_destroy(karst_prototype *prototype) {
    owned_prototype *owner = (owned_prototype *)prototype;
    if (owner) {
        const karst_host host = owner->host;
        karst_arena_release(&owner->arena);
        karst_release(&host, owner);
    }
}

void karst_prototype_lod_distances(const karst_prototype *prototype, const karst_scatter_entry *entry,
                                   double focal_pixels, double distances[KARST_MESH_LEVELS]) {
    const double radius = prototype->bounds.radius * mix(entry->scale.low, entry->scale.high, 0.5);
    const bool has_simpler = prototype->index_counts[1] > 0;
    double ends[KARST_MESH_LEVELS];
    for (int level = 0; level < KARST_MESH_LEVELS; level++) {
        const int drawn = has_simpler ? level : 0;
        const double triangles_a_square_metre = entry->density * prototype->index_counts[drawn] / 3;
        ends[level] = min_double(radius * focal_pixels / prototype->lod_pixels[level],
                                 sqrt(TRIANGLE_BUDGETS[drawn] / (KARST_PI * triangles_a_square_metre)));
    }
    if (entry->lod_distance > 0) {
        ends[0] = entry->lod_distance;
        ends[1] = has_simpler ? max_double(ends[1], 2 * ends[0]) : 0;
    }
    distances[1] = max_double(ends[0], ends[1]);
    distances[0] = has_simpler ? ends[0] : distances[1];
}
