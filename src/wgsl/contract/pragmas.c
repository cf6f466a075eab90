/** The `// @ignifx` and `// @karst` lines, and the rule that a file has one form. */
#include "wgsl/contract/pragma_line.h"

const char *const karst_wgsl_system_names[] = {
    "world",        "view",        "projection", "viewProjection", "worldView", "worldViewProjection", "cameraPosition",
    "screenSize",   "alphaCutoff", "time",       "unscaledTime",   "deltaTime", "mainLightDirection",  "mainLightColor",
    "ambientColor", NULL};
const char *const karst_wgsl_post_names[] = {"screenSize", "time", "unscaledTime", "deltaTime", NULL};

static const char *const FORMS[] = {"shader", "surface", "post", NULL};
static const char *const ATTRIBUTES[] = {"position", "normal",  "uv",      "uv2",      "tangent", "color",
                                         "joints",   "weights", "joints1", "weights1", NULL};
static const char *const STATES[] = {"blend", "cull", "depthWrite", "depthTest", "transmissive", "instancing", NULL};
static const char *const STATE_CHOICES[STATE_COUNT][5] = {
    [STATE_BLEND] = {"opaque", "alpha", "additive", "premultiplied"},
    [STATE_CULL] = {"back", "none"},
    [STATE_DEPTH_WRITE] = {"on", "off"},
    [STATE_DEPTH_TEST] = {"on", "off"},
    [STATE_INSTANCING] = {"none", "matrices", "matrices-colors"}};

/** Complains that `found` is none of `choices`. */
static bool refuse_choice(wgsl_pragma *pragma, const char *what, wgsl_span found, const char *const *choices) {
    char list[256];
    size_t length = 0;
    for (size_t i = 0; choices[i]; i++) {
        const char *parts[] = {i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]};
        for (size_t part = 0; part < 2; part++) {
            memcpy(list + length, parts[part], strlen(parts[part]));
            length += strlen(parts[part]);
        }
    }
    return MALFORMED(pragma, "expected %s (%.*s), but found \"%.*s\"", what, (int)length, list, SPAN(found));
}

/** Notes the line of a directive that may be given once. */
static bool once(wgsl_pragma *pragma, uint32_t *line, const char *directive) {
    if (*line != 0) {
        return MALFORMED(pragma, "%s is already given on line %u; keep one", directive, (unsigned)*line);
    }
    *line = pragma->line;
    return true;
}

static bool read_attributes(wgsl_pragma *pragma) {
    karst_shader *shader = pragma->shader;
    if (!once(pragma, &shader->attributes_line, "attributes")) {
        return false;
    }
    // A malformed list has been reported, so nothing more is said of it.
    shader->has_position = true;
    uint32_t listed = 0;
    do {
        const wgsl_span name = karst_pragma_item(pragma, ",");
        const int index = span_find(name, ATTRIBUTES);
        if (index < 0) {
            return refuse_choice(pragma, "an attribute", name, ATTRIBUTES);
        }
        if (listed & 1U << index) {
            return MALFORMED(pragma, "the attribute %s is listed twice; keep one", ATTRIBUTES[index]);
        }
        listed |= 1U << index;
    } while (karst_pragma_skip(pragma, ","));
    shader->has_position = listed & 1U;
    return true;
}

static bool read_system(wgsl_pragma *pragma) {
    bool good = true;
    do {
        const wgsl_span name = karst_pragma_item(pragma, ",");
        good &= span_find(name, karst_wgsl_system_names) >= 0
                    ? karst_pragma_declare(pragma, name, ROLE_SYSTEM)
                    : refuse_choice(pragma, "a system name", name, karst_wgsl_system_names);
    } while (karst_pragma_skip(pragma, ","));
    return good;
}

static bool declare_sampler(wgsl_pragma *pragma, wgsl_span texture) {
    static const char SUFFIX[] = "Sampler";
    char *name = karst_arena_allocate(&pragma->shader->arena, texture.length + sizeof SUFFIX, 1);
    if (!name) {
        pragma->shader->out_of_memory = true;
        return false;
    }
    memcpy(name, texture.text, texture.length);
    memcpy(name + texture.length, SUFFIX, sizeof SUFFIX);
    return karst_pragma_declare(pragma, span_of(name), ROLE_SAMPLER);
}

