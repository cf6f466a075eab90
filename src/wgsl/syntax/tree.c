#include "wgsl/syntax/tree.h"

#include "core/base/host.h"
#include "wgsl/syntax/parser.h"

#include <stdio.h>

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
        return KARST_FAIL_IN_FILE(error, source->file, 0, KARST_OVER_LIMIT, KARST_CODE_LIMIT,
                                  "the file has %zu bytes, past the limit of 4 MiB for WGSL", source->size);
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

static void stop(wgsl_parser *parser, karst_status status) {
    parser->status = status;
    parser->at = parser->tree->token_count - 1;
}

void karst_wgsl_refuse(wgsl_parser *parser, const char *complaint) {
    if (parser->status == KARST_OK) {
        const uint32_t line = parser->tree->tokens[parser->at].line;
        stop(parser, karst_wgsl_fail(parser->tree, parser->error, line, "%s", complaint));
    }
}

void karst_wgsl_expected(wgsl_parser *parser, const char *what) {
    const wgsl_span found = token_text(parser->tree, parser->at);
    char complaint[256];
    if (next_kind(parser) == TOKEN_END) {
        snprintf(complaint, sizeof complaint, "expected %s, but the file ends", what);
    } else if (next_kind(parser) == TOKEN_RESERVED) {
        snprintf(complaint, sizeof complaint, "expected %s, but found \"%.*s\", a word that WGSL reserves", what,
                 SPAN(found));
    } else {
        snprintf(complaint, sizeof complaint, "expected %s, but found \"%.*s\"", what, SPAN(found));
    }
    karst_wgsl_refuse(parser, complaint);
}

void karst_wgsl_add_node(wgsl_parser *parser, wgsl_node_kind kind, uint32_t token, uint32_t first) {
    wgsl_tree *tree = parser->tree;
    if (parser->status != KARST_OK) {
        return;
    }
    if (tree->node_count == tree->node_capacity &&
        !karst_reserve(tree->host, &tree->nodes, &tree->node_capacity,
                       tree->node_count + tree->token_count - parser->at, sizeof(wgsl_node))) {
        stop(parser, KARST_FAIL_MEMORY(parser->error));
        return;
    }
    tree->nodes[tree->node_count++] =
        (wgsl_node){.kind = kind, .token = token, .first = first, .local = parser->in_function};
}

uint32_t karst_wgsl_open(wgsl_parser *parser, int bracket) {
    if (++parser->depth > KARST_MAX_WGSL_NESTING && parser->status == KARST_OK) {
        karst_wgsl_refuse(parser, "brackets nest past the limit of 256; move a part into a function");
        parser->status = KARST_OVER_LIMIT;
        if (parser->error) {
            parser->error->status = KARST_OVER_LIMIT;
        }
    }
    return expect(parser, bracket, bracket == '{' ? "\"{\"" : "\"(\"");
}

void karst_wgsl_close(wgsl_parser *parser, uint32_t opening) {
    const wgsl_token *token = &parser->tree->tokens[opening];
    const int closing = token->kind == '(' ? ')' : token->kind == '[' ? ']' : token->kind == '{' ? '}' : '>';
    parser->depth--;
    if (parser->status == KARST_OK && !take_if(parser, closing == '>' ? TOKEN_TEMPLATE_END : closing)) {
        char what[64];
        snprintf(what, sizeof what, "\"%c\" to match the \"%c\" of line %u", closing,
                 parser->tree->source.text[token->offset], (unsigned)token->line);
        karst_wgsl_expected(parser, what);
    }
}
