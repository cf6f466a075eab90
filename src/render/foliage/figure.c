#include "render/foliage/figure.h"

#include "core/base/arena.h"
#include "core/base/error.h"
#include "core/base/image_resampler.h"
#include "core/base/maths.h"
#include "core/base/model.h"

#include <string.h>

enum { SMALLEST_SIDE = 4, LARGEST_SIDE = 1024, LARGEST_PALETTE = 64, PALETTE_SIDE = 512 };

/** A part of either model, and the layer that has its image. */
typedef struct piece {
    const karst_model *model;
    const karst_model_part *part;
    karst_model_sampler sampler;
    uint32_t level, layer;
} piece;

typedef struct assembly {
    const karst_scatter_entry *entry;
    piece pieces[MESH_LEVELS * KARST_MAX_MODEL_PARTS];
    uint32_t piece_count;
    figure_draft draft;
    karst_arena arena;
} assembly;

static uint32_t pack_sampler(karst_model_sampler sampler) {
    return (sampler.wrap_u & 3U) | (sampler.wrap_v & 3U) << 2 | (uint32_t)sampler.nearest << 4;
}

/** A small image is often a palette. It is enlarged well, or filtering it twice would mix its colours. */
static uint32_t side_for(const karst_image *image) {
    const uint32_t longer = image->width > image->height ? image->width : image->height;
    return longer > LARGEST_PALETTE ? longer : (uint32_t)min_int(64 * (int32_t)longer, PALETTE_SIDE);
}

static void add_pieces(assembly *self, const karst_model *model, uint32_t from_level, uint32_t level) {
    figure_draft *draft = &self->draft;
    for (const karst_model_part *part = model->parts; part < model->parts + model->part_count; part++) {
        if (part->level != from_level) {
            continue;
        }
        const karst_model_sampler sampler = model_sampler(model, part);
        const piece *same = self->pieces;
        while (same < self->pieces + self->piece_count &&
               (same->part->image.pixels != part->image.pixels || same->part->alpha_cutoff != part->alpha_cutoff ||
                pack_sampler(same->sampler) != pack_sampler(sampler))) {
            same++;
        }
        const uint32_t layer = same < self->pieces + self->piece_count ? same->layer : draft->layer_count++;
        self->pieces[self->piece_count++] = (piece){model, part, sampler, level, layer};
        draft->vertex_count += part->vertex_count;
        draft->index_counts[level] += part->index_count;
        while (draft->side < LARGEST_SIDE && draft->side < side_for(&part->image)) {
            draft->side *= 2;
        }
    }
}

/** Moves the cutoff to a half, and keeps both ends. */
static double centre_alpha(double alpha, double cutoff) {
    return alpha < cutoff ? 0.5 * alpha / cutoff : 1 - 0.5 * (1 - alpha) / max_double(1 - cutoff, 1e-6);
}

static bool fill_layer(const assembly *self, const piece *from, uint8_t *texels) {
    const karst_model_part *part = from->part;
    const uint32_t side = self->draft.side;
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
    const bool started = karst_resampler_start(&resampler, self->arena.host);
    for (uint32_t y = 0; started && y < side; y++) {
        const float *row = karst_resampler_row(&resampler, y);
        for (uint32_t i = 0; i < 4 * side; i++) {
            const double value = i % 4 < 3 ? row[i] : part->alpha_cutoff > 0 ? centre_alpha(row[i], cutoff) : 1;
            *texels++ = (uint8_t)(255 * clamp_double(value, 0, 1) + 0.5);
        }
    }
    karst_resampler_stop(&resampler, self->arena.host);
    return started;
}

static figure_vertex convert_vertex(const piece *from, const karst_model_vertex *vertex, const double *tint) {
    figure_vertex result = {.level = from->level,
                            .openness = (float)vertex->openness / 255,
                            .translucency = (float)clamp_double(from->part->translucency, 0, 1),
                            .uv = {vertex->uv[0], vertex->uv[1]},
                            .layer = from->layer,
                            .sampler = pack_sampler(from->sampler)};
    for (int i = 0; i < 3; i++) {
        result.position[i] = vertex->position[i];
        result.normal[i] = vertex->normal[i];
        const double linear = max_double(from->part->color[i], 0) * vertex->color[i] / 255;
        result.color[i] = (float)(pow(linear, 1 / 2.2) * (tint ? tint[i] : 1));
    }
    return result;
}

