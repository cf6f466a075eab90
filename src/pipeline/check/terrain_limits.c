/** The limits that loading and drawing put on a terrain as a whole. */
#include "core/document/document.h"
#include "core/material/texture_sets.h"
#include "core/scatter/draw_limit.h"
#include "pipeline/check/check.h"

#include <math.h>

/** Whether an entry may hold more instances than its own limit, or than can be drawn. Only the ground can tell. */
static bool may_overflow(const karst_document_info *info, const karst_scatter_entry *entry) {
    const double most = 2 * entry->density * info->terrain->width * info->terrain->depth + KARST_TILE_INSTANCES;
    return (entry->max_instances > 0 && !entry->on_demand && most > entry->max_instances) ||
           (entry->mesh && isinf(entry->draw_distance) && most > KARST_MAX_DRAWN_INSTANCES);
}

bool karst_limits_need_ground(const karst_document *document) {
    const karst_document_info *info = karst_document_get_info(document);
    bool needs = false;
    for (uint32_t i = 0; i < info->scatter->entry_count; i++) {
        needs |= may_overflow(info, &info->scatter->entries[i]);
    }
    return needs && !document->for_streaming; // A world places its scatter on demand, and never counts it.
}

static karst_status count_textures(const karst_material_desc *material, const karst_host *host, karst_error *error) {
    karst_texture_sets *sets = karst_allocate_zeroed(host, 1, sizeof *sets);
    karst_status status = sets ? KARST_OK : KARST_FAIL_MEMORY(error);
    for (uint32_t i = 0; status == KARST_OK && i < material->layer_count; i++) {
        status = karst_texture_sets_add(sets, &material->layers[i], i, &(karst_layer_sets){0}, error);
    }
    karst_release(host, sets);
    return status;
}

static karst_status count_instances(const karst_document *document, karst_error *error) {
    const karst_document_info *info = karst_document_get_info(document);
    karst_terrain *terrain;
    karst_scatter *scatter = NULL;
    KARST_TRY(karst_document_build(document, &terrain, error));
    karst_scatter_desc desc = *info->scatter;
    desc.on_demand = true;
    karst_status status = karst_scatter_create(terrain, &desc, &scatter, error);
    for (uint32_t i = 0; status == KARST_OK && i < desc.entry_count; i++) {
        const karst_scatter_entry *entry = &desc.entries[i];
        if (entry->mesh && isinf(entry->draw_distance) && may_overflow(info, entry)) {
            const uint64_t count = karst_scatter_visit(scatter, i, (karst_vec2){-INFINITY, -INFINITY},
                                                       (karst_vec2){INFINITY, INFINITY}, NULL, NULL);
            status = count > KARST_MAX_DRAWN_INSTANCES ? scatter_refuse_drawing(i, (double)count, error) : KARST_OK;
        }
    }
    karst_scatter_destroy(scatter);
    karst_terrain_destroy(terrain);
    return status;
}

karst_status karst_check_limits(const karst_document *document, const karst_host *host, karst_error *error) {
    KARST_TRY(count_textures(karst_document_get_info(document)->material, host, error));
    bool has_heights = true;
    const karst_document_file *file;
    for (uint32_t i = 0; (file = karst_document_get_file(document, i)); i++) {
        if (!file->given && file->role == KARST_FILE_HEIGHTMAP) {
            has_heights = false;
        } else if (!file->given && !karst_file_is_for_drawing(file)) {
            return KARST_OK;
        }
    }
    KARST_TRY(karst_document_check_recipe(document, error));
    return has_heights && karst_limits_need_ground(document) ? count_instances(document, error) : KARST_OK;
}
