#include "core/base/model.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/pixels.h"

#include <math.h>
#include <string.h>

static void *append(char **end, const void *data, size_t size) {
    void *start = memcpy(*end, data, size);
    *end += size;
    return start;
}

karst_model *karst_model_pack(const karst_model *draft, const karst_host *host) {
    const size_t part_bytes = draft->part_count * sizeof *draft->parts;
    const size_t vertex_bytes = draft->vertex_count * sizeof *draft->vertices;
    const size_t index_bytes = draft->index_count * sizeof *draft->indices;
    const size_t sampler_bytes = draft->samplers ? draft->part_count * sizeof *draft->samplers : 0;
    const size_t collision_bytes = (size_t)draft->collision_triangle_count * 9 * sizeof(float);
    size_t size = sizeof *draft + collision_bytes + part_bytes + sampler_bytes + vertex_bytes + index_bytes;
    for (uint32_t i = 0; i < draft->part_count; i++) {
        size += model_image_owner(draft, i) == i ? karst_image_byte_count(&draft->parts[i].image) : 0;
    }
    char *end = karst_allocate(host, size, 1);
    if (!end) {
        return NULL;
    }
    karst_model *model = append(&end, draft, sizeof *draft);
    model->struct_size = sizeof *model;
    model->parts = append(&end, draft->parts, part_bytes);
    model->samplers = draft->samplers ? append(&end, draft->samplers, sampler_bytes) : NULL;
    model->vertices = append(&end, draft->vertices, vertex_bytes);
    model->indices = append(&end, draft->indices, index_bytes);
    model->collision_positions = collision_bytes > 0 ? append(&end, draft->collision_positions, collision_bytes) : NULL;
    for (uint32_t i = 0; i < draft->part_count; i++) {
        karst_image *image = &model->parts[i].image;
        const uint32_t owner = model_image_owner(draft, i);
        image->pixels = owner == i && image->pixels ? append(&end, image->pixels, karst_image_byte_count(image))
                                                    : model->parts[owner].image.pixels;
    }
    return model;
}

void karst_model_release(karst_model *model, const karst_host *given) {
    karst_host host;
    if (karst_host_read(&host, given, NULL) == KARST_OK) {
        karst_release(&host, model);
    }
}

static bool part_is_sound(const karst_model *model, const karst_model_part *part) {
    const karst_image *image = &part->image;
    bool sound =
        (uint64_t)part->first_vertex + part->vertex_count <= model->vertex_count &&
        (uint64_t)part->first_index + part->index_count <= model->index_count && part->index_count > 0 &&
        part->index_count % 3 == 0 && part->level <= 1 &&
        isfinite(part->color[0] + part->color[1] + part->color[2] + part->alpha_cutoff + part->translucency) &&
        (!image->pixels || (karst_image_is_usable(image) && image->channels == 4 && image->type == KARST_PIXEL_U8));
    for (uint32_t i = 0; sound && i < part->index_count; i++) {
        sound = model->indices[part->first_index + i] < part->vertex_count;
    }
    return sound;
}

static bool vertex_is_sound(const karst_model_vertex *vertex) {
    bool sound = true;
    for (int axis = 0; axis < 3; axis++) {
        sound &= fabsf(vertex->position[axis]) <= 1e6F && fabsf(vertex->normal[axis]) <= 1.01F &&
                 fabsf(vertex->uv[axis % 2]) <= 1e6F;
    }
    return sound;
}

static karst_status check_collision(const karst_model *model, karst_error *error) {
    const bool has_fields = model->struct_size > offsetof(karst_model, collision_triangle_count);
    const uint32_t count = has_fields ? model->collision_triangle_count : 0;
    if (count > KARST_MAX_MODEL_TRIANGLES) {
        return KARST_FAIL_LIMIT(error, "the model's collision mesh has %u triangles, and the limit is %d", count,
                                KARST_MAX_MODEL_TRIANGLES);
    }
    for (size_t i = 0; i < 9 * (size_t)count; i++) {
        if (!model->collision_positions || !(fabsf(model->collision_positions[i]) <= 1e6F)) {
            return KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL,
                              "the model's collision mesh holds NaN, or a number that is far too large");
        }
    }
    return KARST_OK;
}

karst_status karst_model_check(const karst_model *model, karst_error *error) {
    if (model && model->struct_size < offsetof(karst_model, samplers)) {
        return KARST_FAIL_ARGUMENT(error, "karst_model.struct_size is %u; start from karst_model_default()",
                                   (unsigned)model->struct_size);
    }
    if (!model || !model->vertices || !model->indices || !model->parts || model->part_count == 0) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL, "the model has no triangles");
    }
    if (model->index_count / 3 > KARST_MAX_MODEL_TRIANGLES || model->part_count > KARST_MAX_MODEL_PARTS) {
        return KARST_FAIL_LIMIT(error, "the model has %u triangles in %u parts, and the limits are %d and %d",
                                model->index_count / 3, model->part_count, KARST_MAX_MODEL_TRIANGLES,
                                KARST_MAX_MODEL_PARTS);
    }
    bool has_first_level = false;
    for (uint32_t i = 0; i < model->part_count; i++) {
        has_first_level |= model->parts[i].level == 0;
        if (!part_is_sound(model, &model->parts[i])) {
            return KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL,
                              "part %u of the model has an index, a number or an image that is out of range", i);
        }
    }
    for (uint32_t i = 0; i < model->vertex_count; i++) {
        if (!vertex_is_sound(&model->vertices[i])) {
            return KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL,
                              "vertex %u of the model holds NaN, or a number that is far too large", i);
        }
    }
    return has_first_level ? check_collision(model, error)
                           : KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL, "the model has no part of level 0");
}