static bool fill_draft(assembly *self) {
    figure_draft *draft = &self->draft;
    const size_t layer_bytes = (size_t)4 * draft->side * draft->side;
    draft->vertices = karst_arena_allocate(&self->arena, draft->vertex_count, sizeof *draft->vertices);
    draft->indices =
        karst_arena_allocate(&self->arena, draft->index_counts[0] + draft->index_counts[1], sizeof(uint32_t));
    draft->texels = karst_arena_allocate(&self->arena, draft->layer_count, layer_bytes);
    bool whole = draft->vertices && draft->indices && draft->texels;
    uint32_t vertex_count = 0;
    uint32_t index_count = 0;
    uint32_t layer_count = 0;
    for (const piece *from = self->pieces; whole && from < self->pieces + self->piece_count; from++) {
        const karst_model_part *part = from->part;
        for (uint32_t i = 0; i < part->index_count; i++) {
            draft->indices[index_count++] = vertex_count + from->model->indices[part->first_index + i];
        }
        const double *tint = model_part_takes_tint(from->model, part) ? self->entry->tint : NULL;
        for (uint32_t i = 0; i < part->vertex_count; i++) {
            draft->vertices[vertex_count++] =
                convert_vertex(from, &from->model->vertices[part->first_vertex + i], tint);
        }
        if (from->layer == layer_count) {
            whole = fill_layer(self, from, draft->texels + layer_count++ * layer_bytes);
        }
    }
    return whole;
}

/** What the entry leaves open follows the model's height: a tree swings farther and slower than grass. */
static void fit_wind(karst_figure *figure, const figure_draft *draft, karst_wind given) {
    double top = 0.01;
    for (uint32_t i = 0; i < draft->vertex_count; i++) {
        top = max_double(top, draft->vertices[i].position[1]);
    }
    const double strength = figure->shape.translucency > 0 ? 0.055 * sqrt(top) : 0;
    figure->wind =
        (karst_wind){given.strength >= 0 ? given.strength : strength,
                     given.frequency > 0 ? given.frequency : 0.62 / cbrt(top), given.height > 0 ? given.height : top};
    // A bound on plant_mesh_vertex(): the swing along both axes, the drop that goes with it, and the flutter.
    const double eased = min_double(top / figure->wind.height, 4);
    figure->sway = figure->wind.strength * (1.5 * eased * eased * (1 + 0.25 * eased) + 0.15);
}

static karst_status upload(karst_figure *figure, karst_gpu *gpu, const figure_draft *draft, karst_error *error) {
    const size_t vertex_bytes = draft->vertex_count * sizeof *draft->vertices;
    const size_t index_bytes = (draft->index_counts[0] + draft->index_counts[1]) * sizeof *draft->indices;
    KARST_TRY(karst_buffer_create(gpu, vertex_bytes, WGPUBufferUsage_Storage, &figure->vertices, error));
    KARST_TRY(karst_buffer_create(gpu, index_bytes, WGPUBufferUsage_Index, &figure->indices, error));
    wgpuQueueWriteBuffer(gpu->queue, figure->vertices, 0, draft->vertices, vertex_bytes);
    wgpuQueueWriteBuffer(gpu->queue, figure->indices, 0, draft->indices, index_bytes);
    memcpy(figure->index_counts, draft->index_counts, sizeof figure->index_counts);
    KARST_TRY(karst_impostors_create(figure, gpu, draft, error));

    // Below four texels a side, a leaf has no shape left to keep.
    const karst_texture_desc images = {.width = draft->side,
                                       .height = draft->side,
                                       .layers = draft->layer_count,
                                       .mip_levels = karst_mip_level_count(draft->side / SMALLEST_SIDE, 1),
                                       .format = WGPUTextureFormat_RGBA8Unorm,
                                       .usage = WGPUTextureUsage_CopyDst};
    KARST_TRY(karst_texture_create(gpu, &images, &figure->images, error));
    for (uint32_t layer = 0; layer < draft->layer_count; layer++) {
        uint8_t *texels = draft->texels + (size_t)4 * draft->side * draft->side * layer;
        KARST_TRY(karst_upload_cutout(gpu, &figure->images, layer, texels, NULL, error));
    }
    return KARST_OK;
}

karst_status karst_figure_create(karst_figure *figure, karst_gpu *gpu, const karst_scatter_entry *entry,
                                 karst_error *error) {
    karst_model *model;
    karst_model *simpler = NULL;
    KARST_TRY(karst_model_dress(entry, entry->model, &gpu->host, &model, error));
    karst_status status =
        entry->lod_model ? karst_model_dress(entry, entry->lod_model, &gpu->host, &simpler, error) : KARST_OK;
    assembly self = {.entry = entry, .draft.side = SMALLEST_SIDE, .arena.host = &gpu->host};
    if (status == KARST_OK) {
        add_pieces(&self, model, 0, 0);
        add_pieces(&self, simpler ? simpler : model, simpler ? 0 : 1, 1);
        status = fill_draft(&self) ? upload(figure, gpu, &self.draft, error) : KARST_FAIL_MEMORY(error);
    }
    if (status == KARST_OK) {
        fit_wind(figure, &self.draft, entry->wind);
        figure->foot = karst_model_find_foot(model, entry);
    }
    karst_arena_release(&self.arena);
    karst_model_release(simpler, &gpu->host);
    karst_model_release(model, &gpu->host);
    return status;
}

void karst_figure_destroy(karst_figure *figure, karst_gpu *gpu) {
    karst_buffer_destroy(gpu, &figure->vertices);
    karst_buffer_destroy(gpu, &figure->indices);
    karst_texture_destroy(gpu, &figure->images);
    karst_texture_destroy(gpu, &figure->impostors);
}
