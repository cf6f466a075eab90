/** `size`, `chunks` and `resolution`. */
#include "core/document/sections/sections.h"

#include <math.h>

enum { LARGEST_CHUNK = KARST_MAX_SAMPLES - 1 };

static const document_key size_keys[] = {
    KEY("width", NUMBER, karst_document, terrain.width, "Metres from west to east.", .range = METRES, .positive = true,
        .ignifx = true),
    KEY("depth", NUMBER, karst_document, terrain.depth, "Metres from south to north.", .range = METRES,
        .positive = true, .ignifx = true),
    KEY("height", NUMBER, karst_document, info.height, "Metres that noise and 16-bit heights span.", .range = METRES,
        .positive = true, .ignifx = true),
};

const document_section karst_size_section = {KEYS(size_keys)};

static const document_key chunk_keys[] = {
    KEY("size", INTEGER, karst_chunking, size, "Cells along the side of a chunk.", .range = {1, INFINITY},
        .ignifx = true, .schema = "\"type\": \"integer\", \"minimum\": 1, \"maximum\": 16384, \"default\": 64"),
    KEY("lodLevels", INTEGER, karst_chunking, lod_levels,
        "Levels of detail, each half of the one before; by default 4, or as many as divide the size.", .range = {1, 8},
        .automatic = true, .ignifx = true),
    KEY("lodDistance", NUMBER, karst_chunking, lod_distance, "Metres at which the second level starts.",
        .positive = true, .ignifx = true),
    KEY("skirtDepth", NUMBER, karst_chunking, skirt_depth, "Metres that skirts hang below a chunk's edges.",
        .range = {0, KARST_MAX_METRES}, .ignifx = true),
};

const document_section karst_chunks_section = {KEYS(chunk_keys)};

static bool is_power_of_two(double number) {
    int exponent;
    return frexp(number, &exponent) == 0.5;
}

static karst_status read_side(const karst_document *document, const document_value *value, uint32_t *samples,
                              karst_error *error) {
    const double number = value->json->type == KARST_JSON_NUMBER ? value->json->number : 0;
    if (document_is_ignifx(document) && (number < 3 || !is_power_of_two(number - 1))) {
        karst_value_mismatch(error, value, "a power of two plus one, such as 513 or 1025");
        if (error) {
            karst_error_set(error, KARST_INVALID, KARST_CODE_RESOLUTION,
                            "%s; with \"format\": \"karst.terrain\" any resolution will do", error->message);
            karst_value_pointer(value, error->pointer, sizeof error->pointer);
        }
        return KARST_INVALID;
    }
    if (!(number >= 2) || number != floor(number)) {
        return KARST_FAIL_EXPECTED(error, value, "a whole number of samples from 2, or two of them as [x, z]");
    }
    if (number > document_max_samples(document)) {
        return KARST_FAIL_AT(error, value, KARST_OVER_LIMIT, KARST_CODE_LIMIT,
                             "is %.15g, and the limit is %u samples a side%s", number, document_max_samples(document),
                             number > KARST_MAX_WORLD_SAMPLES ? "" : " in memory; stream a larger terrain as a world");
    }
    *samples = (uint32_t)number;
    return KARST_OK;
}

karst_status karst_read_resolution(karst_document *document, const document_value *value, void *target,
                                   karst_error *error) {
    karst_terrain_desc *terrain = target;
    const bool is_pair =
        value->json->type == KARST_JSON_ARRAY && value->json->count == 2 && !document_is_ignifx(document);
    const document_value x = is_pair ? document_item(value, 0) : *value, z = is_pair ? document_item(value, 1) : *value;
    KARST_TRY(read_side(document, &x, &terrain->samples_x, error));
    return read_side(document, &z, &terrain->samples_z, error);
}

karst_status karst_check_chunking(karst_document *document, const document_value *resolution, void *target,
                                  karst_error *error) {
    (void)target;
    karst_chunking *chunking = &document->terrain.chunking;
    const document_value chunks = document_member(resolution->parent, "chunks"),
                         size = document_member(&chunks, "size");
    const bool is_ignifx = document_is_ignifx(document);
    const uint32_t cells = document->terrain.samples_x - 1;
    if (is_ignifx && cells % chunking->size != 0) {
        return KARST_FAIL_AT(error, size.json ? &size : resolution, KARST_INVALID, KARST_CODE_RESOLUTION,
                             "chunks of %u cells do not divide the %u cells of this resolution; set chunks.size to a "
                             "power of two up to %u",
                             chunking->size, cells, cells);
    }
    if (chunking->size > LARGEST_CHUNK) {
        return KARST_FAIL_EXPECTED(error, &size, "a whole number from 1 to 16384");
    }
    while (chunking->size % (1U << (chunking->lod_levels - 1)) != 0) {
        if (is_ignifx || document_has(&chunks, "lodLevels")) {
            return KARST_FAIL_AT(error, &size, KARST_INVALID, is_ignifx ? KARST_CODE_RESOLUTION : KARST_CODE_DOCUMENT,
                                 "is %u, and %u levels of detail need a multiple of %u; change it, or chunks.lodLevels",
                                 chunking->size, chunking->lod_levels, 1U << (chunking->lod_levels - 1));
        }
        chunking->lod_levels--;
    }
    return KARST_OK;
}
