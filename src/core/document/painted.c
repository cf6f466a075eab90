/** Masks and control maps are brought to one plain layout as they are given, so that no later stage interprets them. */
#include "core/base/channels.h"
#include "core/base/host.h"
#include "core/base/pixels.h"
#include "core/document/reader.h"

#define CODE_AMBIGUOUS_MASK "KST-0120"

/** Room for the slot's image with another number of channels. */
static void *allocate_channels(karst_document *document, const document_slot *slot, uint32_t channels) {
    karst_image layout = slot->file.image;
    layout.channels = channels;
    return karst_allocate(&document->host, karst_image_byte_count(&layout), 1);
}

static void replace_pixels(karst_document *document, document_slot *slot, uint32_t channels, const void *pixels) {
    karst_release(&document->host, slot->adopted);
    slot->adopted = slot->file.image.pixels = pixels;
    slot->file.image.channels = channels;
}

karst_status karst_document_normalise_mask(karst_document *document, document_slot *slot, karst_error *error) {
    const karst_mask_reading reading = karst_mask_reading_of(&slot->file.image);
    if (reading.ambiguous) {
        karst_error warning;
        karst_error_set(&warning, KARST_OK, CODE_AMBIGUOUS_MASK,
                        "%.400s: the mask has several colours, and only its red is read; save it in grey",
                        slot->file.path);
        karst_error_set_pointer(&warning, "%s", slot->file.pointer);
        karst_document_locate(document, &warning);
        karst_warn(&document->host, &warning);
    }
    if (reading.channel == 0 && !reading.times_alpha) {
        return KARST_OK;
    }
    void *pixels = allocate_channels(document, slot, 1);
    if (!pixels) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_mask_extract(&slot->file.image, reading, pixels);
    replace_pixels(document, slot, 1, pixels);
    return KARST_OK;
}

static bool has_painted_colors(const karst_terrain_desc *terrain) {
    for (uint32_t i = 0; i < 3 * terrain->control_map_count; i++) {
        const karst_image *map = &terrain->control_maps[i / 3];
        if (map->pixels && !karst_channel_is_black(map, i % 3)) {
            return true;
        }
    }
    return false;
}

karst_status karst_document_normalise_control_maps(karst_document *document, karst_error *error) {
    if (document_is_ignifx(document) || !has_painted_colors(&document->terrain)) {
        return KARST_OK;
    }
    for (uint32_t i = 0; i < document->info.file_count; i++) {
        document_slot *slot = document->slots[i];
        const karst_image *map = &slot->file.image;
        if (slot->file.role == KARST_FILE_CONTROL && map->pixels && karst_image_has_opaque_alpha(map)) {
            void *pixels = allocate_channels(document, slot, map->channels - 1);
            if (!pixels) {
                return KARST_FAIL_MEMORY(error);
            }
            karst_image_drop_alpha(map, pixels);
            replace_pixels(document, slot, map->channels - 1, pixels);
            *(karst_image *)slot->field = *map;
        }
    }
    return KARST_OK;
}
