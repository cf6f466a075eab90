#include "wgsl/contract/pragma_line.h"

#include "core/base/host.h"
#include "wgsl/syntax/characters.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

wgsl_span karst_wgsl_trim(wgsl_span span) {
    while (span.length > 0 && is_blank(span.text[0])) {
        span.text++;
        span.length--;
    }
    while (span.length > 0 && is_blank(span.text[span.length - 1])) {
        span.length--;
    }
    return span;
}

wgsl_span karst_pragma_take(wgsl_pragma *pragma, size_t length) {
    const wgsl_span taken = {pragma->rest.text, length};
    pragma->rest = karst_wgsl_trim((wgsl_span){taken.text + length, pragma->rest.length - length});
    return taken;
}

bool karst_pragma_skip(wgsl_pragma *pragma, const char *text) {
    return span_starts(pragma->rest, text) && karst_pragma_take(pragma, strlen(text)).length > 0;
}

static wgsl_span take_until(wgsl_pragma *pragma, const char *stops, bool stop_at_blank) {
    const char *text = pragma->rest.text;
    size_t length = 0;
    while (length < pragma->rest.length && !strchr(stops, text[length]) && !(stop_at_blank && is_blank(text[length]))) {
        length++;
    }
    return karst_pragma_take(pragma, length);
}

wgsl_span karst_pragma_word(wgsl_pragma *pragma, const char *stops) {
    return take_until(pragma, stops, true);
}

wgsl_span karst_pragma_item(wgsl_pragma *pragma, const char *stops) {
    return karst_wgsl_trim(take_until(pragma, stops, false));
}

bool karst_pragma_end(wgsl_pragma *pragma) {
    return pragma->rest.length == 0 ||
           MALFORMED(pragma, "unexpected \"%.*s\" at the end of the pragma; remove it", SPAN(pragma->rest));
}

static bool is_ascii_name(wgsl_span name) {
    for (size_t i = 0; i < name.length; i++) {
        if (!is_word_byte(name.text[i])) {
            return false;
        }
    }
    return name.length > 0 && !is_digit(name.text[0]) && !span_is(name, "_") && !span_starts(name, "__");
}

bool karst_pragma_declare(wgsl_pragma *pragma, wgsl_span name, int role) {
    if (!is_ascii_name(name)) {
        return MALFORMED(pragma, "expected a name of ASCII letters, digits and underscores, but found \"%.*s\"",
                         SPAN(name));
    }
    wgsl_tree *tree = &pragma->shader->tree;
    const uint32_t index = karst_wgsl_intern(tree, name);
    if (index == 0) {
        pragma->shader->out_of_memory = true;
        return false;
    }
    wgsl_symbol *symbol = &tree->symbols[index];
    if (symbol->kind != TOKEN_NAME) {
        return MALFORMED(pragma, "\"%.*s\" is a word that WGSL reserves; choose another name", SPAN(name));
    }
    if (symbol->pragma_role != ROLE_NONE) {
        return MALFORMED(pragma, "\"%.*s\" is already declared%s on line %u; each name may be declared once",
                         SPAN(name), symbol->pragma_role == ROLE_SAMPLER ? ", as a texture's sampler," : "",
                         (unsigned)symbol->pragma_line);
    }
    symbol->pragma_role = role;
    symbol->pragma_line = pragma->line;
    return true;
}

char *karst_pragma_keep(wgsl_pragma *pragma, wgsl_span text) {
    char *copy = karst_arena_text(&pragma->shader->arena, text.text, text.length);
    pragma->shader->out_of_memory |= !copy;
    return copy;
}

bool karst_pragma_append(wgsl_pragma *pragma, void *array, size_t *count, size_t *capacity, const void *item,
                         size_t size) {
    if (!karst_reserve(&pragma->shader->host, array, capacity, *count + 1, size)) {
        pragma->shader->out_of_memory = true;
        return false;
    }
    char *items;
    memcpy((void *)&items, array, sizeof items);
    memcpy(items + (*count)++ * size, item, size);
    return true;
}

/** Reads an optional exponent that runs to `end`. Past a million it makes no difference. */
static bool read_exponent(const char *at, const char *end, long *exponent) {
    *exponent = 0;
    if (at == end) {
        return true;
    }
    if ((*at++ | 0x20) != 'e' || at == end) {
        return false;
    }
    const long sign = *at == '-' ? -1 : 1;
    at += *at == '-' || *at == '+';
    const char *digits = at;
    for (; at < end && is_digit(*at); at++) {
        *exponent = labs(*exponent) < 1000000 ? *exponent * 10 + sign * (*at - '0') : *exponent;
    }
    return at == end && at > digits;
}

bool karst_wgsl_decimal(wgsl_span text, double *number) {
    // strtod takes its decimal point from the locale, so it is given whole digits and an exponent.
    enum { MOST_DIGITS = 400 };
    char plain[MOST_DIGITS + 32];
    const char *at = text.text;
    const char *end = at + text.length;
    size_t length = 0;
    if (at < end && (*at == '-' || *at == '+')) {
        plain[length++] = *at++;
    }
    const size_t sign_length = length;
    long decimals = -1;
    for (; at < end && length < MOST_DIGITS && (is_digit(*at) || (*at == '.' && decimals < 0)); at++) {
        decimals += decimals >= 0 || *at == '.';
        if (*at != '.') {
            plain[length++] = *at;
        }
    }
    long exponent;
    if (length == sign_length || !read_exponent(at, end, &exponent)) {
        return false;
    }
    snprintf(plain + length, sizeof plain - length, "e%ld", exponent - (decimals > 0 ? decimals : 0));
    *number = strtod(plain, NULL);
    return isfinite(*number);
}
