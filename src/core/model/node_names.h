/** What the names of a model's nodes mean, by the conventions of Unity, Unreal and Godot. */
#ifndef KARST_CORE_MODEL_NODE_NAMES_H
#define KARST_CORE_MODEL_NODE_NAMES_H

#include "karst/base.h"

enum {
    KARST_NODE_AT_EVERY_LEVEL = -1,
    KARST_NODE_NEVER_DRAWN = -2, /**< An occluder or a navigation mesh. */
    KARST_NODE_COLLIDER = -3     /**< Never drawn either. */
};

/**
 * The number in a name such as "Tree_LOD1", or one of the values above. `inherited` is what the node's parent got,
 * or KARST_NODE_AT_EVERY_LEVEL at the top, and stands when the name says nothing. NULL says nothing.
 */
int32_t karst_node_level(const char *name, int32_t inherited);

#endif
