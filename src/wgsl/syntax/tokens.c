/** Text to tokens. The same pass tells template lists from comparisons, by the specification's "list discovery". */
#include "core/base/host.h"
#include "wgsl/syntax/characters.h"
#include "wgsl/syntax/tree.h"

/** A `<` after a word, which starts a template list if a `>` follows at the same depth of brackets. */
typedef struct template_candidate {
    uint32_t token, depth;
} template_candidate;

typedef struct scanner {
    wgsl_tree *tree;
    karst_error *error;
    const char *at, *end;
    uint32_t line, depth;
    template_candidate *candidates;
    size_t candidate_count, candidate_capacity;
} scanner;

/** 0 past the end. */
static inline int peek(const scanner *scan, size_t ahead) {
    return (size_t)(scan->end - scan->at) > ahead ? (unsigned char)scan->at[ahead] : 0;
}

static wgsl_character peek_wide(const scanner *scan) {
    return karst_wgsl_wide_character(scan->at, (size_t)(scan->end - scan->at));
}

/** Steps over one byte that may end a line. */
static inline void step(scanner *scan) {
    scan->line += *scan->at == '\n' || (*scan->at == '\r' && peek(scan, 1) != '\n');
    scan->at++;
}

static void skip_line_comment(scanner *scan) {
    for (int byte; (byte = peek(scan, 0)) != 0 && (byte < '\n' || byte > '\r'); scan->at++) {
        if (byte >= 0xC0 && peek_wide(scan).kind == CHARACTER_LINE_BREAK) {
            return;
        }
    }
}

static karst_status skip_block_comment(scanner *scan) {
    const uint32_t first_line = scan->line;
    size_t depth = 0;
    do {
        if (scan->at == scan->end) {
            return karst_wgsl_fail(scan->tree, scan->error, first_line,
                                   "this comment is never closed; end it with */ (comments nest)");
        }
        if (peek(scan, 0) == '/' && peek(scan, 1) == '*') {
            depth++;
            scan->at += 2;
        } else if (peek(scan, 0) == '*' && peek(scan, 1) == '/') {
            depth--;
            scan->at += 2;
        } else {
            step(scan);
        }
    } while (depth > 0);
    return KARST_OK;
}

static karst_status skip_to_token(scanner *scan) {
    for (;;) {
        const int byte = peek(scan, 0);
        if (is_blank(byte)) {
            step(scan);
        } else if (byte == '/' && peek(scan, 1) == '/') {
            skip_line_comment(scan);
        } else if (byte == '/' && peek(scan, 1) == '*') {
            KARST_TRY(skip_block_comment(scan));
        } else if (byte >= 0x80 &&
                   (peek_wide(scan).kind == CHARACTER_BLANK || peek_wide(scan).kind == CHARACTER_LINE_BREAK)) {
            scan->at += peek_wide(scan).length;
        } else {
            return KARST_OK;
        }
    }
}

static karst_status refuse_character(const scanner *scan) {
    const int byte = peek(scan, 0);
    if (byte > ' ' && byte < 0x7F) {
        return karst_wgsl_fail(scan->tree, scan->error, scan->line, "WGSL has no use for the character %c%s", byte,
                               byte == '?' ? "; write select(ifFalse, ifTrue, condition)" : "; remove it");
    }
    if (byte >= 0x80 && peek_wide(scan).kind == CHARACTER_INVALID) {
        return karst_wgsl_fail(scan->tree, scan->error, scan->line, "this line is not UTF-8; save the file as UTF-8");
    }
    return karst_wgsl_fail(scan->tree, scan->error, scan->line, "WGSL has no use for the character U+%04X; remove it",
                           byte >= 0x80 ? (unsigned)peek_wide(scan).code_point : (unsigned)byte);
}

