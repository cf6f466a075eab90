/** Expressions, types and attributes. */
#include "wgsl/syntax/parser.h"

/** Between brackets, with an optional last comma. Returns how many there were. */
static uint32_t expression_list(wgsl_parser *parser, int opening, int closing) {
    const uint32_t bracket = karst_wgsl_open(parser, opening);
    uint32_t count = 0;
    while (next_kind(parser) != closing) {
        karst_wgsl_expression(parser);
        count++;
        if (!take_if(parser, ',')) {
            break;
        }
    }
    karst_wgsl_close(parser, bracket);
    return count;
}

void karst_wgsl_template(wgsl_parser *parser) {
    if (next_kind(parser) == TOKEN_TEMPLATE_START) {
        const uint32_t first = mark(parser);
        const uint32_t token = parser->at;
        if (parser->tree->tokens[token + 1].kind == TOKEN_TEMPLATE_END) {
            karst_wgsl_refuse(parser, "expected an argument between \"<\" and \">\"");
        }
        expression_list(parser, TOKEN_TEMPLATE_START, TOKEN_TEMPLATE_END);
        karst_wgsl_add_node(parser, NODE_TEMPLATE, token, first);
    }
}

void karst_wgsl_type(wgsl_parser *parser) {
    const uint32_t first = mark(parser);
    const uint32_t name = expect(parser, TOKEN_NAME, "a type");
    karst_wgsl_template(parser);
    if (next_kind(parser) == '<') {
        karst_wgsl_refuse(parser, "this \"<\" is never closed; end the type with \">\"");
    }
    karst_wgsl_add_node(parser, NODE_TYPE, name, first);
}

void karst_wgsl_name_or_call(wgsl_parser *parser) {
    const uint32_t first = mark(parser);
    const uint32_t name = take(parser);
    karst_wgsl_template(parser);
    const bool call = next_kind(parser) == '(';
    if (call) {
        expression_list(parser, '(', ')');
    }
    karst_wgsl_add_node(parser, call ? NODE_CALL : NODE_NAME, name, first);
}

/** An attribute that is not listed may take any number of arguments. */
static bool takes_arguments(wgsl_span name, uint32_t count) {
    static const char *const NONE[] = {"const", "invariant", "must_use", "vertex", "fragment", "compute", NULL};
    static const char *const ONE[] = {"align", "binding",  "blend_src", "builtin", "group",
                                      "id",    "location", "size",      NULL};
    if (span_find(name, NONE) >= 0 || span_find(name, ONE) >= 0) {
        return count == (span_find(name, ONE) >= 0);
    }
    if (span_is(name, "interpolate") || span_is(name, "workgroup_size")) {
        return count >= 1 && count <= (span_is(name, "interpolate") ? 2U : 3U);
    }
    return !span_is(name, "diagnostic") || count == 2;
}

void karst_wgsl_attributes(wgsl_parser *parser) {
    while (take_if(parser, '@')) {
        const uint32_t first = mark(parser);
        if (next_kind(parser) < TOKEN_NAME) {
            karst_wgsl_expected(parser, "an attribute's name");
        }
        const uint32_t name = take(parser);
        const uint32_t count = next_kind(parser) == '(' ? expression_list(parser, '(', ')') : 0;
        if (!takes_arguments(token_text(parser->tree, name), count)) {
            parser->at = parser->status == KARST_OK ? name : parser->at;
            karst_wgsl_refuse(parser, "this attribute has the wrong number of arguments");
        }
        karst_wgsl_add_node(parser, NODE_ATTRIBUTE, name, first);
    }
}

/** Any run of `.member` and `[index]`. */
static void accessors(wgsl_parser *parser, uint32_t first) {
    for (;;) {
        if (take_if(parser, '.')) {
            karst_wgsl_add_node(parser, NODE_MEMBER, expect(parser, TOKEN_NAME, "a member's name"), first);
        } else if (next_kind(parser) == '[') {
            const uint32_t bracket = karst_wgsl_open(parser, '[');
            karst_wgsl_expression(parser);
            karst_wgsl_close(parser, bracket);
            karst_wgsl_add_node(parser, NODE_OPERATOR, bracket, first);
        } else {
            return;
        }
    }
}

static void parenthesised(wgsl_parser *parser, void (*inside)(wgsl_parser *)) {
    const uint32_t bracket = karst_wgsl_open(parser, '(');
    inside(parser);
    karst_wgsl_close(parser, bracket);
}

/** Prefixes are a run of tokens, applied from the last, so that a long run needs no recursion. */
static void add_prefixes(wgsl_parser *parser, uint32_t start, uint32_t end, uint32_t first) {
    while (end > start) {
        karst_wgsl_add_node(parser, NODE_OPERATOR, --end, first);
    }
}

