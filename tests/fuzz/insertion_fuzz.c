/** A document to which roads are imported. If it loads, it must load with one more brush once that is written in. */
#include "geo/paths/insertion.h"
#include "karst/brush.h"
#include "support/fuzzing.h"

static bool wants_nothing(void *user, const karst_document_file *file) {
    (void)user, (void)file;
    return false;
}

static karst_status count_brushes(const char *text, size_t size, uint32_t *count, karst_error *error) {
    karst_load_options options = karst_load_options_default();
    options.host = frugal_host();
    options.wants = wants_nothing;
    karst_document *document = NULL;
    const karst_status status = karst_document_load_text("", text, size, &options, &document, error);
    // Roads are added only to a document that says where on Earth it lies.
    const karst_document_info *info = status == KARST_OK ? karst_document_get_info(document) : NULL;
    *count = info && info->georeference ? info->terrain->brush_count : UINT32_MAX;
    karst_document_destroy(document);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = exact_copy(data, size, 1), *written;
    size_t written_size;
    uint32_t before, after;
    karst_error error;
    if (succeeded(count_brushes(text, size, &before, &error), &error) && before != UINT32_MAX) {
        FILE *out = open_memstream(&written, &written_size);
        promise(karst_write_with_brushes(out, text, size, "\n\t\t{\"mode\": \"set\"}", frugal_host()));
        promise(fclose(out) == 0);
        promise(!had_room(count_brushes(written, written_size, &after, &error), &error) || after == before + 1);
        free(written);
    }
    free(text);
    promise_no_leak();
    return 0;
}
