/** A parsed WGSL file: its tokens, its names and its syntax tree. The grammar is that of https://www.w3.org/TR/WGSL/.
 */
#ifndef KARST_WGSL_SYNTAX_TREE_H
#define KARST_WGSL_SYNTAX_TREE_H

#include "core/base/error.h"
#include "karst/wgsl.h"

#include <string.h>

#define KARST_CODE_WGSL_SYNTAX "IGX-0654"

/** A piece of text, without a terminator. Print it with "%.*s" and SPAN(). */
typedef struct wgsl_span {
    const char *text;
    size_t length;
} wgsl_span;

#define SPAN(span) (int)((span).length < 80 ? (span).length : 80), (span).text

static inline wgsl_span span_of(const char *text) {
    return (wgsl_span){text, strlen(text)};
}
static inline bool span_starts(wgsl_span span, const char *prefix) {
    return span.length >= strlen(prefix) && memcmp(span.text, prefix, strlen(prefix)) == 0;
}
static inline bool span_is(wgsl_span span, const char *word) {
    return span.length == strlen(word) && span_starts(span, word);
}
/** Its place in a list that ends with NULL, or -1. */
static inline int span_find(wgsl_span span, const char *const *words) {
    for (int i = 0; words[i]; i++) {
        if (span_is(span, words[i])) {
            return i;
        }
    }
    return -1;
}

/** A token of one character has that character as its kind. */
enum {
    TOKEN_END = 0,
    TOKEN_LITERAL = 128,
    TOKEN_TEMPLATE_START,
    TOKEN_TEMPLATE_END,
    TOKEN_ARROW,
    TOKEN_AND_AND,
    TOKEN_OR_OR,
    TOKEN_PLUS_PLUS,
    TOKEN_MINUS_MINUS,
    TOKEN_SHIFT,
    TOKEN_COMPARE, /**< <=, >=, == or != */
    TOKEN_UPDATE,  /**< += and its like */
    TOKEN_NAME,    /**< This and all that follow are words. */
    TOKEN_RESERVED,
    TOKEN_ALIAS, /**< The keywords, in the order of the list in symbols.c. */
    TOKEN_BREAK,
    TOKEN_CASE,
    TOKEN_CONST,
    TOKEN_CONST_ASSERT,
    TOKEN_CONTINUE,
    TOKEN_CONTINUING,
    TOKEN_DEFAULT,
    TOKEN_DIAGNOSTIC,
    TOKEN_DISCARD,
    TOKEN_ELSE,
    TOKEN_ENABLE,
    TOKEN_FALSE,
    TOKEN_FN,
    TOKEN_FOR,
    TOKEN_IF,
    TOKEN_LET,
    TOKEN_LOOP,
    TOKEN_OVERRIDE,
    TOKEN_REQUIRES,
    TOKEN_RETURN,
    TOKEN_STRUCT,
    TOKEN_SWITCH,
    TOKEN_TRUE,
    TOKEN_VAR,
    TOKEN_WHILE
};

typedef struct wgsl_token {
    int kind;
    uint32_t offset, length, line;
    uint32_t symbol; /**< For a word; otherwise 0. */
} wgsl_token;

/** Each distinct word, once. */
typedef struct wgsl_symbol {
    wgsl_span name;
    uint32_t hash;
    int kind;
    uint32_t declaration; /**< The node that declares it at module scope, or 0. */
    uint32_t pragma_line; /**< Of the pragma that declares it, or 0. */
    int pragma_role;
} wgsl_symbol;

/** Beside each kind, its children. A declaration's token is its name, and its attributes come first. */
typedef enum wgsl_node_kind {
    NODE_NONE,
    NODE_MODULE,     /**< directives and declarations */
    NODE_DIRECTIVE,  /**< none */
    NODE_FUNCTION,   /**< parameters, result, block */
    NODE_PARAMETERS, /**< each parameter */
    NODE_RESULT,     /**< attributes and type, if any */
    NODE_PARAMETER,  /**< type */
    NODE_STRUCT,     /**< each field */
    NODE_FIELD,      /**< type */
    NODE_ALIAS,      /**< type */
    NODE_VARIABLE,   /**< template, type and initialiser, each if any */
    NODE_VALUE,      /**< let, const or override: type and initialiser, each if any */
    NODE_ATTRIBUTE,  /**< arguments */
    NODE_TYPE,       /**< template, if any */
    NODE_TEMPLATE,   /**< arguments */
    NODE_BLOCK,      /**< a scope: statements and declarations */
    NODE_STATEMENT,  /**< its parts; the token is its keyword or operator */
    NODE_NAME,       /**< template, if any */
    NODE_CALL,       /**< template, if any, and arguments */
    NODE_MEMBER,     /**< the object; the token is the member */
    NODE_OPERATOR,   /**< operands; indexing is one too */
    NODE_LITERAL
} wgsl_node_kind;

