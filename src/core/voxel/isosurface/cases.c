/**
 * One rule gives every case: on each face, cut off each run of solid corners. It reads the face alone, so the two cubes
 * that share it agree, even when its corners alternate. The cuts join into loops, and each loop becomes a fan.
 */
#include "core/voxel/isosurface/cases.h"

#include <stdbool.h>
#include <string.h>

enum { NO_EDGE = 255 };

static uint8_t edge_between(unsigned a, unsigned b) {
    return (uint8_t)(3 * (a & b) + ((a ^ b) >> 1));
}

static void cut_face(unsigned solid, unsigned axis, unsigned side, uint8_t *next) {
    const unsigned first = 1U << (axis + 2 - side) % 3;
    const unsigned second = 1U << (axis + 1 + side) % 3;
    const unsigned base = side << axis;
    const unsigned around[4] = {base, base | first, base | first | second, base | second};
    for (unsigned i = 0; i < 4; i++) {
        unsigned last = (i + 1) % 4;
        if ((solid >> around[i] & 1) || !(solid >> around[last] & 1)) {
            continue;
        }
        while (solid >> around[(last + 1) % 4] & 1) {
            last = (last + 1) % 4;
        }
        next[edge_between(around[i], around[(i + 1) % 4])] = edge_between(around[last], around[(last + 1) % 4]);
    }
}

static bool share_a_face(unsigned a, unsigned b) {
    return (~(a / 3 ^ b / 3) & ~(1U << a % 3) & ~(1U << b % 3) & 7) != 0;
}

/** A diagonal that lay in a face could be the next cube's too, and the two surfaces would touch along it. */
static int choose_apex(const uint8_t *loop, int length) {
    for (int apex = 0; apex < length; apex++) {
        bool clear = true;
        for (int i = 2; i < length - 1; i++) {
            clear &= !share_a_face(loop[apex], loop[(apex + i) % length]);
        }
        if (clear) {
            return apex;
        }
    }
    return 0;
}

static karst_cube_case derive_case(unsigned solid) {
    uint8_t next[CUBE_EDGE_NUMBERS];
    memset(next, NO_EDGE, sizeof next);
    for (unsigned face = 0; face < 6; face++) {
        cut_face(solid, face / 2, face % 2, next);
    }
    karst_cube_case result = {0};
    for (int start = 0; start < CUBE_EDGE_NUMBERS; start++) {
        uint8_t loop[12];
        int length = 0;
        for (uint8_t edge = (uint8_t)start; next[edge] != NO_EDGE; length++) {
            loop[length] = edge;
            edge = next[edge];
            next[loop[length]] = NO_EDGE;
        }
        const int apex = choose_apex(loop, length);
        for (int i = 1; i + 1 < length; i++) {
            result.edges[result.index_count++] = loop[apex];
            result.edges[result.index_count++] = loop[(apex + i) % length];
            result.edges[result.index_count++] = loop[(apex + i + 1) % length];
        }
    }
    return result;
}

void karst_cube_cases_derive(karst_cube_cases *cases) {
    for (unsigned solid = 0; solid < 256; solid++) {
        cases->by_solid_corners[solid] = derive_case(solid);
    }
}
