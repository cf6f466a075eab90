/** `// @ignifx uniform name: type = default modifiers`. */
#include "wgsl/contract/pragma_line.h"
#include "wgsl/syntax/characters.h"

#include <math.h>

const char *const karst_wgsl_uniform_types[] = {"f32",       "u32",       "i32",         "vec2<f32>",
                                                "vec3<f32>", "vec4<f32>", "mat4x4<f32>", NULL};
static const uint32_t NUMBER_COUNTS[] = {1, 1, 1, 2, 3, 4, 16};

/** As JavaScript's Number(), which also reads nothing as 0, and whole numbers in bases 2, 8 and 16. */
static bool list_number(wgsl_span text, double *number) {
    *number = 0;
    const int letter = text.length > 2 && text.text[0] == '0' ? text.text[1] | 0x20 : 0;
    const int base = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0;
    if (base == 0) {
        return text.length == 0 || karst_wgsl_decimal(text, number);
    }
    for (size_t i = 2; i < text.length; i++) {
        const int digit = is_digit(text.text[i]) ? text.text[i] - '0' : (text.text[i] | 0x20) - 'a' + 10;
        if (!is_hex_digit(text.text[i]) || digit >= base) {
            return false;
        }
        *number = *number * base + digit;
    }
    return isfinite(*number);
}

/** `(a, b, ...)`, with exactly `count` numbers. */
static bool number_list(wgsl_pragma *pragma, const char *owner, double *numbers, uint32_t count) {
    if (!karst_pragma_skip(pragma, "(")) {
        return MALFORMED(pragma, "%s needs its numbers in parentheses", owner);
    }
    uint32_t found = 0;
    for (bool more = !span_starts(pragma->rest, ")"); more; more = karst_pragma_skip(pragma, ",")) {
        const wgsl_span item = karst_pragma_item(pragma, ",)");
        double number;
        if (!list_number(item, &number)) {
            return MALFORMED(pragma, "\"%.*s\" is not a finite number; write a plain decimal", SPAN(item));
        }
        if (found < count) {
            numbers[found] = number;
        }
        found++;
    }
    if (!karst_pragma_skip(pragma, ")")) {
        return MALFORMED(pragma, "the list of numbers is never closed; end it with \")\"");
    }
    return found == count || MALFORMED(pragma, "%s takes %u number%s, not %u", owner, (unsigned)count,
                                       count == 1 ? "" : "s", (unsigned)found);
}

static bool read_default(wgsl_pragma *pragma, karst_shader_uniform *uniform) {
    const char *type = karst_wgsl_uniform_types[uniform->type];
    uniform->color = karst_pragma_skip(pragma, "color");
    if (uniform->color || span_starts(pragma->rest, "(")) {
        return number_list(pragma, type, uniform->value, uniform->count);
    }
    const wgsl_span text = karst_pragma_word(pragma, "");
    if (!karst_wgsl_decimal(text, &uniform->value[0])) {
        return MALFORMED(pragma, "\"%.*s\" is not a default; write a plain decimal, (a, b, c) or color(r, g, b)",
                         SPAN(text));
    }
    return uniform->count == 1 ||
           MALFORMED(pragma, "%s takes %u numbers, not 1; list them in parentheses", type, (unsigned)uniform->count);
}

static bool read_tooltip(wgsl_pragma *pragma, karst_shader_uniform *uniform) {
    if (!karst_pragma_skip(pragma, "(") || !span_starts(pragma->rest, "\"")) {
        return MALFORMED(pragma, "write the tooltip as tooltip(\"text\")");
    }
    const wgsl_span quoted = pragma->rest;
    char *tooltip = karst_pragma_keep(pragma, quoted);
    if (!tooltip) {
        return false;
    }
    size_t at = 1;
    size_t length = 0;
    for (; at < quoted.length && quoted.text[at] != '"'; at++) {
        at += quoted.text[at] == '\\' && at + 1 < quoted.length && quoted.text[at + 1] == '"';
        tooltip[length++] = quoted.text[at];
    }
    tooltip[length] = '\0';
    uniform->tooltip = tooltip;
    karst_pragma_take(pragma, at);
    return (karst_pragma_skip(pragma, "\"") && karst_pragma_skip(pragma, ")")) ||
           MALFORMED(pragma, "the tooltip is never closed; end it with \")");
}

static bool read_modifier(wgsl_pragma *pragma, karst_shader_uniform *uniform) {
    const wgsl_span whole = pragma->rest;
    const wgsl_span word = karst_pragma_word(pragma, "(");
    if ((span_is(word, "range") && uniform->has_range) || (span_is(word, "step") && uniform->has_step) ||
        (span_is(word, "tooltip") && uniform->tooltip)) {
        return MALFORMED(pragma, "%.*s is given twice; keep one", SPAN(word));
    }
    if (span_is(word, "range")) {
        double ends[2] = {0, 0};
        uniform->has_range = number_list(pragma, "range", ends, 2);
        uniform->range = (karst_range){ends[0], ends[1]};
        return uniform->has_range;
    }
    if (span_is(word, "step")) {
        uniform->has_step = number_list(pragma, "step", &uniform->step, 1);
        return uniform->has_step;
    }
    if (span_is(word, "tooltip")) {
        return read_tooltip(pragma, uniform);
    }
    if (span_is(word, "color") && !span_starts(pragma->rest, "(")) {
        uniform->color = true;
        return true;
    }
    return MALFORMED(pragma, "expected range(a, b), step(s), tooltip(\"text\") or color, but found \"%.*s\"",
                     SPAN(whole));
}

bool karst_pragma_uniform(wgsl_pragma *pragma) {
    const wgsl_span name = karst_pragma_word(pragma, ":=");
    if (!karst_pragma_declare(pragma, name, ROLE_UNIFORM)) {
        return false;
    }
    if (!karst_pragma_skip(pragma, ":")) {
        return MALFORMED(pragma, "the uniform needs a type, as in \"%.*s: f32\"", SPAN(name));
    }
    const wgsl_span type_name = karst_pragma_word(pragma, "=");
    const int type = span_find(type_name, karst_wgsl_uniform_types);
    if (type < 0) {
        return MALFORMED(pragma,
                         "\"%.*s\" is not a uniform's type; write f32, u32, i32, vec2<f32>, vec3<f32>, vec4<f32> or "
                         "mat4x4<f32>",
                         SPAN(type_name));
    }
    karst_shader_uniform uniform = {.name = karst_pragma_keep(pragma, name),
                                    .line = pragma->line,
                                    .type = (karst_uniform_type)type,
                                    .count = NUMBER_COUNTS[type]};
    for (int i = 0; type == KARST_UNIFORM_MAT4 && i < 4; i++) {
        uniform.value[i * 5] = 1;
    }
    if (!uniform.name || (karst_pragma_skip(pragma, "=") && !read_default(pragma, &uniform))) {
        return false;
    }
    while (pragma->rest.length > 0) {
        if (!read_modifier(pragma, &uniform)) {
            return false;
        }
    }
    if (uniform.color && type != KARST_UNIFORM_VEC3 && type != KARST_UNIFORM_VEC4) {
        return MALFORMED(pragma, "a colour must be vec3<f32> or vec4<f32>, not %.*s", SPAN(type_name));
    }
    karst_shader *shader = pragma->shader;
    return karst_pragma_append(pragma, (void *)&shader->uniforms, &shader->uniform_count, &shader->uniform_capacity,
                               &uniform, sizeof uniform);
}
