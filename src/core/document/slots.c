/** The files that a document names, and the calls by which the host supplies them. */
#include "core/base/host.h"
#include "core/base/path.h"
#include "core/base/pixels.h"
#include "core/document/reader.h"

#include <string.h>

karst_status karst_document_add_slot(karst_document *document, const document_value *address, const document_key *key,
                                     void *field, document_slot **result, karst_error *error) {
    const char *text = address->json->string;
    if (strpbrk(text, "\b\f\n\r\t")) {
        return KARST_FAIL_KEY(
            error, address,
            "JSON reads \\b, \\f, \\n, \\r and \\t as control characters; in a path, write / in place of \\");
    }
    karst_arena *arena = &document->arena;
    document_slot *slot = karst_arena_allocate(arena, 1, sizeof *slot);
    if (!slot || !karst_reserve(&document->host, (void *)&document->slots, &document->slot_capacity,
                                (size_t)document->info.file_count + 1, sizeof(document_slot *))) {
        return KARST_FAIL_MEMORY(error);
    }
    char pointer[sizeof error->pointer];
    karst_value_pointer(address, pointer, sizeof pointer);
    slot->key = key;
    slot->field = field;
    slot->file = (karst_document_file){.role = key->role,
                                       .address = karst_arena_text(arena, text, strlen(text)),
                                       .path = karst_path_resolve(arena, document->info.path, text),
                                       .pointer = karst_arena_text(arena, pointer, strlen(pointer))};
    if (!slot->file.address || !slot->file.path || !slot->file.pointer) {
        return KARST_FAIL_MEMORY(error);
    }
    if (document_is_ignifx(document) && strchr(text, '\\')) {
        karst_value_warning(document, address, "ignifx itself does not take a backslash for a slash; write /");
    }
    document->slots[document->info.file_count++] = slot;
    *result = slot;
    return KARST_OK;
}

void karst_document_empty_slot(karst_document *document, document_slot *slot) {
    karst_release(&document->host, slot->adopted);
    slot->adopted = NULL;
    slot->file.image = (karst_image){0};
    slot->file.bytes = NULL;
    slot->file.size = 0;
}

const karst_document_file *karst_document_get_file(const karst_document *document, uint32_t index) {
    return index < document->info.file_count ? &document->slots[index]->file : NULL;
}

void karst_document_blame(const karst_document *document, uint32_t index, karst_error *error) {
    const karst_document_file *file = karst_document_get_file(document, index);
    if (error && file) {
        karst_error_set(error, error->status, error->code, "%.400s: %s", file->path, error->message);
        karst_error_set_pointer(error, "%s", file->pointer);
        karst_document_locate(document, error);
    }
}

static karst_status flip_rows(karst_document *document, document_slot *slot, karst_error *error) {
    karst_image *image = &slot->file.image;
    karst_image row = *image;
    row.height = 1;
    const size_t row_size = karst_image_byte_count(&row);
    char *flipped = karst_allocate(&document->host, image->height, row_size);
    if (!flipped) {
        return KARST_FAIL_MEMORY(error);
    }
    for (size_t y = 0; y < image->height; y++) {
        memcpy(flipped + y * row_size, (const char *)image->pixels + (image->height - 1 - y) * row_size, row_size);
    }
    karst_release(&document->host, slot->adopted);
    slot->adopted = image->pixels = flipped;
    return KARST_OK;
}

static karst_status prepare_contents(karst_document *document, document_slot *slot, karst_error *error) {
    const karst_image *image = &slot->file.image;
    if (slot->file.role == KARST_FILE_TEXTURE &&
        (image->width > KARST_MAX_TEXTURE_SIDE || image->height > KARST_MAX_TEXTURE_SIDE)) {
        return KARST_FAIL_LIMIT(error, "the image is %ux%u, and the limit is %d pixels a side; scale it down",
                                image->width, image->height, KARST_MAX_TEXTURE_SIDE);
    }
    if (slot->flip_rows) {
        KARST_TRY(flip_rows(document, slot, error));
    }
    if (slot->file.role == KARST_FILE_MASK && slot->key->kind == KEY_IMAGE) { // A stamp is heights, and no mask.
        KARST_TRY(karst_document_normalise_mask(document, slot, error));
    }
    return slot->key->on_given ? slot->key->on_given(document, slot, error) : KARST_OK;
}

/** `contents` has an image or bytes, and `adopted` is the memory that the document takes over, if any. */
static karst_status give(karst_document *document, uint32_t index, const karst_document_file *contents,
                         const void *adopted, karst_error *error) {
    document_slot *slot = index < document->info.file_count ? document->slots[index] : NULL;
    const bool is_image = karst_image_is_usable(&contents->image);
    const bool suits = slot && slot->file.role != KARST_FILE_MODEL && (is_image || contents->bytes) &&
                       (slot->file.role == KARST_FILE_HEIGHTMAP || is_image == karst_file_is_image(&slot->file));
    if (!suits || slot->file.given) {
        karst_release(&document->host, adopted);
        return KARST_FAIL_ARGUMENT(error, "file %u of the document does not exist, is given already, or is no %s",
                                   index, contents->bytes ? "plain bytes" : "image like this");
    }
    slot->file.image = contents->image;
    slot->file.bytes = contents->bytes;
    slot->file.size = contents->size;
    slot->adopted = adopted;
    const karst_status status = prepare_contents(document, slot, error);
    slot->file.given = status == KARST_OK;
    if (status != KARST_OK) {
        karst_document_empty_slot(document, slot);
        if (!error || !error->file[0]) {
            karst_document_blame(document, index, error);
        }
    }
    return status;
}

karst_status karst_document_give_image(karst_document *document, uint32_t index, const karst_image *image,
                                       karst_ownership ownership, karst_error *error) {
    const karst_document_file contents = {.image = image ? *image : (karst_image){0}};
    return give(document, index, &contents, ownership == KARST_ADOPTED ? contents.image.pixels : NULL, error);
}

karst_status karst_document_give_bytes(karst_document *document, uint32_t index, const void *bytes, size_t size,
                                       karst_ownership ownership, karst_error *error) {
    const karst_document_file contents = {.bytes = !bytes && size == 0 ? "" : bytes, .size = size};
    return give(document, index, &contents, ownership == KARST_ADOPTED ? bytes : NULL, error);
}

karst_status karst_document_give_model(karst_document *document, uint32_t index, const karst_model *model,
                                       karst_ownership ownership, karst_error *error) {
    document_slot *slot = index < document->info.file_count ? document->slots[index] : NULL;
    const void *adopted = ownership == KARST_ADOPTED ? model : NULL;
    const karst_status status =
        slot && slot->file.role == KARST_FILE_MODEL && !slot->file.given
            ? karst_model_check(model, error)
            : KARST_FAIL_ARGUMENT(error, "file %u of the document does not exist, is given already, or is no model",
                                  index);
    if (status != KARST_OK) {
        karst_release(&document->host, adopted);
        karst_document_blame(document, index, error);
        return status;
    }
    slot->adopted = adopted;
    slot->file.given = true;
    *(const karst_model **)slot->field = model;
    return KARST_OK;
}
