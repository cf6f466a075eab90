#include "files/support/documents.h"

watched_host document_host;

static karst_status load(const char *text, karst_document **document, karst_error *error) {
    watch_host(&document_host);
    karst_load_options options = karst_load_options_default();
    options.host = &document_host.host;
    return karst_document_load_text("test.terrain.json", text, strlen(text), &options, document, error);
}

karst_document *load_document(const char *text) {
    karst_document *document = NULL;
    karst_error error;
    assert_ok(load(text, &document, &error), &error);
    return document;
}

karst_terrain *load_terrain(const char *text) {
    karst_document *document = load_document(text);
    karst_terrain *terrain = NULL;
    karst_error error;
    assert_ok(karst_document_build(document, &terrain, &error), &error);
    karst_document_destroy(document);
    return terrain;
}

karst_status try_document(const char *text, karst_error *error) {
    karst_document *document = NULL;
    const karst_status status = load(text, &document, error);
    karst_document_destroy(document);
    assert_int_equal(document_host.live, 0);
    return status;
}

void check_refused(const char *text, const char *part, const char *file, int line) {
    karst_error error;
    char message[KARST_ERROR_TEXT_SIZE] = "it was accepted";
    if (try_document(text, &error) != KARST_OK) {
        karst_error_format(&error, message, sizeof message);
    }
    check_contains(message, part, file, line);
}

const char *warning_text(int index) {
    static char text[KARST_ERROR_TEXT_SIZE];
    require(index < document_host.warning_count, "there are only %d warnings", document_host.warning_count);
    return karst_error_format(&document_host.warnings[index], text, sizeof text);
}