static bool read_texture(wgsl_pragma *pragma) {
    static const char *const OPTIONS[] = {"srgb", "normal", "array", "default", NULL};
    static const char *const DEFAULTS[] = {"white", "black", "transparent", NULL};
    const wgsl_span name = karst_pragma_word(pragma, ":");
    if (!karst_pragma_declare(pragma, name, ROLE_TEXTURE) || !declare_sampler(pragma, name)) {
        return false;
    }
    karst_shader_texture texture = {.name = karst_pragma_keep(pragma, name), .line = pragma->line};
    while (pragma->rest.length > 0) {
        const wgsl_span whole = pragma->rest;
        const wgsl_span option = karst_pragma_word(pragma, "");
        if (span_find(option, OPTIONS) < 0) {
            return refuse_choice(pragma, "a texture's option", whole, OPTIONS);
        }
        texture.srgb |= span_is(option, "srgb");
        texture.normal |= span_is(option, "normal");
        texture.array |= span_is(option, "array");
        if (span_is(option, "default")) {
            const wgsl_span colour = karst_pragma_word(pragma, "");
            if (span_find(colour, DEFAULTS) < 0) {
                return refuse_choice(pragma, "a texture's default", colour, DEFAULTS);
            }
            texture.unbound = (karst_texture_default)span_find(colour, DEFAULTS);
        }
    }
    karst_shader *shader = pragma->shader;
    return texture.name && karst_pragma_append(pragma, (void *)&shader->textures, &shader->texture_count,
                                               &shader->texture_capacity, &texture, sizeof texture);
}

static bool read_storage(wgsl_pragma *pragma) {
    const wgsl_span name = karst_pragma_word(pragma, ":");
    if (pragma->shader->storage_line == 0) {
        pragma->shader->storage_line = pragma->line;
    }
    return karst_pragma_declare(pragma, name, ROLE_STORAGE) &&
           ((karst_pragma_skip(pragma, ":") && pragma->rest.length > 0) ||
            MALFORMED(pragma, "the storage buffer needs a type, as in \"%.*s: array<f32>\"", SPAN(name)));
}

static bool read_define(wgsl_pragma *pragma) {
    wgsl_define define = {.name = karst_pragma_word(pragma, "="), .line = pragma->line};
    if (!karst_pragma_declare(pragma, define.name, ROLE_DEFINE)) {
        return false;
    }
    const bool assigned = karst_pragma_skip(pragma, "=");
    define.value = pragma->rest;
    define.boolean = span_is(define.value, "true") || span_is(define.value, "false");
    if (!assigned || (!define.boolean && !karst_wgsl_decimal(define.value, &define.number))) {
        return MALFORMED(pragma, "write \"%.*s = \" and then true, false or a plain decimal", SPAN(define.name));
    }
    karst_shader *shader = pragma->shader;
    return karst_pragma_append(pragma, (void *)&shader->defines, &shader->define_count, &shader->define_capacity,
                               &define, sizeof define);
}

static bool read_displace(wgsl_pragma *pragma) {
    karst_shader *shader = pragma->shader;
    return once(pragma, &shader->displace_line, "displace") &&
           ((karst_wgsl_decimal(pragma->rest, &shader->displace) && shader->displace >= 0) ||
            MALFORMED(pragma, "displace takes one number from 0, in metres, not \"%.*s\"", SPAN(pragma->rest)));
}

/** One or more of the directives that may share a line. */
static bool read_states(wgsl_pragma *pragma, wgsl_span word) {
    for (;; word = karst_pragma_word(pragma, "")) {
        const int state = span_find(word, STATES);
        if (state < 0) {
            return refuse_choice(pragma, "a directive that may share this line", word, STATES);
        }
        wgsl_choice *chosen = &pragma->shader->states[state];
        if (state == STATE_TRANSMISSIVE) {
            chosen->line = pragma->line;
        } else {
            const wgsl_span choice = karst_pragma_word(pragma, "");
            if (!once(pragma, &chosen->line, STATES[state])) {
                return false;
            }
            chosen->choice = span_find(choice, STATE_CHOICES[state]);
            if (chosen->choice < 0) {
                return refuse_choice(pragma, "its setting", choice, STATE_CHOICES[state]);
            }
        }
        if (pragma->rest.length == 0) {
            return true;
        }
    }
}

/** `form_count` counts the file's form pragmas. Of the extra ones, only the first is reported. */
static void read_form(wgsl_pragma *pragma, karst_shader_form form, uint32_t *form_count) {
    karst_shader *shader = pragma->shader;
    if (++*form_count == 1) {
        shader->form = form;
        shader->form_line = pragma->line;
    } else if (*form_count == 2) {
        BREAKS_CONTRACT(shader, pragma->line, "a second form: line %u already says \"%s\"; keep one",
                        (unsigned)shader->form_line, FORMS[shader->form]);
    }
    karst_pragma_end(pragma);
}

