/** The rule that a file reads only the uniforms and textures that it declares. */
#include "wgsl/contract/shader.h"

const char *const karst_wgsl_library_textures[] = {"karst_layer_colors", "karst_layer_details", "karst_color_map",
                                                   NULL};

/** Whether a node is a bare name that is not a parameter or a local variable. */
static bool is_outer_name(const wgsl_tree *tree, uint32_t node) {
    return tree->nodes[node].kind == NODE_NAME && !tree->nodes[tree->nodes[node].link].local;
}

static void check_whole_member(karst_shader *shader, uint32_t access, bool through_system) {
    const wgsl_tree *tree = &shader->tree;
    const wgsl_span member = node_text(tree, access);
    const char *block = through_system ? "shaderSystem" : "shaderUniforms";
    const uint32_t line = node_line(tree, access - 1);
    const int role = node_symbol(tree, access)->pragma_role;
    const int system = role == ROLE_UNIFORM ? -1 : span_find(member, karst_wgsl_system_names);
    const bool belongs_to_system = system >= 0 && system < KARST_WGSL_SYSTEM_BLOCK_COUNT;
    if (system < 0 && role != ROLE_UNIFORM) {
        BREAKS_CONTRACT(shader, line,
                        "reads %s.%.*s, which is neither declared nor a system name; check the spelling, or add "
                        "\"// @ignifx uniform %.*s: TYPE\"",
                        block, SPAN(member), SPAN(member));
    } else if (belongs_to_system != through_system) {
        BREAKS_CONTRACT(shader, line, "reads %s.%.*s, which is in the other block; write %s.%.*s", block, SPAN(member),
                        through_system ? "shaderUniforms" : "shaderSystem", SPAN(member));
    } else if (system >= 0 && role != ROLE_SYSTEM) {
        BREAKS_CONTRACT(shader, line, "reads %s.%.*s without listing it; add \"// @ignifx system %.*s\"", block,
                        SPAN(member), SPAN(member));
    }
}

static void check_member(karst_shader *shader, uint32_t access) {
    const wgsl_tree *tree = &shader->tree;
    const wgsl_span block = node_text(tree, access - 1);
    const wgsl_span member = node_text(tree, access);
    const uint32_t line = node_line(tree, access - 1);
    const bool post = shader->form == KARST_SHADER_POST;
    if (shader->form == KARST_SHADER_WHOLE) {
        if (span_is(block, "shaderSystem") || span_is(block, "shaderUniforms")) {
            check_whole_member(shader, access, span_is(block, "shaderSystem"));
        }
    } else if (post && span_is(block, "shaderSystem")) {
        BREAKS_CONTRACT(shader, line, "reads shaderSystem.%.*s, but a post file has only shaderUniforms", SPAN(member));
    } else if (span_is(block, post ? "shaderUniforms" : "surfaceUniforms") &&
               node_symbol(tree, access)->pragma_role != ROLE_UNIFORM &&
               !(post && span_find(member, karst_wgsl_post_names) >= 0)) {
        BREAKS_CONTRACT(shader, line, "reads %.*s.%.*s, which is not declared; add \"// @ignifx uniform %.*s: TYPE\"",
                        SPAN(block), SPAN(member), SPAN(member));
    }
}

bool karst_wgsl_is_texture_call(const wgsl_tree *tree, uint32_t node) {
    static const char *const OTHERS[] = {
        "textureLoad", "textureStore", "textureDimensions", "textureNumLayers", "textureNumLevels", "textureNumSamples",
        NULL};
    const wgsl_span name = node_text(tree, node);
    return tree->nodes[node].kind == NODE_CALL && tree->nodes[node].link == 0 && span_starts(name, "texture") &&
           (span_starts(name, "textureSample") || span_starts(name, "textureGather") || span_find(name, OTHERS) >= 0);
}

bool karst_wgsl_has_type(const wgsl_tree *tree, uint32_t declaration, const char *prefix) {
    uint32_t type = find_child(tree, declaration, NODE_TYPE);
    // Aliases may form a cycle.
    for (int hops = 0; hops < KARST_MAX_WGSL_NESTING && tree->nodes[tree->nodes[type].link].kind == NODE_ALIAS;
         hops++) {
        type = last_child(tree, tree->nodes[type].link);
    }
    return type != 0 && tree->nodes[type].link == 0 && span_starts(node_text(tree, type), prefix);
}

static void check_texture(karst_shader *shader, uint32_t call, uint32_t argument) {
    const wgsl_tree *tree = &shader->tree;
    const wgsl_span name = node_text(tree, argument);
    if (is_outer_name(tree, argument) && node_symbol(tree, argument)->pragma_role != ROLE_TEXTURE &&
        !(shader->form == KARST_SHADER_POST && span_is(name, "inputTexture")) &&
        !(shader->include_line != 0 && span_find(name, karst_wgsl_library_textures) >= 0)) {
        BREAKS_CONTRACT(shader, node_line(tree, call),
                        "%.*s reads the texture \"%.*s\", which is not declared; add \"// @ignifx texture %.*s\"",
                        SPAN(node_text(tree, call)), SPAN(name), SPAN(name));
    }
}

