/** The loader of karst::files, with the disk, the JSON parser and the image codecs supplied by TypeScript. */
#include "bridge.h"
#include "core/base/host.h"
#include "files/disk/sculpt_files.h"
#include "files/image/decoders.h"
#include "files/model/embed.h"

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
    return KARST_FAIL(decoding->error, KARST_UNAVAILABLE, CODE_UNSUPPORTED,
                      "karst-terrain reads no TIFF; save it as PNG");
}

karst_status karst_decode_with_stb(karst_decoding *decoding, karst_image_format format) {
    (void)format;
    return KARST_FAIL(decoding->error, KARST_UNAVAILABLE, CODE_UNSUPPORTED,
                      "karst-terrain reads no TGA or BMP; save it as PNG");
}

/** TypeScript has read all of a model's files by now. */
karst_status karst_model_embed(const karst_loader *loader, const char *path, karst_bytes *bytes, karst_error *error) {
    (void)loader, (void)path, (void)bytes, (void)error;
    return KARST_OK;
}

_Static_assert(offsetof(karst_model, samplers) == 28 && sizeof(karst_model_part) == 60 &&
                   sizeof(karst_model_vertex) == 36,
               "src/render/model.ts writes these");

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
    for (uint32_t i = 0; i < copy->part_count; i++) {
        karst_image *image = &copy->parts[i].image;
        image->pixels = image->pixels ? block + (size_t)image->pixels : NULL;
    }
    return KARST_OK;
}

/* For TypeScript */

/** Reports where the pixels go. */
karst_status web_image_allocate(karst_decoding *decoding, uint32_t width, uint32_t height, uint32_t channels,
                                karst_pixel_type type, karst_error *error) {
    decoding->error = error;
    KARST_TRY(karst_decoding_allocate(decoding, (karst_image){width, height, channels, type, NULL}));
    REPORT(ADDRESS(decoding->pixels));
    return KARST_OK;
}

static bool wants_nothing(void *user, const karst_document_file *file) {
    (void)user, (void)file;
    return false;
}

/** Reports the document, which has none of its files yet. */
karst_status web_document_read(const char *path, const char *text, size_t size, bool for_world, karst_error *error) {
    karst_load_options options = karst_load_options_default();
    options.for_world = for_world;
    options.host = web_host();
    options.wants = wants_nothing;
    karst_document *document;
    KARST_TRY(karst_document_load_text(path, text, size, &options, &document, error));
    const karst_document_info *info = karst_document_get_info(document);
    REPORT(ADDRESS(document), ADDRESS(info->name), info->terrain->erosion != NULL, info->scatter->entry_count > 0);
    return KARST_OK;
}

/** As in src/load/files.ts. */
typedef enum purpose { FOR_GROUND, FOR_TEXTURES, FOR_RENDERER } purpose;

static bool is_wanted(void *user, const karst_document_file *file) {
    const purpose wanted = *(const purpose *)user;
    const bool suits = wanted == FOR_GROUND ? !karst_file_is_for_drawing(file)
                                            : file->role == KARST_FILE_TEXTURE ||
                                                  (wanted == FOR_RENDERER &&
                                                   (file->role == KARST_FILE_SHADER || file->role == KARST_FILE_MODEL));
    return suits && !file->given && file->path[0];
}

/** Reports each file that web_document_fill() will read. */
void web_document_list(const karst_document *document, purpose wanted) {
    const uint32_t count = karst_document_get_info(document)->file_count;
    for (uint32_t i = 0; i <= count; i++) {
        const karst_document_file *file =
            i < count ? karst_document_get_file(document, i) : karst_document_get_sculpt(document);
        if (is_wanted(&wanted, file)) {
            REPORT(ADDRESS(file->path), ADDRESS(file->address), file->role == KARST_FILE_TEXTURE, i == count,
                   file->role == KARST_FILE_MODEL);
        }
    }
}

karst_status web_document_fill(karst_document *document, purpose wanted, karst_error *error) {
    karst_loader loader = {.options = karst_load_options_default()};
    loader.options.user = &wanted;
    loader.options.read = web_read_file;
    loader.options.wants = is_wanted;
    KARST_TRY(karst_host_read(&loader.host, web_host(), error));
    KARST_TRY(karst_loader_give_files(&loader, document, error));
    return karst_loader_give_sculpt(&loader, document, error);
}

/** Reports the terrain. */
karst_status web_document_build(const karst_document *document, karst_error *error) {
    karst_terrain *terrain;
    KARST_TRY(karst_document_build(document, &terrain, error));
    REPORT(ADDRESS(terrain));
    return KARST_OK;
}
