/** The bodies of functions. */
#include "wgsl/syntax/parser.h"

static void statement(wgsl_parser *parser);

void karst_wgsl_variable(wgsl_parser *parser, uint32_t first) {
    const int keyword = next_kind(parser);
    take(parser);
    if (keyword == TOKEN_VAR) {
        karst_wgsl_template(parser);
    }
    const uint32_t name = expect(parser, TOKEN_NAME, "a name");
    if (take_if(parser, ':')) {
        karst_wgsl_type(parser);
    }
    if (keyword == TOKEN_LET || keyword == TOKEN_CONST || next_kind(parser) == '=') {
        expect(parser, '=', "\"=\" and a value");
        karst_wgsl_expression(parser);
    }
    karst_wgsl_add_node(parser, keyword == TOKEN_VAR ? NODE_VARIABLE : NODE_VALUE, name, first);
}

/** The kind of the token after the next. */
static int kind_after_next(const wgsl_parser *parser) {
    return next_kind(parser) == TOKEN_END ? TOKEN_END : parser->tree->tokens[parser->at + 1].kind;
}

/** A call, an assignment, an increment or a decrement. */
static void action(wgsl_parser *parser) {
    const uint32_t first = mark(parser);
    const int second = kind_after_next(parser);
    if (next_kind(parser) == TOKEN_NAME && (second == '(' || second == TOKEN_TEMPLATE_START)) {
        karst_wgsl_name_or_call(parser);
        if (parser->tree->tokens[parser->at - 1].kind != ')') {
            karst_wgsl_expected(parser, "\"(\"");
        }
        return;
    }
    const bool phony = take_if(parser, '_');
    if (!phony) {
        karst_wgsl_reference(parser);
    }
    const uint32_t token = parser->at;
    if (take_if(parser, '=') || (!phony && take_if(parser, TOKEN_UPDATE))) {
        karst_wgsl_expression(parser);
    } else if (phony || !(take_if(parser, TOKEN_PLUS_PLUS) || take_if(parser, TOKEN_MINUS_MINUS))) {
        karst_wgsl_expected(parser, "an assignment or a call");
    }
    karst_wgsl_add_node(parser, NODE_STATEMENT, token, first);
}

static void variable_or_action(wgsl_parser *parser) {
    const int kind = next_kind(parser);
    if (kind == TOKEN_VAR || kind == TOKEN_LET || kind == TOKEN_CONST) {
        karst_wgsl_variable(parser, mark(parser));
    } else {
        action(parser);
    }
}

static bool at_break_if(const wgsl_parser *parser) {
    return next_kind(parser) == TOKEN_BREAK && kind_after_next(parser) == TOKEN_IF;
}

/** Statements in braces. `ending`, if not NULL, takes what only this kind of block may end with. */
static void braced(wgsl_parser *parser, void (*ending)(wgsl_parser *)) {
    const uint32_t first = mark(parser);
    karst_wgsl_attributes(parser);
    const uint32_t brace = karst_wgsl_open(parser, '{');
    while (next_kind(parser) != '}' && next_kind(parser) != TOKEN_END && next_kind(parser) != TOKEN_FN &&
           next_kind(parser) != TOKEN_CONTINUING && !at_break_if(parser)) {
        statement(parser);
    }
    if (ending) {
        ending(parser);
    }
    if (at_break_if(parser)) {
        karst_wgsl_refuse(parser, "\"break if\" belongs at the end of a continuing block");
    }
    karst_wgsl_close(parser, brace);
    karst_wgsl_add_node(parser, NODE_BLOCK, brace, first);
}

void karst_wgsl_block(wgsl_parser *parser) {
    braced(parser, NULL);
}

static void optional_break_if(wgsl_parser *parser) {
    if (at_break_if(parser)) {
        const uint32_t first = mark(parser);
        const uint32_t keyword = take(parser);
        take(parser);
        karst_wgsl_expression(parser);
        expect(parser, ';', "\";\"");
        karst_wgsl_add_node(parser, NODE_STATEMENT, keyword, first);
    }
}