static void check_texture_call(karst_shader *shader, uint32_t call) {
    const wgsl_tree *tree = &shader->tree;
    uint32_t first = 0;
    uint32_t second = 0;
    FOR_EACH_CHILD (tree, call, argument) {
        second = first;
        first = argument;
    }
    // Except of a depth texture, textureGather takes a constant component first.
    const bool constant =
        tree->nodes[first].kind != NODE_NAME || tree->nodes[tree->nodes[first].link].kind == NODE_VALUE;
    check_texture(shader, call, constant && span_is(node_text(tree, call), "textureGather") ? second : first);
}

/** A texture that is handed to one of the file's functions must be declared too. */
static void check_arguments(karst_shader *shader, uint32_t call, uint32_t function) {
    const wgsl_tree *tree = &shader->tree;
    const uint32_t parameters = find_child(tree, function, NODE_PARAMETERS);
    uint32_t parameter = last_child(tree, parameters);
    for (uint32_t argument = last_child(tree, call); argument != 0 && parameter != 0;) {
        if (karst_wgsl_has_type(tree, parameter, "texture_")) {
            check_texture(shader, call, argument);
        }
        argument = child_before(tree, call, argument);
        parameter = child_before(tree, parameters, parameter);
    }
}

void karst_wgsl_check_names(karst_shader *shader) {
    const wgsl_tree *tree = &shader->tree;
    for (uint32_t i = 1; i < tree->node_count; i++) {
        if (tree->nodes[i].kind == NODE_MEMBER && is_outer_name(tree, i - 1)) {
            check_member(shader, i);
        }
    }
    for (uint32_t i = 1; i < tree->node_count; i++) {
        if (karst_wgsl_is_texture_call(tree, i)) {
            check_texture_call(shader, i);
        } else if (called_function(tree, i) != 0) {
            check_arguments(shader, i, called_function(tree, i));
        }
    }
}

/* The rule that bindings come from pragmas alone. */

/** What a module-scope variable binds, or NULL. */
static const char *resource_kind(const wgsl_tree *tree, uint32_t variable) {
    static const char *const SPACES[] = {"uniform", "storage", "immediate", "push_constant", NULL};
    static const char *const RESOURCES[] = {"uniform buffer", "storage buffer", "immediate", "immediate"};
    const uint32_t arguments = find_child(tree, variable, NODE_TEMPLATE);
    if (arguments != 0) {
        const int space = span_find(node_text(tree, tree->nodes[arguments].first), SPACES);
        return space >= 0 ? RESOURCES[space] : NULL;
    }
    return karst_wgsl_has_type(tree, variable, "texture_")  ? "texture"
           : karst_wgsl_has_type(tree, variable, "sampler") ? "sampler"
                                                            : NULL;
}

/** An attribute's argument as it is written, or 0. */
static wgsl_span attribute_text(const wgsl_tree *tree, uint32_t variable, const char *name) {
    const uint32_t attribute = find_attribute(tree, variable, name);
    if (attribute == 0) {
        return span_of("0");
    }
    const uint32_t start = tree->nodes[attribute].token + 2;
    uint32_t end = start;
    for (int depth = 1; depth > 0; end++) {
        depth += (tree->tokens[end].kind == '(') - (tree->tokens[end].kind == ')');
    }
    const wgsl_token *last = &tree->tokens[end - 2];
    return (wgsl_span){token_text(tree, start).text, last->offset + last->length - tree->tokens[start].offset};
}

static uint32_t keyword_line(const wgsl_tree *tree, uint32_t variable) {
    uint32_t token = tree->nodes[variable].token;
    while (tree->tokens[token].kind != TOKEN_VAR) {
        token--;
    }
    return tree->tokens[token].line;
}

void karst_wgsl_check_bindings(karst_shader *shader) {
    const wgsl_tree *tree = &shader->tree;
    for (uint32_t i = 1; i < tree->node_count; i++) {
        const char *resource =
            tree->nodes[i].kind == NODE_VARIABLE && !tree->nodes[i].local ? resource_kind(tree, i) : NULL;
        if (resource) {
            const wgsl_span group = attribute_text(tree, i, "group");
            const wgsl_span binding = attribute_text(tree, i, "binding");
            BREAKS_CONTRACT(shader, keyword_line(tree, i),
                            "declares the %s \"%.*s\" by hand, at @group(%.*s) @binding(%.*s); %s", resource,
                            SPAN(node_text(tree, i)), SPAN(group), SPAN(binding),
                            node_symbol(tree, i)->pragma_role != ROLE_NONE
                                ? "a pragma already declares it, so remove this declaration"
                                : "bindings are generated, so declare it with an // @ignifx line instead");
        }
    }
}
