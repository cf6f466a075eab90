/** The rule that bindings come from pragmas alone. */
#include "wgsl/contract/shader.h"

/** What a module-scope variable binds, or NULL. */
static const char *bound_thing(const wgsl_tree *tree, uint32_t variable) {
    static const char *const SPACES[] = {"uniform", "storage", "immediate", "push_constant", NULL};
    static const char *const THINGS[] = {"uniform buffer", "storage buffer", "immediate", "immediate"};
    const uint32_t arguments = find_child(tree, variable, NODE_TEMPLATE);
    if (arguments != 0) {
        const int space = span_find(node_text(tree, tree->nodes[arguments].first), SPACES);
        return space >= 0 ? THINGS[space] : NULL;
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
        const char *thing = tree->nodes[i].kind == NODE_VARIABLE && !tree->nodes[i].local ? bound_thing(tree, i) : NULL;
        if (thing) {
            const wgsl_span group = attribute_text(tree, i, "group");
            const wgsl_span binding = attribute_text(tree, i, "binding");
            BREAKS_CONTRACT(shader, keyword_line(tree, i),
                            "declares the %s \"%.*s\" by hand, at @group(%.*s) @binding(%.*s); %s", thing,
                            SPAN(node_text(tree, i)), SPAN(group), SPAN(binding),
                            node_symbol(tree, i)->pragma_role != ROLE_NONE
                                ? "a pragma already declares it, so remove this declaration"
                                : "bindings are generated, so declare it with an // @ignifx line instead");
        }
    }
}