/** Nodes lie in post-order: the descendants of node n are those from `first` to n - 1. Node 0 stands for none. */
typedef struct wgsl_node {
    wgsl_node_kind kind;
    uint32_t token, first;
    /** For a type, name or call, what declares it. For a local declaration, the one that it hides. */
    uint32_t link;
    bool local; /**< A declaration inside a function. */
} wgsl_node;

static inline bool node_declares(const wgsl_node *node) {
    return node->kind == NODE_FUNCTION || node->kind == NODE_PARAMETER || node->kind == NODE_STRUCT ||
           node->kind == NODE_ALIAS || node->kind == NODE_VARIABLE || node->kind == NODE_VALUE;
}

static inline bool node_uses_name(const wgsl_node *node) {
    return node->kind == NODE_NAME || node->kind == NODE_CALL || node->kind == NODE_TYPE;
}

/** Start from `{.host = host}`. It points into the source, which must outlive it. */
typedef struct wgsl_tree {
    const karst_host *host;
    karst_wgsl_source source; /**< Less its byte-order mark. */
    wgsl_token *tokens;       /**< The last is TOKEN_END. */
    wgsl_node *nodes;         /**< The last is the module. */
    wgsl_symbol *symbols;     /**< Symbol 0 stands for none. */
    uint32_t *slots;          /**< A hash table of symbols. */
    uint32_t token_count, node_count, symbol_count, slot_count;
    size_t token_capacity, node_capacity, symbol_capacity;
} wgsl_tree;

/** Every step below, in order. Release the tree whether or not it fails. */
karst_status karst_wgsl_parse(wgsl_tree *tree, const karst_wgsl_source *source, karst_error *error);
void karst_wgsl_release(wgsl_tree *tree);

bool karst_wgsl_add_keywords(wgsl_tree *tree);
karst_status karst_wgsl_tokenize(wgsl_tree *tree, karst_error *error);
karst_status karst_wgsl_build_nodes(wgsl_tree *tree, karst_error *error);
/** Links each use of a name to its declaration, and refuses recursion. */
karst_status karst_wgsl_resolve(wgsl_tree *tree, karst_error *error);

/** The symbol of a word, added if it is new; 0 when memory runs out. The text must outlive the tree. */
uint32_t karst_wgsl_intern(wgsl_tree *tree, wgsl_span word);
/** Symbol 0, which declares nothing, when the file never uses the word. */
const wgsl_symbol *karst_wgsl_lookup(const wgsl_tree *tree, const char *word);

/** Fills in an IGX-0654 error, and returns KARST_INVALID. */
karst_status karst_wgsl_fail(const wgsl_tree *tree, karst_error *error, uint32_t line, const char *format, ...)
    KARST_PRINTF(4, 5);

static inline wgsl_span token_text(const wgsl_tree *tree, uint32_t token) {
    return (wgsl_span){tree->source.text + tree->tokens[token].offset, tree->tokens[token].length};
}
static inline wgsl_span node_text(const wgsl_tree *tree, uint32_t node) {
    return token_text(tree, tree->nodes[node].token);
}
static inline uint32_t node_line(const wgsl_tree *tree, uint32_t node) {
    return tree->tokens[tree->nodes[node].token].line;
}
static inline wgsl_symbol *node_symbol(const wgsl_tree *tree, uint32_t node) {
    return &tree->symbols[tree->tokens[tree->nodes[node].token].symbol];
}
static inline uint32_t module_node(const wgsl_tree *tree) {
    return tree->node_count - 1;
}

/** Children are walked from the last to the first. Each gives 0 when there is none. */
static inline uint32_t last_child(const wgsl_tree *tree, uint32_t parent) {
    return tree->nodes[parent].first < parent ? parent - 1 : 0;
}
static inline uint32_t child_before(const wgsl_tree *tree, uint32_t parent, uint32_t child) {
    return tree->nodes[child].first > tree->nodes[parent].first ? tree->nodes[child].first - 1 : 0;
}
#define FOR_EACH_CHILD(tree, parent, child)                                                                            \
    for (uint32_t child = last_child(tree, parent); (child) != 0; (child) = child_before(tree, parent, child))

/** The last child of a kind, or 0. */
static inline uint32_t find_child(const wgsl_tree *tree, uint32_t parent, wgsl_node_kind kind) {
    FOR_EACH_CHILD (tree, parent, child) {
        if (tree->nodes[child].kind == kind) {
            return child;
        }
    }
    return 0;
}

static inline uint32_t find_attribute(const wgsl_tree *tree, uint32_t declaration, const char *name) {
    FOR_EACH_CHILD (tree, declaration, child) {
        if (tree->nodes[child].kind == NODE_ATTRIBUTE && span_is(node_text(tree, child), name)) {
            return child;
        }
    }
    return 0;
}

/** The file's own function that a node calls, or 0. */
static inline uint32_t called_function(const wgsl_tree *tree, uint32_t node) {
    const wgsl_node *call = &tree->nodes[node];
    return call->kind == NODE_CALL && tree->nodes[call->link].kind == NODE_FUNCTION ? call->link : 0;
}

#endif
