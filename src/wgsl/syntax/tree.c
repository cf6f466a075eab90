#include "wgsl/syntax/tree.h"

#include "core/base/host.h"

karst_status karst_wgsl_fail(const wgsl_tree *tree, karst_error *error, uint32_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    karst_error_set_list(error, KARST_INVALID, KARST_CODE_WGSL_SYNTAX, format, arguments);
    va_end(arguments);
    karst_error_set_file(error, tree->source.file, line);
    return KARST_INVALID;
}

karst_status karst_wgsl_parse(wgsl_tree *tree, const karst_wgsl_source *source, karst_error *error) {
    if (!source || (!source->text && source->size > 0)) {
        return KARST_FAIL_ARGUMENT(error, "the WGSL source is NULL");
    }
    if (source->size > KARST_MAX_WGSL_BYTES) {
        (void)KARST_FAIL_LIMIT(error, "the file has %zu bytes, past the limit of 4 MiB for WGSL", source->size);
        karst_error_set_file(error, source->file, 0);
        return KARST_OVER_LIMIT;
    }
    const wgsl_span all = {source->text ? source->text : "", source->size};
    const size_t mark = span_starts(all, "\xEF\xBB\xBF") ? 3 : 0;
    tree->source = (karst_wgsl_source){source->file, all.text + mark, all.length - mark};
    if (span_starts(all, "\xFF\xFE") || span_starts(all, "\xFE\xFF")) {
        return karst_wgsl_fail(tree, error, 1, "the file is UTF-16; save it as UTF-8");
    }
    if (!karst_wgsl_add_keywords(tree)) {
        return KARST_FAIL_MEMORY(error);
    }
    KARST_TRY(karst_wgsl_tokenize(tree, error));
    KARST_TRY(karst_wgsl_build_nodes(tree, error));
    return karst_wgsl_resolve(tree, error);
}

void karst_wgsl_release(wgsl_tree *tree) {
    karst_release(tree->host, tree->tokens);
    karst_release(tree->host, tree->nodes);
    karst_release(tree->host, tree->symbols);
    karst_release(tree->host, tree->slots);
    *tree = (wgsl_tree){.host = tree->host};
}

karst_status karst_wgsl_check_syntax(const karst_wgsl_source *source, const karst_host *host, karst_error *error) {
    karst_host full;
    KARST_TRY(karst_host_read(&full, host, error));
    wgsl_tree tree = {.host = &full};
    const karst_status status = karst_wgsl_parse(&tree, source, error);
    karst_wgsl_release(&tree);
    return status;
}