void karst_wgsl_reference(wgsl_parser *parser) {
    const uint32_t first = mark(parser);
    const uint32_t start = parser->at;
    while (next_kind(parser) == '*' || next_kind(parser) == '&') {
        take(parser);
    }
    const uint32_t end = parser->at;
    if (next_kind(parser) == '(') {
        parenthesised(parser, karst_wgsl_reference);
    } else {
        karst_wgsl_add_node(parser, NODE_NAME, expect(parser, TOKEN_NAME, "a statement"), first);
    }
    accessors(parser, first);
    add_prefixes(parser, start, end, first);
}

static bool is_prefix(int kind) {
    return kind == '-' || kind == '!' || kind == '~' || kind == '*' || kind == '&' || kind == TOKEN_MINUS_MINUS;
}

static void unary(wgsl_parser *parser) {
    const uint32_t first = mark(parser);
    const uint32_t start = parser->at;
    while (is_prefix(next_kind(parser))) {
        take(parser);
    }
    const uint32_t end = parser->at;
    const int kind = next_kind(parser);
    if (kind == TOKEN_NAME) {
        karst_wgsl_name_or_call(parser);
    } else if (kind == TOKEN_LITERAL || kind == TOKEN_TRUE || kind == TOKEN_FALSE) {
        karst_wgsl_add_node(parser, NODE_LITERAL, take(parser), first);
    } else if (kind == '(') {
        parenthesised(parser, karst_wgsl_expression);
    } else {
        karst_wgsl_expected(parser, "an expression");
    }
    accessors(parser, first);
    add_prefixes(parser, start, end, first);
}

/** Takes an operator and its right side. The left side is the nodes from `first` on. */
static void binary(wgsl_parser *parser, uint32_t first, void (*right_side)(wgsl_parser *)) {
    const uint32_t token = take(parser);
    right_side(parser);
    karst_wgsl_add_node(parser, NODE_OPERATOR, token, first);
}

// Each level of precedence comes in two parts, as only the operator after the first operand tells which applies.

static void finish_product(wgsl_parser *parser, uint32_t first) {
    while (next_kind(parser) == '*' || next_kind(parser) == '/' || next_kind(parser) == '%') {
        binary(parser, first, unary);
    }
}

static void product(wgsl_parser *parser) {
    const uint32_t first = mark(parser);
    unary(parser);
    finish_product(parser, first);
}

static void finish_shift_or_sum(wgsl_parser *parser, uint32_t first) {
    if (next_kind(parser) == TOKEN_SHIFT) {
        binary(parser, first, unary);
        return;
    }
    finish_product(parser, first);
    // Inside an expression, a--b subtracts a negative.
    while (next_kind(parser) == '+' || next_kind(parser) == '-' || next_kind(parser) == TOKEN_MINUS_MINUS) {
        binary(parser, first, product);
    }
}

static void shift_or_sum(wgsl_parser *parser) {
    const uint32_t first = mark(parser);
    unary(parser);
    finish_shift_or_sum(parser, first);
}

static bool is_comparison(int kind) {
    return kind == '<' || kind == '>' || kind == TOKEN_COMPARE;
}

static void finish_comparison(wgsl_parser *parser, uint32_t first) {
    finish_shift_or_sum(parser, first);
    if (is_comparison(next_kind(parser))) {
        binary(parser, first, shift_or_sum);
    }
}

static void comparison(wgsl_parser *parser) {
    const uint32_t first = mark(parser);
    unary(parser);
    finish_comparison(parser, first);
}

static bool is_bitwise(int kind) {
    return kind == '&' || kind == '|' || kind == '^';
}

static bool is_logical(int kind) {
    return kind == TOKEN_AND_AND || kind == TOKEN_OR_OR;
}

void karst_wgsl_expression(wgsl_parser *parser) {
    const uint32_t first = mark(parser);
    unary(parser);
    const bool bitwise = is_bitwise(next_kind(parser));
    if (!bitwise) {
        finish_comparison(parser, first);
    }
    const int chained = next_kind(parser);
    while ((bitwise || is_logical(chained)) && next_kind(parser) == chained) {
        binary(parser, first, bitwise ? unary : comparison);
    }
    const int kind = next_kind(parser);
    if (is_bitwise(kind) || is_logical(kind) || is_comparison(kind) || kind == TOKEN_SHIFT || kind == '+' ||
        kind == '-' || kind == '*' || kind == '/' || kind == '%') {
        karst_wgsl_refuse(parser, "WGSL gives these operators no order; add parentheses");
    }
}
