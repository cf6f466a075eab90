/** The rules on entry points, and on what the vertex stage may reach. */
#include "core/base/host.h"
#include "wgsl/contract/shader.h"

#include <math.h>

uint32_t karst_wgsl_find_function(const wgsl_tree *tree, const char *name, const char *stage) {
    const uint32_t function = karst_wgsl_lookup(tree, name)->declaration;
    if (tree->nodes[function].kind != NODE_FUNCTION) {
        return 0;
    }
    const bool fits = stage
                          ? find_attribute(tree, function, stage) != 0
                          : !find_attribute(tree, function, "vertex") && !find_attribute(tree, function, "fragment") &&
                                !find_attribute(tree, function, "compute");
    return fits ? function : 0;
}

void karst_wgsl_check_entry_points(karst_shader *shader) {
    const wgsl_tree *tree = &shader->tree;
    const uint32_t line = shader->form_line;
    if (shader->form == KARST_SHADER_WHOLE) {
        if (!karst_wgsl_find_function(tree, "mainVertex", "vertex")) {
            BREAKS_CONTRACT(shader, line, "a shader needs \"@vertex fn mainVertex\"; add it");
        }
        if (!karst_wgsl_find_function(tree, "mainFragment", "fragment")) {
            BREAKS_CONTRACT(shader, line, "a shader needs \"@fragment fn mainFragment\"; add it");
        }
        if (shader->include_line != 0 && !karst_wgsl_find_function(tree, "mainVoxelVertex", "vertex") !=
                                             !karst_wgsl_find_function(tree, "mainVoxelFragment", "fragment")) {
            BREAKS_CONTRACT(shader, line,
                            "to draw caves, a shader needs both \"@vertex fn mainVoxelVertex\" and \"@fragment fn "
                            "mainVoxelFragment\"");
        }
    } else if (shader->form == KARST_SHADER_POST) {
        if (!karst_wgsl_find_function(tree, "mainFragment", NULL)) {
            BREAKS_CONTRACT(shader, line, "a post file needs a plain \"fn mainFragment\", without @fragment");
        }
    } else if (!karst_wgsl_find_function(tree, "displace", NULL) && !karst_wgsl_find_function(tree, "surface", NULL) &&
               !karst_wgsl_find_function(tree, "composite", NULL) &&
               !karst_wgsl_find_function(tree, "mainMaterial", NULL)) {
        BREAKS_CONTRACT(shader, line,
                        "a surface file needs a hook: a plain fn displace, surface or composite, with no stage");
    }
}

double karst_wgsl_displacement(const karst_shader *shader) {
    const wgsl_tree *tree = &shader->tree;
    const bool moves_ground = shader->form == KARST_SHADER_SURFACE
                                  ? karst_wgsl_find_function(tree, "displace", NULL) != 0
                                  : karst_wgsl_lookup(tree, "karst_clip_position") != tree->symbols;
    return shader->displace_line == 0 && moves_ground ? INFINITY : shader->displace;
}

bool karst_wgsl_needs_fragments(const wgsl_tree *tree, uint32_t node) {
    static const char *const CALLS[] = {"textureSample",
                                        "textureSampleBias",
                                        "textureSampleCompare",
                                        "dpdx",
                                        "dpdxCoarse",
                                        "dpdxFine",
                                        "dpdy",
                                        "dpdyCoarse",
                                        "dpdyFine",
                                        "fwidth",
                                        "fwidthCoarse",
                                        "fwidthFine",
                                        NULL};
    const wgsl_node *here = &tree->nodes[node];
    return (here->kind == NODE_CALL && here->link == 0 && span_find(node_text(tree, node), CALLS) >= 0) ||
           tree->tokens[here->token].kind == TOKEN_DISCARD;
}

static void report_forbidden(karst_shader *shader, uint32_t function, uint32_t forbidden, bool from_displace) {
    const wgsl_tree *tree = &shader->tree;
    const wgsl_span name = node_text(tree, forbidden);
    const bool texture = karst_wgsl_is_texture_call(tree, forbidden);
    const char *verb = tree->nodes[forbidden].kind == NODE_CALL ? "calls" : "uses";
    if (from_displace && texture) {
        BREAKS_CONTRACT(shader, node_line(tree, forbidden),
                        "calls %.*s in \"%.*s\", which the displace hook reaches; displace may read no texture",
                        SPAN(name), SPAN(node_text(tree, function)));
    } else {
        BREAKS_CONTRACT(shader, node_line(tree, forbidden),
                        "%s %.*s in \"%.*s\", which the vertex stage reaches; WGSL allows %.*s in the fragment stage "
                        "only, so %s",
                        verb, SPAN(name), SPAN(node_text(tree, function)), SPAN(name),
                        texture ? "use textureSampleLevel or textureLoad" : "move it there");
    }
}

/** The functions reached so far, in the order found. */
typedef struct reach {
    uint32_t *functions;
    bool *included; /**< By node. */
    uint32_t count;
} reach;

static void include_function(reach *reached, uint32_t function) {
    if (function != 0 && !reached->included[function]) {
        reached->included[function] = true;
        reached->functions[reached->count++] = function;
    }
}

/** Reports the first forbidden call or discard in each function that those in `reached` lead to, and then empties it.
 */
static void check_reached(karst_shader *shader, reach *reached, bool from_displace) {
    const wgsl_tree *tree = &shader->tree;
    for (uint32_t i = 0; i < reached->count; i++) {
        const uint32_t function = reached->functions[i];
        uint32_t forbidden = 0;
        for (uint32_t node = tree->nodes[function].first; node < function; node++) {
            include_function(reached, called_function(tree, node));
            if ((karst_wgsl_needs_fragments(tree, node) || (from_displace && karst_wgsl_is_texture_call(tree, node))) &&
                tree->nodes[node].token < tree->nodes[forbidden].token) {
                forbidden = node;
            }
        }
        if (forbidden != 0) {
            report_forbidden(shader, function, forbidden, from_displace);
        }
    }
    while (reached->count > 0) {
        reached->included[reached->functions[--reached->count]] = false;
    }
}

void karst_wgsl_check_vertex_stage(karst_shader *shader) {
    const wgsl_tree *tree = &shader->tree;
    reach reached = {karst_allocate(&shader->host, tree->node_count, sizeof(uint32_t)),
                     karst_allocate_zeroed(&shader->host, tree->node_count, sizeof(bool)), 0};
    if (reached.functions && reached.included) {
        for (uint32_t i = 1; i < tree->node_count; i++) {
            if (tree->nodes[i].kind == NODE_FUNCTION && find_attribute(tree, i, "vertex")) {
                include_function(&reached, i);
            }
        }
        check_reached(shader, &reached, false);
        if (shader->form == KARST_SHADER_SURFACE) {
            include_function(&reached, karst_wgsl_find_function(tree, "displace", NULL));
            check_reached(shader, &reached, true);
        }
    } else {
        shader->out_of_memory = true;
    }
    karst_release(&shader->host, reached.functions);
    karst_release(&shader->host, reached.included);
}
