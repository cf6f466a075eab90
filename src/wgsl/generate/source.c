#include "wgsl/generate/source.h"

#include "core/base/host.h"
#include "wgsl/generate/short_circuits.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

static void add_span(karst_text *source, wgsl_span span) {
    karst_text_add_bytes(source, span.text, span.length);
}

/** How a token is rewritten. */
enum { AS_WRITTEN, WITH_SUFFIX, AS_SAMPLER, AS_SYSTEM, AS_SURFACE_UNIFORMS, AS_OFF };

/** For a name that the code uses, but does not declare. */
static uint8_t rewrite_of_undeclared(const karst_shader *shader, uint32_t node) {
    static const char *const LIGHT_NAMES[] = {"mainLightDirection", "mainLightColor", "ambientColor", NULL};
    const wgsl_tree *tree = &shader->tree;
    const int role = node_symbol(tree, node)->pragma_role;
    if (role == ROLE_TEXTURE || role == ROLE_DEFINE || role == ROLE_SAMPLER) {
        return role == ROLE_SAMPLER ? AS_SAMPLER : WITH_SUFFIX;
    }
    if (!span_is(node_text(tree, node), "shaderUniforms")) {
        return span_is(node_text(tree, node), "shaderSystem") ? AS_SYSTEM : AS_WRITTEN;
    }
    if (tree->nodes[node + 1].kind == NODE_MEMBER && node_symbol(tree, node + 1)->pragma_role != ROLE_UNIFORM &&
        span_find(node_text(tree, node + 1), LIGHT_NAMES) >= 0) {
        return AS_SYSTEM;
    }
    return shader->form == KARST_SHADER_SURFACE ? AS_SURFACE_UNIFORMS : AS_WRITTEN;
}

static void choose_rewrites(const karst_shader *shader, uint8_t *rewrites) {
    static const char *const KEYWORD_ATTRIBUTES[] = {"builtin", "interpolate", "diagnostic", NULL};
    const wgsl_tree *tree = &shader->tree;
    for (uint32_t i = 1; i < tree->node_count; i++) {
        const wgsl_node *node = &tree->nodes[i];
        if (node_uses_name(node) && node->link == 0) {
            rewrites[node->token] = rewrite_of_undeclared(shader, i);
        } else if (node_uses_name(node) ? !tree->nodes[node->link].local : node_declares(node) && !node->local) {
            rewrites[node->token] = WITH_SUFFIX;
        } else if (node->kind == NODE_ATTRIBUTE && span_find(node_text(tree, i), KEYWORD_ATTRIBUTES) >= 0) {
            for (uint32_t inside = node->first; inside < i; inside++) {
                rewrites[tree->nodes[inside].token] = AS_WRITTEN;
            }
        }
    }
    // A severity of the user's own would clash with that in karst_write_user_shader().
    for (uint32_t i = 0; i + 4 < tree->token_count; i++) {
        if (tree->tokens[i].kind == TOKEN_DIAGNOSTIC && span_is(token_text(tree, i + 4), "derivative_uniformity")) {
            rewrites[i + 2] = AS_OFF;
        }
    }
}

static void add_token(karst_text *source, const wgsl_tree *tree, const uint8_t *rewrites, uint32_t index) {
    static const char *const REPLACEMENTS[] = {[AS_WRITTEN] = "",
                                               [WITH_SUFFIX] = USER_SUFFIX,
                                               [AS_SAMPLER] = "karst_users_sampler",
                                               [AS_SYSTEM] = "karst_system()",
                                               [AS_SURFACE_UNIFORMS] = "surfaceUniforms",
                                               [AS_OFF] = "off"};
    add_span(source, rewrites[index] <= WITH_SUFFIX ? token_text(tree, index) : span_of(""));
    karst_text_add(source, REPLACEMENTS[rewrites[index]]);
}

/** Starts the body of a function that a short circuit may skip. `type` is the first token of its result's type. */
static void add_early_return(karst_text *source, const wgsl_tree *tree, const uint8_t *rewrites, uint32_t type) {
    karst_text_add(source, " if karst_skipping { return ");
    for (uint32_t i = type; tree->tokens[i].kind != '{' && tree->tokens[i].kind != '@'; i++) {
        add_token(source, tree, rewrites, i);
        karst_text_add(source, " ");
    }
    karst_text_add(source, "(); }");
}

/** Comments are left out, as one may hold bytes that are not UTF-8. */
static void add_tokens(karst_text *source, const wgsl_tree *tree, const uint8_t *rewrites,
                       const karst_insertion *insertions) {
    uint32_t line = 1;
    for (uint32_t i = 0; i + 1 < tree->token_count; i++) {
        const wgsl_token *token = &tree->tokens[i];
        for (; line < token->line; line++) {
            karst_text_add(source, "\n");
        }
        karst_text_add(source, i > 0 && token->offset > token[-1].offset + token[-1].length ? " " : "");
        karst_text_add(source, insertions[i].before ? " " : ""); // After "if" or "return", there may be none.
        karst_text_add(source, insertions[i].before ? insertions[i].before : "");
        add_token(source, tree, rewrites, i);
        karst_text_add(source, insertions[i].after ? insertions[i].after : "");
        if (insertions[i].result_type != 0) {
            add_early_return(source, tree, rewrites, insertions[i].result_type);
        }
    }
    karst_text_add(source, "\n");
}

