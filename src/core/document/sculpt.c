/** The sculpt file beside a document, which the document does not name and which need not exist. */
#include "core/base/host.h"
#include "core/base/path.h"
#include "core/commit/records.h"
#include "core/document/reader.h"

#include <string.h>

bool karst_document_place_sculpt(karst_document *document) {
    static const char ending[] = ".sculpt";
    const char *path = document->info.path;
    document->sculpt = (karst_document_file){.role = KARST_FILE_DATA, .address = "", .path = "", .pointer = ""};
    if (!path[0]) {
        return true;
    }
    size_t length = karst_path_is_url(path) ? strcspn(path, "?#") : strlen(path);
    char *beside = karst_arena_allocate(&document->arena, length + sizeof ending, 1);
    if (beside) {
        memcpy(beside, path, length);
        length -= karst_path_ends_with(beside, ".json") ? strlen(".json") : 0;
        memcpy(beside + length, ending, sizeof ending);
        document->sculpt.path = beside;
        document->sculpt.address = karst_path_name(beside);
    }
    return beside != NULL;
}

const karst_document_file *karst_document_get_sculpt(const karst_document *document) {
    return &document->sculpt;
}

karst_status karst_document_give_sculpt(karst_document *document, const void *bytes, size_t size,
                                        karst_ownership ownership, karst_error *error) {
    const void *adopted = ownership == KARST_ADOPTED ? bytes : NULL;
    karst_document_file *file = &document->sculpt;
    const karst_status status =
        file->given ? KARST_FAIL_ARGUMENT(error, "the document has its sculpt file already")
                    : karst_sculpt_file_check(&document->terrain, bytes, size, file->path, &document->host, error);
    if (status != KARST_OK) {
        karst_release(&document->host, adopted);
        karst_error_set_file(error, file->path, 0);
        return status;
    }
    file->given = true;
    document->terrain.sculpt = file->bytes = bytes;
    document->terrain.sculpt_size = file->size = size;
    document->adopted_sculpt = adopted;
    return KARST_OK;
}
