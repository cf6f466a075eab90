/** Which declaration each name means, and the cycles among functions that this reveals. */
#include "core/base/host.h"
#include "wgsl/syntax/tree.h"

static void leave_scope(const wgsl_tree *tree, uint32_t scope) {
    FOR_EACH_CHILD (tree, scope, child) {
        if (node_declares(&tree->nodes[child])) {
            node_symbol(tree, child)->declaration = tree->nodes[child].link;
        }
    }
}

/** Post-order suits this: a local name comes into scope just where its declaration ends. */
static void link_names(const wgsl_tree *tree) {
    FOR_EACH_CHILD (tree, module_node(tree), child) {
        if (node_declares(&tree->nodes[child])) {
            node_symbol(tree, child)->declaration = child;
        }
    }
    for (uint32_t i = 1; i < tree->node_count; i++) {
        wgsl_node *node = &tree->nodes[i];
        if (node_uses_name(node)) {
            node->link = node_symbol(tree, i)->declaration;
        } else if (node->local && node_declares(node)) {
            node->link = node_symbol(tree, i)->declaration;
            node_symbol(tree, i)->declaration = i;
        } else if (node->kind == NODE_BLOCK) {
            leave_scope(tree, i);
        } else if (node->kind == NODE_FUNCTION) {
            leave_scope(tree, find_child(tree, i, NODE_PARAMETERS));
        }
    }
}

/** A function's place in a depth-first search, which keeps its own stack as call chains may be long. */
typedef struct call_visit {
    uint32_t next; /**< The node to look at next: 0 before the visit, the function itself after it. */
    uint32_t caller;
} call_visit;

/** A call that closes a cycle among the functions that `root` reaches, or 0. */
static uint32_t find_cycle(const wgsl_tree *tree, call_visit *visits, uint32_t root) {
    visits[root].next = tree->nodes[root].first;
    for (uint32_t function = root; function != 0;) {
        if (visits[function].next == function) {
            function = visits[function].caller;
            continue;
        }
        const uint32_t call = visits[function].next++;
        const uint32_t callee = called_function(tree, call);
        if (callee != 0 && visits[callee].next == 0) {
            visits[callee] = (call_visit){tree->nodes[callee].first, function};
            function = callee;
        } else if (callee != 0 && visits[callee].next != callee) {
            return call;
        }
    }
    return 0;
}

karst_status karst_wgsl_resolve(wgsl_tree *tree, karst_error *error) {
    link_names(tree);
    call_visit *visits = karst_allocate_zeroed(tree->host, tree->node_count, sizeof *visits);
    if (!visits) {
        return KARST_FAIL_MEMORY(error);
    }
    uint32_t call = 0;
    for (uint32_t i = 1; i < tree->node_count && call == 0; i++) {
        if (tree->nodes[i].kind == NODE_FUNCTION && visits[i].next == 0) {
            call = find_cycle(tree, visits, i);
        }
    }
    karst_release(tree->host, visits);
    // The contract puts a fault of the whole file at line 1.
    return call == 0 ? KARST_OK
                     : karst_wgsl_fail(tree, error, 1,
                                       "the call of \"%.*s\" on line %u is recursion, which WGSL forbids; use a loop",
                                       SPAN(node_text(tree, call)), (unsigned)node_line(tree, call));
}