static void add_users_code(karst_text *source, const karst_shader *shader) {
    const wgsl_tree *tree = &shader->tree;
    uint8_t *rewrites = karst_allocate_zeroed(source->host, tree->token_count, 1);
    karst_insertion *insertions = karst_allocate_zeroed(source->host, tree->token_count, sizeof *insertions);
    if (rewrites && insertions) {
        choose_rewrites(shader, rewrites);
        karst_plan_short_circuits(tree, insertions);
        add_tokens(source, tree, rewrites, insertions);
        karst_text_add(source, karst_short_circuit_helpers);
    } else {
        source->failed = true;
    }
    karst_release(source->host, insertions);
    karst_release(source->host, rewrites);
}

static void add_defines(karst_text *source, const karst_shader *shader) {
    for (size_t i = 0; i < shader->define_count; i++) {
        const wgsl_define *define = &shader->defines[i];
        karst_text_add(source, "const ");
        add_span(source, define->name);
        if (define->boolean) {
            karst_text_format(source, USER_SUFFIX " = %.*s;\n", SPAN(define->value));
        } else {
            // In hexadecimal, the number is exact, and needs no decimal point from the locale.
            int exponent;
            const double fraction = frexp(fmin(fabs(define->number), FLT_MAX), &exponent);
            karst_text_format(source, USER_SUFFIX " = f32(%s0x%lxp%d);\n", define->number < 0 ? "-" : "",
                              (unsigned long)rint(ldexp(fraction, 24)), exponent - 24);
        }
    }
}

/** In the order in which values.c lays them out. */
static void add_bindings(karst_text *source, const karst_shader *shader, unsigned group, const char *uniforms_binding) {
    karst_text_add(source, "struct KarstUniforms {\n");
    for (const char *const *name = karst_wgsl_post_names; *name; name++) {
        const bool taken = karst_wgsl_lookup(&shader->tree, *name)->pragma_role == ROLE_UNIFORM;
        karst_text_format(source, "%s%s: %s,\n", taken ? "karst_" : "", *name,
                          name == karst_wgsl_post_names ? "vec2f" : "f32");
    }
    for (size_t i = 0; i < shader->uniform_count; i++) {
        karst_text_format(source, "%s: %s,\n", shader->uniforms[i].name,
                          karst_wgsl_uniform_types[shader->uniforms[i].type]);
    }
    karst_text_format(source, "}\n%s var<uniform> %s: KarstUniforms;\n", uniforms_binding,
                      shader->form == KARST_SHADER_SURFACE ? "surfaceUniforms" : "shaderUniforms");
    karst_text_format(source, "@group(%u) @binding(1) var karst_users_sampler: sampler;\n", group);
    for (unsigned i = 0; i < shader->texture_count; i++) {
        karst_text_format(source, "@group(%u) @binding(%u) var %s" USER_SUFFIX ": texture_2d%s<f32>;\n", group, 2 + i,
                          shader->textures[i].name, shader->textures[i].array ? "_array" : "");
    }
}

const karst_hook karst_hooks[KARST_HOOK_COUNT] = {
    {"mainMaterial", "karst_material_hook", "(point: KarstGroundPoint) -> KarstSurface", "(point)",
     "return karst_material(point)"},
    {"displace", "karst_displace_hook", "(input: DisplaceInput) -> vec3f", "(input)", "return vec3f()"},
    {"surface", "karst_surface_hook", "(input: SurfaceInput, ground: ptr<function, Surface>)", "(input, ground)", ""},
    {"composite", "karst_composite_hook", "(input: SurfaceInput, lit: vec3f) -> vec3f", "(input, lit)", "return lit"},
    {"mainFragment", "karst_effect_hook", "(input: PostInput) -> vec4f", "(input)", NULL}};

/** On one line, so that a report which quotes it names the caller. */
static void add_hook(karst_text *source, const wgsl_tree *tree, const karst_hook *hook) {
    karst_text_format(source, "fn %s%s { ", hook->caller, hook->signature);
    if (!hook->otherwise || karst_wgsl_find_function(tree, hook->name, NULL) != 0) {
        karst_text_format(source, "%s%s" USER_SUFFIX "%s; }\n", strstr(hook->signature, "->") ? "return " : "",
                          hook->name, hook->arguments);
    } else {
        karst_text_format(source, "%s; }\n", hook->otherwise);
    }
}

void karst_write_user_shader(karst_text *source, const karst_shader *shader, unsigned group,
                             const char *uniforms_binding) {
    // Chromium would refuse a derivative under a branch that differs between pixels, which wgpu allows.
    karst_text_add(source, "diagnostic(off, derivative_uniformity); ");
    add_users_code(source, shader);
    add_defines(source, shader);
    add_bindings(source, shader, group, uniforms_binding);
    for (const karst_hook *hook = karst_hooks; hook < karst_hooks + KARST_HOOK_COUNT; hook++) {
        if (shader->form == (hook->otherwise ? KARST_SHADER_SURFACE : KARST_SHADER_POST)) {
            add_hook(source, &shader->tree, hook);
        }
    }
}
