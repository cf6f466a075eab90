/** The loader of karst::files, with the disk, the JSON parser and the image codecs supplied by TypeScript. */
#include "core.h"
#include "core/base/host.h"
#include "core/document/document.h"
#include "files/disk/sculpt_files.h"
#include "files/image/codecs.h"
#include "files/load/load.h"
#include "files/model/embed.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CODE_UNSUPPORTED "KST-1104"

WEB_IMPORT("readFile") karst_status web_read_file(void *user, const char *path, karst_bytes *bytes, karst_error *error);
WEB_IMPORT("parseJson")
karst_status web_parse_json(const char *text, size_t size, karst_json **root, karst_error *error);
WEB_IMPORT("decodeImage") karst_status web_decode_image(karst_decoding *decoding, const void *data, karst_error *error);

/* In place of the files of karst::files that are left out. */

karst_status karst_file_read(const char *path, size_t max_size, const karst_host *host, karst_bytes *bytes,
                             karst_error *error) {
    (void)max_size, (void)host;
    return web_read_file(NULL, path, bytes, error);
}

bool karst_sculpt_is_on_disk(const karst_document *document, const karst_host *host) {
    (void)document, (void)host;
    return false;
}

void karst_bytes_release(karst_bytes *bytes, const karst_host *host) {
    (void)host;
    free(bytes->data);
    *bytes = (karst_bytes){0};
}

karst_status karst_json_parse(const char *text, size_t size, const karst_host *host, karst_json **root,
                              karst_error *error) {
    (void)host;
    return web_parse_json(text, size, root, error);
}

void karst_json_release(karst_json *root, const karst_host *host) {
    (void)host;
    free(root);
}

karst_status karst_decode_png(karst_decoding *decoding) {
    return web_decode_image(decoding, decoding->data, decoding->error);
}

karst_status karst_decode_jpeg(karst_decoding *decoding) {
    return web_decode_image(decoding, decoding->data, decoding->error);
}

karst_status karst_decode_webp(karst_decoding *decoding) {
    return web_decode_image(decoding, decoding->data, decoding->error);
}

karst_status karst_decode_exr(karst_decoding *decoding) {
    return KARST_FAIL(decoding->error, KARST_UNAVAILABLE, CODE_UNSUPPORTED,
                      "karst-terrain reads no OpenEXR; save it as Radiance (.hdr) or PNG");
}

karst_status karst_decode_tiff(karst_decoding *decoding) {
    return web_decode_image(decoding, decoding->data, decoding->error);
}

karst_status karst_decode_radiance(karst_decoding *decoding) {
    return web_decode_image(decoding, decoding->data, decoding->error);
}

karst_status karst_decode_bitmap(karst_decoding *decoding, karst_image_format format) {
    (void)format;
    return web_decode_image(decoding, decoding->data, decoding->error);
}

/** TypeScript has read all of a model's files by now. */
karst_status karst_model_embed(const karst_loader *loader, const char *path, karst_bytes *bytes, karst_error *error) {
    (void)loader, (void)path, (void)bytes, (void)error;
    return KARST_OK;
}

/** Takes no `.glb`, but what src/render/model.ts has made of one. */
karst_status karst_model_decode(const void *data, size_t size, const karst_host *host, karst_model **model,
                                karst_error *error) {
    char *block = karst_allocate(host, size, 1);
    if (!block) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_model *copy = *model = memcpy(block, data, size);
    copy->vertices = (void *)(block + (size_t)copy->vertices);
    copy->indices = (void *)(block + (size_t)copy->indices);
    copy->parts = (void *)(block + (size_t)copy->parts);
    copy->samplers = (void *)(block + (size_t)copy->samplers);
    copy->collision_positions = (void *)(block + (size_t)copy->collision_positions);
    for (uint32_t i = 0; i < copy->part_count; i++) {
        karst_image *image = &copy->parts[i].image;
        image->pixels = image->pixels ? block + (size_t)image->pixels : NULL;
    }
    return KARST_OK;
}

/* For TypeScript */

karst_status web_image_allocate(void *decoding, karst_image layout, uint8_t **pixels, karst_error *error) {
    karst_decoding *self = decoding;
    self->error = error;
    KARST_TRY(karst_decoding_allocate(self, layout));
    *pixels = self->pixels;
    return KARST_OK;
}

karst_status web_image_apply_tiff_tags(void *decoding, uint32_t orientation, bool white_is_zero, bool premultiplied,
                                       karst_error *error) {
    karst_decoding *self = decoding;
    self->error = error;
    return karst_tiff_apply_tags(self, (karst_tiff_tags){orientation, white_is_zero, premultiplied});
}

static bool wants_nothing(void *user, const karst_document_file *file) {
    (void)user, (void)file;
    return false;
}

karst_status web_document_read(const char *path, const void *text, size_t size, bool for_streaming,
                               karst_document **document, karst_error *error) {
    karst_load_options options = karst_load_options_default();
    options.for_streaming = for_streaming;
    options.host = web_host();
    options.wants = wants_nothing;
    return karst_document_load_text(path, text, size, &options, document, error);
}

static bool has_water(const karst_terrain_desc *terrain) {
    bool found = terrain->water != NULL;
    for (uint32_t i = 0; i < terrain->brush_count; i++) {
        found |= terrain->brushes[i].water_depth > 0;
    }
    for (const karst_rule_desc *rule = terrain->rules; rule < terrain->rules + terrain->rule_count; rule++) {
        found |= isfinite(rule->water_depth.low) || isfinite(rule->water_depth.high) ||
                 isfinite(rule->water_distance.low) || isfinite(rule->water_distance.high);
    }
    return found;
}

bool web_document_needs(const karst_document *document, const char *part) {
    const karst_terrain_desc *terrain = karst_document_get_info(document)->terrain;
    if (strcmp(part, "detail") == 0) {
        return terrain->detail != NULL;
    }
    if (strcmp(part, "water") == 0) {
        return has_water(terrain);
    }
    if (strcmp(part, "volumes") == 0) {
        return terrain->volume_count > 0;
    }
    return false;
}

const void *web_document_brush(const karst_document *document) {
    return karst_document_get_info(document)->terrain->brushes;
}

bool web_file_is_wanted(const karst_document_file *file, web_purpose purpose) {
    const bool suits = purpose == WEB_FOR_GROUND ? !karst_file_is_for_drawing(file)
                       : purpose == WEB_FOR_RENDERER
                           ? karst_file_is_for_drawing(file)
                           : file->role == (purpose == WEB_FOR_MODELS ? KARST_FILE_MODEL : KARST_FILE_TEXTURE);
    return suits && !file->given && file->path[0];
}

void web_document_take_back(karst_document *document, uint32_t index) {
    document_slot *slot = document->slots[index];
    karst_document_empty_slot(document, slot);
    slot->file.given = false;
    if (slot->file.role == KARST_FILE_SHADER) {
        slot->key->on_given(document, slot, NULL); // So that the material no longer points to the old text.
    }
}

static bool is_wanted(void *purpose, const karst_document_file *file) {
    return web_file_is_wanted(file, *(const web_purpose *)purpose);
}

karst_status web_document_fill(karst_document *document, web_purpose purpose, karst_error *error) {
    karst_loader loader = {.options = karst_load_options_default()};
    loader.options.user = &purpose;
    loader.options.read = web_read_file;
    loader.options.wants = is_wanted;
    KARST_TRY(karst_host_read(&loader.host, web_host(), error));
    KARST_TRY(karst_loader_give_files(&loader, document, error));
    return karst_loader_give_sculpt(&loader, document, error);
}
