/** A glTF box for tests of actors, written to the working folder. */
#ifndef KARST_TESTS_RENDER_SUPPORT_BOX_FILE_H
#define KARST_TESTS_RENDER_SUPPORT_BOX_FILE_H

#include "support/testing.h"

/**
 * Writes box.gltf and box.bin: a cube of 2 m that stands on the origin. On each face, U runs to the right and V down.
 * `material` is its JSON, whose texture 0 is map.png. With a skin, node 2 moves the top, from a metre above node 1.
 */
const char *write_box(const char *material, bool skinned);

/** The same cube as WGSL, for a host's own pipeline: box_corner(vertex) and box_normal(vertex), for 36 vertices. */
extern const char BOX_WGSL[];

#endif
