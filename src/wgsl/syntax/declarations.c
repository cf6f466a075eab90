/** Module scope: directives and declarations. */
#include "wgsl/syntax/parser.h"

static bool is_directive(int kind) {
    return kind == TOKEN_ENABLE || kind == TOKEN_REQUIRES || kind == TOKEN_DIAGNOSTIC;
}

static void directive(wgsl_parser *parser) {
    const uint32_t keyword = parser->at;
    if (take_if(parser, TOKEN_DIAGNOSTIC)) {
        const uint32_t bracket = karst_wgsl_open(parser, '(');
        expect(parser, TOKEN_NAME, "a severity");
        expect(parser, ',', "\",\"");
        expect(parser, TOKEN_NAME, "a rule's name");
        if (take_if(parser, '.')) {
            expect(parser, TOKEN_NAME, "a rule's name");
        }
        take_if(parser, ',');
        karst_wgsl_close(parser, bracket);
    } else {
        take(parser);
        do {
            expect(parser, TOKEN_NAME, "an extension's name");
        } while (take_if(parser, ',') && next_kind(parser) != ';');
    }
    expect(parser, ';', "\";\"");
    karst_wgsl_add_node(parser, NODE_DIRECTIVE, keyword, mark(parser));
}

/** Fields or parameters, with an optional last comma. */
static void typed_names(wgsl_parser *parser, wgsl_node_kind kind, int closing) {
    do {
        const uint32_t first = mark(parser);
        karst_wgsl_attributes(parser);
        const uint32_t name = expect(parser, TOKEN_NAME, kind == NODE_FIELD ? "a member's name" : "a parameter's name");
        expect(parser, ':', "\":\" and a type");
        karst_wgsl_type(parser);
        karst_wgsl_add_node(parser, kind, name, first);
    } while (take_if(parser, ',') && next_kind(parser) != closing);
}

static void structure(wgsl_parser *parser, uint32_t first) {
    const uint32_t name = expect(parser, TOKEN_NAME, "a name");
    const uint32_t brace = karst_wgsl_open(parser, '{');
    typed_names(parser, NODE_FIELD, '}');
    if (next_kind(parser) == ';' || next_kind(parser) == TOKEN_NAME || next_kind(parser) == '@') {
        karst_wgsl_expected(parser, "\",\" between members");
    }
    karst_wgsl_close(parser, brace);
    karst_wgsl_add_node(parser, NODE_STRUCT, name, first);
}

static void function(wgsl_parser *parser, uint32_t first) {
    const uint32_t name = expect(parser, TOKEN_NAME, "a name");
    parser->in_function = true;
    const uint32_t parameters = mark(parser);
    const uint32_t bracket = karst_wgsl_open(parser, '(');
    if (next_kind(parser) != ')') {
        typed_names(parser, NODE_PARAMETER, ')');
    }
    karst_wgsl_close(parser, bracket);
    karst_wgsl_add_node(parser, NODE_PARAMETERS, bracket, parameters);
    const uint32_t result = mark(parser);
    if (take_if(parser, TOKEN_ARROW)) {
        karst_wgsl_attributes(parser);
        karst_wgsl_type(parser);
    }
    karst_wgsl_add_node(parser, NODE_RESULT, name, result);
    karst_wgsl_block(parser);
    parser->in_function = false;
    karst_wgsl_add_node(parser, NODE_FUNCTION, name, first);
}

/** A declaration that ends with a semicolon, less that. */
static void simple_declaration(wgsl_parser *parser, uint32_t first) {
    const uint32_t keyword = parser->at;
    const int kind = next_kind(parser);
    if (kind == TOKEN_VAR || kind == TOKEN_OVERRIDE || kind == TOKEN_CONST) {
        karst_wgsl_variable(parser, first);
    } else if (take_if(parser, TOKEN_ALIAS)) {
        const uint32_t name = expect(parser, TOKEN_NAME, "a name");
        expect(parser, '=', "\"=\" and a type");
        karst_wgsl_type(parser);
        karst_wgsl_add_node(parser, NODE_ALIAS, name, first);
    } else if (take_if(parser, TOKEN_CONST_ASSERT)) {
        karst_wgsl_expression(parser);
        karst_wgsl_add_node(parser, NODE_STATEMENT, keyword, first);
    } else if (kind == TOKEN_LET) {
        karst_wgsl_refuse(parser, "\"let\" belongs inside a function; write \"const\"");
    } else if (is_directive(kind)) {
        karst_wgsl_refuse(parser, "a directive must come before every declaration; move it to the top");
    } else if (kind != ';') {
        karst_wgsl_expected(parser, "a declaration (fn, struct, const, var, override or alias)");
    }
}

static void declaration(wgsl_parser *parser) {
    const uint32_t first = mark(parser);
    karst_wgsl_attributes(parser);
    const int kind = next_kind(parser);
    if (mark(parser) != first && kind != TOKEN_FN && kind != TOKEN_VAR && kind != TOKEN_OVERRIDE) {
        karst_wgsl_expected(parser, "fn, var or override after an attribute");
    }
    if (take_if(parser, TOKEN_FN)) {
        function(parser, first);
    } else if (take_if(parser, TOKEN_STRUCT)) {
        structure(parser, first);
    } else {
        simple_declaration(parser, first);
        expect(parser, ';', "\";\"");
    }
}

karst_status karst_wgsl_build_nodes(wgsl_tree *tree, karst_error *error) {
    wgsl_parser parser = {.tree = tree, .error = error};
    karst_wgsl_add_node(&parser, NODE_NONE, tree->token_count - 1, 0);
    const uint32_t first = mark(&parser);
    while (is_directive(next_kind(&parser))) {
        directive(&parser);
    }
    while (next_kind(&parser) != TOKEN_END) {
        declaration(&parser);
    }
    karst_wgsl_add_node(&parser, NODE_MODULE, parser.at, first);
    return parser.status;
}