static void read_directive(wgsl_pragma *pragma, uint32_t *form_count) {
    static const char *const DIRECTIVES[] = {
        "attributes", "system", "uniform", "texture",    "storage",   "define",       "displace",   "shader", "surface",
        "post",       "blend",  "cull",    "depthWrite", "depthTest", "transmissive", "instancing", NULL};
    static bool (*const READERS[])(wgsl_pragma *) = {read_attributes, read_system, karst_pragma_uniform, read_texture,
                                                     read_storage,    read_define, read_displace};
    const wgsl_span word = karst_pragma_word(pragma, "");
    const int directive = span_find(word, DIRECTIVES);
    if (directive < 0) {
        refuse_choice(pragma, "a directive", word, DIRECTIVES);
    } else if (span_find(word, FORMS) >= 0) {
        read_form(pragma, (karst_shader_form)span_find(word, FORMS), form_count);
    } else if (span_find(word, STATES) >= 0) {
        read_states(pragma, word);
    } else {
        READERS[directive](pragma);
    }
}

static bool read_include(wgsl_pragma *pragma) {
    const wgsl_span whole = pragma->rest;
    if (!span_is(karst_pragma_word(pragma, ""), "include") || !span_is(pragma->rest, "terrain")) {
        return MALFORMED(pragma, "expected \"include terrain\" after @karst, but found \"%.*s\"", SPAN(whole));
    }
    return once(pragma, &pragma->shader->include_line, "include terrain");
}

static void check_whole_file(karst_shader *shader) {
    const wgsl_pragma file = {.shader = shader, .line = 1};
    const bool post = shader->form == KARST_SHADER_POST;
    if (shader->form_line == 0) {
        BREAKS_CONTRACT(shader, 1,
                        "the file declares no form; add the line \"// @ignifx shader\", \"// @ignifx surface\" or "
                        "\"// @ignifx post\"");
    } else if (shader->form == KARST_SHADER_WHOLE && shader->attributes_line != 0 && !shader->has_position &&
               shader->include_line == 0) {
        (void)MALFORMED(&file, "the attributes on line %u lack position; add it", (unsigned)shader->attributes_line);
    }
    if (post && shader->displace_line != 0) {
        (void)MALFORMED(&file, "a post file has no vertices to displace; remove line %u",
                        (unsigned)shader->displace_line);
    }
    if (post && shader->include_line != 0) {
        (void)MALFORMED(&file, "a post file sees the frame and not the terrain; remove line %u",
                        (unsigned)shader->include_line);
    }
    if (shader->states[STATE_TRANSMISSIVE].line != 0 && shader->states[STATE_BLEND].choice == BLEND_OPAQUE) {
        (void)MALFORMED(&file, "transmissive needs a blend other than opaque; add \"blend alpha\"");
    }
    for (size_t i = 0; post && karst_wgsl_post_names[i]; i++) {
        const wgsl_symbol *symbol = karst_wgsl_lookup(&shader->tree, karst_wgsl_post_names[i]);
        if (symbol->pragma_role == ROLE_UNIFORM) {
            karst_wgsl_problem(shader, KARST_CODE_WGSL_PRAGMA, symbol->pragma_line,
                               "every post file already has \"%s\"; remove this line", karst_wgsl_post_names[i]);
        }
    }
}

void karst_wgsl_read_pragmas(karst_shader *shader) {
    const char *at = shader->tree.source.text;
    const char *end = at + shader->tree.source.size;
    uint32_t form_count = 0;
    // Lines are read raw, so a pragma inside a block comment counts.
    for (uint32_t line = 1; at < end; line++) {
        const char *start = at;
        while (at < end && *at != '\n' && *at != '\r') {
            at++;
        }
        wgsl_pragma pragma = {shader, line, karst_wgsl_trim((wgsl_span){start, (size_t)(at - start)})};
        at += end - at >= 2 && at[0] == '\r' && at[1] == '\n' ? 2 : at < end;
        if (karst_pragma_skip(&pragma, "//")) {
            const wgsl_span marker = karst_pragma_word(&pragma, "");
            if (span_is(marker, "@ignifx")) {
                read_directive(&pragma, &form_count);
            } else if (span_is(marker, "@karst")) {
                read_include(&pragma);
            }
        }
    }
    check_whole_file(shader);
}
