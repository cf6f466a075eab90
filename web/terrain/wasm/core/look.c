/** Giving a loaded document the material and environment of a later version of its text. */
#include "core.h"
#include "core/base/error.h"
#include "core/document/document.h"

#include <string.h>

const char *web_document_text(const karst_document *document) {
    return document->text;
}

bool web_documents_name_same_files(const karst_document *document, const karst_document *other) {
    bool is_same = document->info.file_count == other->info.file_count;
    for (uint32_t i = 0; is_same && i < document->info.file_count; i++) {
        const document_slot *slot = document->slots[i], *twin = other->slots[i];
        is_same = strcmp(slot->file.pointer, twin->file.pointer) == 0 &&
                  strcmp(slot->file.path, twin->file.path) == 0 && slot->flip_rows == twin->flip_rows;
    }
    return is_same;
}

static karst_status move_file(document_slot *from, karst_document *document, document_slot *to, karst_error *error) {
    to->file.given = from->file.given;
    to->file.image = from->file.image;
    to->file.bytes = from->file.bytes;
    to->file.size = from->file.size;
    to->adopted = from->adopted;
    from->adopted = NULL;
    return to->file.given && to->key->on_given ? to->key->on_given(document, to, error) : KARST_OK;
}

karst_status web_document_take_look(karst_document *document, karst_document *revision, karst_error *error) {
    for (uint32_t i = 0; i < document->info.file_count; i++) {
        const karst_document_file *file = &document->slots[i]->file;
        if (karst_file_is_for_drawing(file) && strncmp(file->pointer, "/scatter/", strlen("/scatter/")) != 0) {
            KARST_TRY(move_file(document->slots[i], revision, revision->slots[i], error));
            document->slots[i] = revision->slots[i];
        }
    }
    document->material = revision->material;
    document->environment = revision->environment;
    document->text = revision->text;
    document->text_size = revision->text_size;
    return KARST_OK;
}
