/** A world of any size that needs no baking: each tile is made from a formula when it is read. */
#ifndef KARST_TESTS_RENDER_SUPPORT_ENDLESS_H
#define KARST_TESTS_RENDER_SUPPORT_ENDLESS_H

#include "karst/world.h"

/** Square, with 2^`top_level` tiles a side and a sample each metre. Its hills and its two layers repeat every 64 m. */
karst_world *open_endless_world(int32_t top_level);

#endif
