#include "wgsl/syntax/parser.h"

#include "core/base/host.h"

#include <stdio.h>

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
