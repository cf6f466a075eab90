/** A binary tree of boxes in an array: node n holds nodes 2n and 2n + 1, and the second half are the leaves. */
#ifndef KARST_CORE_SURFACE_BOX_TREE_H
#define KARST_CORE_SURFACE_BOX_TREE_H

#include "core/base/vec3.h"

typedef struct karst_tree_box {
    float low[3], high[3];
} karst_tree_box;

typedef struct karst_box_tree {
    size_t leaf_count;
    karst_tree_box *nodes; /**< Twice as many. The root is node 1. */
} karst_box_tree;

static inline karst_tree_box tree_box_union(karst_tree_box a, karst_tree_box b) {
    for (int axis = 0; axis < 3; axis++) {
        a.low[axis] = min_float(a.low[axis], b.low[axis]);
        a.high[axis] = max_float(a.high[axis], b.high[axis]);
    }
    return a;
}

static inline karst_box tree_box_moved(karst_tree_box box, karst_vec3 offset) {
    return (karst_box){vec3_add(offset, (karst_vec3){box.low[0], box.low[1], box.low[2]}),
                       vec3_add(offset, (karst_vec3){box.high[0], box.high[1], box.high[2]})};
}

/** Once the leaves are set. */
static inline void box_tree_fit(const karst_box_tree *tree) {
    for (size_t node = tree->leaf_count; node-- > 1;) {
        tree->nodes[node] = tree_box_union(tree->nodes[2 * node], tree->nodes[2 * node + 1]);
    }
}

#endif
