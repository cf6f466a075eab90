/** A brush's `stamp`, and the turning of its file into an image. */
#include "core/base/host.h"
#include "core/base/little_endian.h"
#include "core/base/path.h"
#include "core/brush/stamps.h"
#include "core/document/sections/sections.h"
#include "karst/brush.h"

#include <math.h>
#include <string.h>

/** One file, which all the stamps that name it in the same way share. */
typedef struct stamp_file {
    karst_image image; /**< One black pixel until the file is given. */
    karst_vec2 resolution;
    bool flip_rows;
    bool lacks_height; /**< In any of those stamps. */
    const char *address;
    struct stamp_file *branches[2];
} stamp_file;

static karst_status take_image(karst_document *document, document_slot *slot, karst_error *error) {
    stamp_file *stamp = slot->field;
    KARST_TRY(karst_stamp_check_values(&slot->file.image, error));
    stamp->image = slot->file.image;
    if (stamp->lacks_height) {
        karst_warn_of_stamp(document, &slot->file);
    }
    return KARST_OK;
}

static void convert_row(const uint8_t *bytes, size_t count, bool has_floats, void *row) {
    for (size_t i = 0; i < count && has_floats; i++, bytes += 4) {
        ((float *)row)[i] = little_float(bytes);
    }
    for (size_t i = 0; i < count && !has_floats; i++, bytes += 2) {
        ((uint16_t *)row)[i] = little_u16(bytes);
    }
}

static karst_status take_raw(karst_document *document, document_slot *slot, karst_error *error) {
    const stamp_file *stamp = slot->field;
    const bool has_floats = karst_path_ends_with(slot->file.path, ".r32");
    const size_t sample_size = has_floats ? 4 : 2;
    const size_t count = slot->file.size / sample_size;
    const size_t side = (size_t)sqrt((double)count);
    const size_t columns = stamp->resolution.x > 0 ? (size_t)stamp->resolution.x : side;
    const size_t rows = stamp->resolution.x > 0 ? (size_t)stamp->resolution.z : side;
    if (count == 0 || columns * rows * sample_size != slot->file.size) {
        return KARST_FAIL(
            error, KARST_INVALID, KARST_CODE_SAMPLE_COUNT,
            "its %zu bytes are not %zux%zu samples of %zu bits; give the stamp its \"resolution\": [x, z]",
            slot->file.size, columns, rows, 8 * sample_size);
    }
    uint8_t *pixels = karst_allocate(&document->host, slot->file.size, 1);
    if (!pixels) {
        return KARST_FAIL_MEMORY(error);
    }
    for (size_t row = 0; row < rows; row++) {
        convert_row((const uint8_t *)slot->file.bytes + row * columns * sample_size, columns, has_floats,
                    pixels + (stamp->flip_rows ? rows - 1 - row : row) * columns * sample_size);
    }
    karst_document_empty_slot(document, slot);
    slot->adopted = pixels;
    slot->file.image =
        (karst_image){(uint32_t)columns, (uint32_t)rows, 1, has_floats ? KARST_PIXEL_F32 : KARST_PIXEL_U16, pixels};
    return take_image(document, slot, error);
}

static const document_key image_file = {.kind = KEY_FILE, .role = KARST_FILE_MASK, .on_given = take_image};
static const document_key raw_file = {.kind = KEY_FILE, .role = KARST_FILE_DATA, .on_given = take_raw};

/** Where the file is in the document's tree, or belongs. Each bit of its address's hash picks a branch. */
static stamp_file **find_place(karst_document *document, const stamp_file *wanted) {
    uint32_t bits = document_text_hash(wanted->address);
    stamp_file **place = &document->stamp_files;
    for (stamp_file *other; (other = *place); bits >>= 1) {
        if (strcmp(other->address, wanted->address) == 0 && other->flip_rows == wanted->flip_rows &&
            other->resolution.x == wanted->resolution.x && other->resolution.z == wanted->resolution.z) {
            break;
        }
        place = &other->branches[bits & 1];
    }
    return place;
}

/** Reads the keys that say how to take the file. */
static karst_status read_layout(karst_document *document, const document_value *stamp, stamp_file *file,
                                karst_error *error) {
    static const document_key first_row_key = {.kind = KEY_FIRST_ROW};
    static const document_key resolution_key = {.kind = KEY_VEC2, .range = {1, KARST_MAX_SAMPLES}};
    const document_value first_row = document_member(stamp, "firstRow");
    const document_value resolution = document_member(stamp, "resolution");
    if (first_row.json) {
        KARST_TRY(karst_read_plain(document, &first_row, &first_row_key, &file->flip_rows, error));
    }
    return resolution.json ? karst_read_plain(document, &resolution, &resolution_key, &file->resolution, error)
                           : KARST_OK;
}

static karst_status read_source(karst_document *document, const document_value *value, void *target,
                                karst_error *error) {
    static const uint8_t black = 0;
    if (value->json->type != KARST_JSON_STRING || !value->json->string[0]) {
        return KARST_FAIL_EXPECTED(error, value, "the path of an image, a .r16 or a .r32");
    }
    const char *address = value->json->string;
    stamp_file wanted = {.image = {1, 1, 1, KARST_PIXEL_U8, &black}, .flip_rows = true, .address = address};
    KARST_TRY(read_layout(document, value->parent, &wanted, error));
    stamp_file **place = find_place(document, &wanted);
    if (!*place) {
        stamp_file *fresh = karst_arena_allocate(&document->arena, 1, sizeof *fresh);
        if (!fresh) {
            return KARST_FAIL_MEMORY(error);
        }
        *fresh = wanted;
        const bool is_raw = karst_path_ends_with(address, ".r16") || karst_path_ends_with(address, ".r32") ||
                            karst_path_ends_with(address, ".raw");
        document_slot *slot;
        KARST_TRY(karst_document_add_slot(document, value, is_raw ? &raw_file : &image_file, fresh, &slot, error));
        slot->flip_rows = wanted.flip_rows && !is_raw;
        fresh->address = slot->file.address;
        *place = fresh;
    }
    (*place)->lacks_height |= !document_has(value->parent, "height");
    karst_brush_stamp *stamp = target;
    stamp->image = &(*place)->image;
    const bool is_in_metres = karst_path_ends_with(address, ".r32") || karst_path_ends_with(address, ".exr");
    stamp->height = is_in_metres ? 1 : document->info.height;
    return KARST_OK;
}

static const char *const blends[] = {"add", "raise", "lower", "set", NULL};

// `source` reads `firstRow` and `resolution` too, and gets the whole struct, which starts with the image.
static const document_key keys[] = {
    KEY("source", CUSTOM, karst_brush_stamp, image, "An image, a .r16 or a .r32.", .read = read_source,
        .required = true, .schema = "\"type\": \"string\", \"minLength\": 1"),
    KEY("firstRow", CUSTOM, karst_brush_stamp, image, FIRST_ROW_FACTS),
    KEY("resolution", CUSTOM, karst_brush_stamp, image, "Samples along X and Z of a raw file that is not square.",
        .schema = "\"type\": \"array\", \"minItems\": 2, \"maxItems\": 2, \"items\": {\"type\": \"integer\"}"),
    KEY("height", NUMBER, karst_brush_stamp, height,
        "Metres for white; by default size.height. For a .r32 or an EXR it is a factor, by default 1.", .range = METRES,
        .schema = "\"type\": \"number\""),
    KEY("blend", CHOICE, karst_brush_stamp, blend, "Adds it to the ground, or stands it on the brush's plane.",
        .choices = blends),
};

const document_section karst_stamp_section = {KEYS(keys)};