static karst_status scan_word(scanner *scan, wgsl_token *token) {
    const char *start = scan->at;
    for (;;) {
        while (is_word_byte(peek(scan, 0))) {
            scan->at++;
        }
        if (peek(scan, 0) < 0x80 || peek_wide(scan).kind != CHARACTER_LETTER) {
            break;
        }
        scan->at += peek_wide(scan).length;
    }
    const wgsl_span word = {start, (size_t)(scan->at - start)};
    if (word.length == 0) {
        return refuse_character(scan);
    }
    if (span_is(word, "_")) {
        token->kind = '_';
        return KARST_OK;
    }
    if (span_starts(word, "__")) {
        return karst_wgsl_fail(scan->tree, scan->error, scan->line,
                               "\"%.*s\" starts with two underscores, which WGSL forbids; rename it", SPAN(word));
    }
    token->symbol = karst_wgsl_intern(scan->tree, word);
    token->kind = scan->tree->symbols[token->symbol].kind;
    return token->symbol != 0 ? KARST_OK : KARST_FAIL_MEMORY(scan->error);
}

static size_t skip_digits(scanner *scan, bool hex) {
    const char *start = scan->at;
    while (hex ? is_hex_digit(peek(scan, 0)) : is_digit(peek(scan, 0))) {
        scan->at++;
    }
    return (size_t)(scan->at - start);
}

static bool skip_exponent(scanner *scan, int letter) {
    const size_t sign = peek(scan, 1) == '+' || peek(scan, 1) == '-';
    if ((peek(scan, 0) | 0x20) != letter || !is_digit(peek(scan, 1 + sign))) {
        return false;
    }
    scan->at += 1 + sign;
    skip_digits(scan, false);
    return true;
}

static karst_status scan_number(scanner *scan, wgsl_token *token) {
    const char *start = scan->at;
    const bool hex = peek(scan, 0) == '0' && (peek(scan, 1) | 0x20) == 'x';
    scan->at += hex ? 2 : 0;
    size_t digits = skip_digits(scan, hex);
    const bool point = peek(scan, 0) == '.';
    if (point) {
        scan->at++;
        digits += skip_digits(scan, hex);
    }
    const bool exponent = skip_exponent(scan, hex ? 'p' : 'e');
    const bool whole = !point && !exponent;
    const int suffix = peek(scan, 0);
    if (((suffix == 'i' || suffix == 'u') && whole) || ((suffix == 'f' || suffix == 'h') && (!hex || exponent))) {
        scan->at++;
    }
    const bool leading_zero = whole && !hex && digits > 1 && *start == '0';
    if (digits == 0 || leading_zero || is_word_byte(peek(scan, 0))) {
        while (is_word_byte(peek(scan, 0))) {
            scan->at++;
        }
        const wgsl_span text = {start, (size_t)(scan->at - start)};
        return karst_wgsl_fail(scan->tree, scan->error, scan->line, "\"%.*s\" is not a WGSL number%s", SPAN(text),
                               leading_zero ? "; drop the leading zero" : "");
    }
    token->kind = TOKEN_LITERAL;
    return KARST_OK;
}

/** The kind of an operator of two characters, or 0. */
static int pair_kind(int first, int second) {
    if (second == '=') {
        return strchr("<>=!", first) ? TOKEN_COMPARE : strchr("+-*/%&|^", first) ? TOKEN_UPDATE : 0;
    }
    if (first != second) {
        return first == '-' && second == '>' ? TOKEN_ARROW : 0;
    }
    switch (first) {
    case '&':
        return TOKEN_AND_AND;
    case '|':
        return TOKEN_OR_OR;
    case '+':
        return TOKEN_PLUS_PLUS;
    case '-':
        return TOKEN_MINUS_MINUS;
    default:
        return first == '<' || first == '>' ? TOKEN_SHIFT : 0;
    }
}

static bool has_candidate_here(const scanner *scan) {
    return scan->candidate_count > 0 && scan->candidates[scan->candidate_count - 1].depth == scan->depth;
}