static void optional_continuing(wgsl_parser *parser) {
    if (take_if(parser, TOKEN_CONTINUING)) {
        braced(parser, optional_break_if);
    }
}

static void if_clauses(wgsl_parser *parser) {
    do {
        karst_wgsl_expression(parser);
        karst_wgsl_block(parser);
        if (!take_if(parser, TOKEN_ELSE)) {
            return;
        }
    } while (take_if(parser, TOKEN_IF));
    karst_wgsl_block(parser);
}

static void case_selectors(wgsl_parser *parser) {
    do {
        if (!take_if(parser, TOKEN_DEFAULT)) {
            karst_wgsl_expression(parser);
        }
    } while (take_if(parser, ',') && next_kind(parser) != ':' && next_kind(parser) != '{' && next_kind(parser) != '@');
}

static void switch_clauses(wgsl_parser *parser) {
    karst_wgsl_expression(parser);
    karst_wgsl_attributes(parser);
    const uint32_t brace = karst_wgsl_open(parser, '{');
    do {
        if (!take_if(parser, TOKEN_DEFAULT)) {
            expect(parser, TOKEN_CASE, "\"case\" or \"default\"");
            case_selectors(parser);
        }
        take_if(parser, ':');
        karst_wgsl_block(parser);
    } while (next_kind(parser) != '}' && next_kind(parser) != TOKEN_END);
    karst_wgsl_close(parser, brace);
}

static void for_clauses(wgsl_parser *parser) {
    const uint32_t first = mark(parser);
    const uint32_t bracket = karst_wgsl_open(parser, '(');
    if (next_kind(parser) != ';') {
        variable_or_action(parser);
    }
    expect(parser, ';', "\";\"");
    if (next_kind(parser) != ';') {
        karst_wgsl_expression(parser);
    }
    expect(parser, ';', "\";\"");
    if (next_kind(parser) != ')') {
        action(parser);
    }
    karst_wgsl_close(parser, bracket);
    karst_wgsl_block(parser);
    karst_wgsl_add_node(parser, NODE_BLOCK, bracket, first);
}

/** A statement that ends with a block, and may have attributes. */
static void compound(wgsl_parser *parser) {
    const uint32_t first = mark(parser);
    karst_wgsl_attributes(parser);
    const uint32_t keyword = parser->at;
    if (take_if(parser, TOKEN_IF)) {
        if_clauses(parser);
    } else if (take_if(parser, TOKEN_SWITCH)) {
        switch_clauses(parser);
    } else if (take_if(parser, TOKEN_FOR)) {
        for_clauses(parser);
    } else if (take_if(parser, TOKEN_LOOP)) {
        braced(parser, optional_continuing);
    } else {
        if (take_if(parser, TOKEN_WHILE)) {
            karst_wgsl_expression(parser);
        }
        karst_wgsl_block(parser);
    }
    karst_wgsl_add_node(parser, NODE_STATEMENT, keyword, first);
}

static void statement(wgsl_parser *parser) {
    const uint32_t first = mark(parser);
    const int kind = next_kind(parser);
    switch (kind) {
    case '@':
    case '{':
    case TOKEN_IF:
    case TOKEN_SWITCH:
    case TOKEN_FOR:
    case TOKEN_LOOP:
    case TOKEN_WHILE:
        compound(parser);
        return;
    case TOKEN_RETURN:
    case TOKEN_CONST_ASSERT:
    case TOKEN_BREAK:
    case TOKEN_CONTINUE:
    case TOKEN_DISCARD: {
        const uint32_t keyword = take(parser);
        if (kind == TOKEN_CONST_ASSERT || (kind == TOKEN_RETURN && next_kind(parser) != ';')) {
            karst_wgsl_expression(parser);
        }
        karst_wgsl_add_node(parser, NODE_STATEMENT, keyword, first);
        break;
    }
    case ';':
        break;
    default:
        variable_or_action(parser);
    }
    expect(parser, ';', "\";\"");
}
