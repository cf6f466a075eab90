#include "files/export/json.h"

karst_status karst_export_json_text(karst_export_job *job, json_t *root, size_t flags, karst_bytes *text) {
    if (root == NULL) {
        return KARST_FAIL(job->error, KARST_INVALID, EXPORT_CODE_WRITE,
                          "the export cannot be described: a name is not UTF-8, or memory ran out");
    }
    text->size = json_dumpb(root, NULL, 0, flags);
    text->data = karst_arena_allocate(&job->arena, text->size + 1, 1);
    const bool made = text->data != NULL && json_dumpb(root, (char *)text->data, text->size, flags) > 0;
    json_decref(root);
    return made ? KARST_OK : KARST_FAIL_MEMORY(job->error);
}

karst_status karst_export_json(karst_export_job *job, const char *path, json_t *root) {
    karst_bytes text;
    // Fifteen digits give back any number that a person typed, as it was typed.
    KARST_TRY(karst_export_json_text(job, root, JSON_INDENT(2) | JSON_REAL_PRECISION(15), &text));
    text.data[text.size] = '\n';
    return karst_export_bytes(job, path, text.data, text.size + 1);
}

int karst_export_json_append(json_t **list, json_t *item) {
    if (json_array_append_new(*list, item) != 0) {
        json_decref(*list);
        *list = NULL;
    }
    return (int)json_array_size(*list) - 1;
}