static karst_status scan_operator(scanner *scan, wgsl_token *token) {
    const int first = peek(scan, 0);
    if (first == 0 || !strchr("(),;.=*{}+-:<>/[]@&|!%^~", first)) {
        return refuse_character(scan);
    }
    if (first == '>' && has_candidate_here(scan)) {
        scan->tree->tokens[scan->candidates[--scan->candidate_count].token].kind = TOKEN_TEMPLATE_START;
        token->kind = TOKEN_TEMPLATE_END;
        scan->at++;
        return KARST_OK;
    }
    const int pair = pair_kind(first, peek(scan, 1));
    const bool shifts_in_place = pair == TOKEN_SHIFT && peek(scan, 2) == '=';
    token->kind = shifts_in_place ? TOKEN_UPDATE : pair != 0 ? pair : first;
    scan->at += 1 + (pair != 0) + shifts_in_place;
    return KARST_OK;
}

/** Notes a new candidate, or drops those that the newest token rules out. */
static bool track_candidates(scanner *scan, uint32_t index) {
    const wgsl_token *tokens = scan->tree->tokens;
    switch (tokens[index].kind) {
    case '<':
        if (index > 0 && tokens[index - 1].kind >= TOKEN_NAME && tokens[index - 1].kind != TOKEN_TRUE &&
            tokens[index - 1].kind != TOKEN_FALSE) {
            if (!karst_reserve(scan->tree->host, &scan->candidates, &scan->candidate_capacity,
                               scan->candidate_count + 1, sizeof(template_candidate))) {
                return false;
            }
            scan->candidates[scan->candidate_count++] = (template_candidate){index, scan->depth};
        }
        break;
    case '(':
    case '[':
        scan->depth++;
        break;
    case ')':
    case ']':
    case TOKEN_AND_AND:
    case TOKEN_OR_OR:
        while (has_candidate_here(scan)) {
            scan->candidate_count--;
        }
        scan->depth -= scan->depth > 0 && (tokens[index].kind == ')' || tokens[index].kind == ']');
        break;
    case '=':
    case TOKEN_UPDATE:
    case ';':
    case '{':
    case ':':
        scan->depth = 0;
        scan->candidate_count = 0;
        break;
    default:
        break;
    }
    return true;
}

static karst_status scan_all(scanner *scan) {
    wgsl_tree *tree = scan->tree;
    for (;;) {
        KARST_TRY(skip_to_token(scan));
        if (tree->token_count == tree->token_capacity &&
            !karst_reserve(tree->host, &tree->tokens, &tree->token_capacity,
                           tree->token_count + 1 + (size_t)(scan->end - scan->at) / 4, sizeof(wgsl_token))) {
            return KARST_FAIL_MEMORY(scan->error);
        }
        const uint32_t index = tree->token_count++;
        const char *start = scan->at;
        wgsl_token *token = &tree->tokens[index];
        *token = (wgsl_token){.offset = (uint32_t)(start - tree->source.text), .line = scan->line};
        if (start == scan->end) {
            token->line = index > 0 ? token[-1].line : 1;
            return KARST_OK;
        }
        const int byte = peek(scan, 0);
        if (is_digit(byte) || (byte == '.' && is_digit(peek(scan, 1)))) {
            KARST_TRY(scan_number(scan, token));
        } else if (is_word_byte(byte) || byte >= 0x80) {
            KARST_TRY(scan_word(scan, token));
        } else {
            KARST_TRY(scan_operator(scan, token));
        }
        token->length = (uint32_t)(scan->at - start);
        if (!track_candidates(scan, index)) {
            return KARST_FAIL_MEMORY(scan->error);
        }
    }
}

karst_status karst_wgsl_tokenize(wgsl_tree *tree, karst_error *error) {
    const char *text = tree->source.text;
    scanner scan = {.tree = tree, .error = error, .at = text, .end = text + tree->source.size, .line = 1};
    const karst_status status = scan_all(&scan);
    karst_release(tree->host, scan.candidates);
    return status;
}
