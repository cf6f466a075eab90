/** Terrains to shape, random brushes and edits, and the comparing of two terrains. */
#ifndef KARST_TESTS_CORE_SUPPORT_SHAPING_H
#define KARST_TESTS_CORE_SUPPORT_SHAPING_H

#include "support/testing.h"

/** Ends the test unless the call succeeds. The call's last argument is `&error`. */
#define must(call)                                                                                                     \
    do {                                                                                                               \
        karst_error error;                                                                                             \
        assert_ok(call, &error);                                                                                       \
    } while (0)

/** 64 m square and level at 0, with samples 1 m apart and the layers "grass", "rock" and "gravel". */
karst_terrain_desc plain_desc(void);

/** Oblong hills with holes, over several parcels. The kinds have rules, control maps, neither, and 11 layers. */
enum { HILL_KINDS = 4 };
karst_terrain_desc hills_desc(int kind);

karst_terrain *terrain_from(const karst_terrain_desc *desc);
karst_brush_desc brush_at(karst_brush_mode mode, double x, double y, double z);
karst_dab_desc dab_at(karst_tool tool, double x, double z, double radius, double strength);
void apply_dab(karst_terrain *terrain, karst_dab_desc dab);
double weight_at(const karst_terrain *terrain, double x, double z, uint32_t layer);

enum { RANDOM_PATH_POINTS = 5 };

/** Of any mode and shape, on or near hills_desc(). It may point to `points`. */
karst_brush_desc random_brush(uint64_t *seed, uint32_t layer_count, karst_path_point points[RANDOM_PATH_POINTS]);
karst_dab_desc random_dab(uint64_t *seed, uint32_t layer_count);

/** Queues one edit of any kind. Brush ids are from 1 to 12. */
karst_status queue_random_edit(uint64_t *seed, karst_terrain *terrain);

/** What `encode` writes. The caller frees it. */
uint8_t *encoded(size_t (*encode)(const karst_terrain *, void *, size_t), const karst_terrain *terrain, size_t *size);

/** Encoded bytes with a few of them changed, and the checksum made right again. The caller frees them. */
uint8_t *damaged_copy(uint64_t *seed, const uint8_t *bytes, size_t size);

/** Every height, weight and hole bit for bit, read through the public calls. */
void assert_same_ground(const karst_terrain *actual, const karst_terrain *expected);

#endif
