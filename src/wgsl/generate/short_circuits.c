#include "wgsl/generate/short_circuits.h"

const char karst_short_circuit_helpers[] =
    "var<private> karst_skipping: bool;\n"
    "fn karst_is_skipping() -> bool { return karst_skipping; }\n"
    "fn karst_and(operand: bool) -> bool { karst_skipping |= !operand; return operand; }\n"
    "fn karst_or(operand: bool) -> bool { karst_skipping |= operand; return operand; }\n"
    "fn karst_chain(was_skipping: bool, result: bool) -> bool { karst_skipping = was_skipping; return result; }\n";

/** 1 for a token that opens a bracket of any kind, and -1 for one that closes it. */
static int nesting_of(int kind) {
    return (kind == '(' || kind == '[' || kind == TOKEN_TEMPLATE_START) -
           (kind == ')' || kind == ']' || kind == TOKEN_TEMPLATE_END);
}

/** Whether a token that is outside all of an expression's brackets ends that expression. */
static bool borders_expression(int kind) {
    const bool is_keyword = kind >= TOKEN_ALIAS && kind != TOKEN_TRUE && kind != TOKEN_FALSE;
    return is_keyword || kind == ',' || kind == ';' || kind == ':' || kind == '{' || kind == '@' || kind == '=' ||
           kind == TOKEN_UPDATE || kind == TOKEN_END;
}

/** Walks from an operator to one end of its chain, which it returns, and wraps the operands on the way. */
static uint32_t wrap_operands(const wgsl_tree *tree, uint32_t start, int step, karst_insertion *insertions) {
    const int chained = tree->tokens[start].kind;
    int depth = 0;
    for (uint32_t at = start;; at += (uint32_t)step) {
        if (depth == 0 && tree->tokens[at].kind == chained) {
            insertions[at].before = ")";
            insertions[at].after = chained == TOKEN_AND_AND ? " karst_and(" : " karst_or(";
        }
        const int next = tree->tokens[at + (uint32_t)step].kind;
        depth += step * nesting_of(next);
        if (depth < 0 || (depth == 0 && borders_expression(next))) {
            return at;
        }
    }
}

static void wrap_chain(const wgsl_tree *tree, uint32_t token, karst_insertion *insertions) {
    insertions[wrap_operands(tree, token, -1, insertions)].before = tree->tokens[token].kind == TOKEN_AND_AND
                                                                        ? "karst_chain(karst_is_skipping(), karst_and("
                                                                        : "karst_chain(karst_is_skipping(), karst_or(";
    insertions[wrap_operands(tree, token, 1, insertions)].after = "))";
}

static void let_function_skip(const wgsl_tree *tree, uint32_t function, karst_insertion *insertions) {
    const uint32_t type = find_child(tree, find_child(tree, function, NODE_RESULT), NODE_TYPE);
    if (type != 0) {
        insertions[tree->nodes[find_child(tree, function, NODE_BLOCK)].token].result_type = tree->nodes[type].token;
    }
}

void karst_plan_short_circuits(const wgsl_tree *tree, karst_insertion *insertions) {
    for (uint32_t node = 1; node < tree->node_count; node++) {
        const uint32_t token = tree->nodes[node].token;
        const int kind = tree->tokens[token].kind;
        if (tree->nodes[node].kind != NODE_OPERATOR || (kind != TOKEN_AND_AND && kind != TOKEN_OR_OR)) {
            continue;
        }
        for (uint32_t part = tree->nodes[last_child(tree, node)].first; part < node; part++) {
            if (called_function(tree, part) != 0) {
                let_function_skip(tree, called_function(tree, part), insertions);
                if (!insertions[token].before) {
                    wrap_chain(tree, token, insertions);
                }
            }
        }
    }
}
