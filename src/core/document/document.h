/** The inside of a karst_document. */
#ifndef KARST_CORE_DOCUMENT_DOCUMENT_H
#define KARST_CORE_DOCUMENT_DOCUMENT_H

#include "core/base/arena.h"
#include "core/document/keys.h"
#include "karst/world.h"

/** A file that the document names. */
struct document_slot {
    karst_document_file file;
    const document_key *key;
    void *field; /**< The field that the key is read into. */
    bool flip_rows;
    bool *green_down;    /**< Of the layer that leaves it to this normal map; otherwise NULL. */
    const void *adopted; /**< Released with the document. */
};

/** The struct that the top-level keys are read into. */
struct karst_document {
    karst_document_info info;
    karst_terrain_desc terrain;
    karst_noise_desc noise;
    karst_material_desc material;
    karst_environment_desc environment;
    karst_scatter_desc scatter;
    karst_layer_desc ground; /**< The layer of a document that lists none. */
    const char *schema_address;
    double height_scale, height_offset;
    bool has_heightmap;
    bool flip_heightmap; /**< Its first row is the north edge. */
    bool has_height_scale;
    bool for_streaming;

    karst_host host;
    karst_arena arena;
    const char *text;
    size_t text_size;
    document_slot **slots;
    size_t slot_capacity;
    struct stamp_file *stamp_files; /**< A search tree. */
    uint32_t warning_count;
    karst_document_file sculpt;
    const void *adopted_sculpt;
};

static inline bool document_is_ignifx(const karst_document *document) {
    return document->info.format == KARST_FORMAT_IGNIFX;
}

/** Whether a file's first row is the north edge, where the document does not say. */
static inline bool document_starts_north(const karst_document *document) {
    return !document_is_ignifx(document);
}

/** Each warning costs a pass over the text, to find its line, so only the first ones are given. */
static inline bool document_wants_warnings(const karst_document *document) {
    return document->warning_count < 50;
}

static inline uint32_t document_max_samples(const karst_document *document) {
    return document->for_streaming ? KARST_MAX_WORLD_SAMPLES : KARST_MAX_SAMPLES;
}

/** Sets what an empty document means. */
void karst_document_set_defaults(karst_document *document);

/** Works out where the sculpt file would be. False when memory runs out. */
bool karst_document_place_sculpt(karst_document *document);

/** Adds a slot for the file at `address`. */
karst_status karst_document_add_slot(karst_document *document, const document_value *address, const document_key *key,
                                     void *field, document_slot **result, karst_error *error);

/* For reading a raw heightmap in pieces, as a bake does. The first is karst_document_check() without it. */
karst_status karst_document_check_recipe(const karst_document *document, karst_error *error);
size_t karst_raw_sample_size(const karst_document *document, const char *path);
karst_status karst_raw_check_size(const karst_document *document, const char *path, size_t size, karst_error *error);

/** Turns `count` samples into metres. They come from `column` of the file's row `y`, which an error names. */
karst_status karst_raw_convert(const karst_document *document, const void *bytes, size_t sample_size, size_t column,
                               size_t y, size_t count, float *row, karst_error *error);

/** Warns if a heightmap seems to be misread. `file` holds all or some of its samples, and `heights` them in metres. */
void karst_warn_of_heightmap(karst_document *document, const karst_document_file *file, const float *heights,
                             uint32_t count);

/** Releases what was given to a slot, once its contents have been taken. */
void karst_document_empty_slot(karst_document *document, document_slot *slot);

/** Turns an error about one of the document's files into one at its address, with its path before the message. */
void karst_document_blame(const karst_document *document, uint32_t index, karst_error *error);

#endif
