/** What the parts of a water mesh share while it is made: the sheet, the ribbons and the pools in caves. */
#ifndef KARST_CORE_WATER_MESHER_H
#define KARST_CORE_WATER_MESHER_H

#include "core/surface/terrain.h"
#include "core/water/mesh.h"
#include "core/water/table.h"

enum { PART_SHIFT = 5, PART_CELLS = 1 << PART_SHIFT, PART_PITCH = PART_CELLS + 1 };
#define NO_VERTEX UINT32_MAX

typedef struct owned_water_mesh {
    karst_water_mesh mesh;
    karst_host host;
    karst_water_vertex *vertices;
    uint32_t *indices;
    size_t vertex_capacity, index_capacity;
} owned_water_mesh;

/** Meshing goes by parts of the level's cells, which are aligned so that each holds whole cells of the next level. */
typedef struct water_mesher {
    const karst_terrain *terrain;
    const karst_water_network *network;
    karst_water_mesh_desc desc;
    karst_ground_copy copy;
    karst_lattice lattice;
    owned_water_mesh *owner;
    karst_vec2 origin;
    bool lacks_memory;

    karst_region cells;  /**< Of this part, to mesh. */
    bool has_flood;      /**< Over those cells. */
    karst_region cell;   /**< The one whose pools are being meshed. */
    karst_region square; /**< The samples that the arrays below hold. */
    float ground[PART_PITCH * PART_PITCH];
    karst_water_sample waters[PART_PITCH * PART_PITCH];
    bool is_draped_next[PART_PITCH * PART_PITCH]; /**< It is in a river that is a ribbon at the next level. */
    uint32_t numbers[PART_PITCH * PART_PITCH];    /**< Of the sheet's vertices. */
} water_mesher;

/** A river needs about three samples across its bed. */
static inline bool is_draped(const water_mesher *work, double half_width, int32_t level) {
    return level > 0 && half_width < least_half_width(work->lattice.step) * (1 << level);
}

/** The ground at fractional samples of this level, on its own triangles or, with a stride of 2, on the next level's. */
static inline float ground_at(const water_mesher *work, karst_vec2 at, int32_t stride) {
    const karst_vec2 within = {(at.x - work->square.x) / stride, (at.z - work->square.z) / stride};
    const int32_t x = clamp_int((int32_t)within.x, 0, PART_CELLS / stride - 1);
    const int32_t z = clamp_int((int32_t)within.z, 0, PART_CELLS / stride - 1);
    const float *corner = work->ground + (ptrdiff_t)(z * PART_PITCH + x) * stride;
    const float south[2] = {corner[0], corner[stride]};
    const float north[2] = {corner[(ptrdiff_t)stride * PART_PITCH], corner[(ptrdiff_t)stride * (PART_PITCH + 1)]};
    return (float)corners_height(south, north, KARST_SURFACE_TRIANGLES, within.x - x, within.z - z);
}

/** From fractional samples of this level to those of level 0. The last cell may be narrower than the others. */
static inline karst_vec2 finest_at(const water_mesher *work, karst_vec2 at) {
    const karst_lattice *lattice = &work->lattice;
    const int32_t x = min_int((int32_t)at.x, lattice->grid.width - 2);
    const int32_t z = min_int((int32_t)at.z, lattice->grid.depth - 2);
    return (karst_vec2){mix(lattice_finest_x(lattice, x), lattice_finest_x(lattice, x + 1), at.x - x),
                        mix(lattice_finest_z(lattice, z), lattice_finest_z(lattice, z + 1), at.z - z)};
}

/** Metres: half the width of the narrowest ribbon. */
static inline double least_ribbon(const water_mesher *work) {
    return 0.25 * max_double(work->lattice.step.x, work->lattice.step.z) * (1 << work->lattice.level);
}

/** `vertex` has all but its place on the map, which `at` gives in fractional samples of this level. Returns its number.
 */
uint32_t karst_water_add_vertex(water_mesher *work, karst_vec2 at, karst_water_vertex vertex);

/** Anticlockwise on a map with north up. */
void karst_water_add_triangle(water_mesher *work, uint32_t a, uint32_t b, uint32_t c);

/** Each adds its surface over the part's cells, once the part has its ground. `area` holds those cells. */
void karst_water_add_sheet(water_mesher *work);
void karst_water_add_ribbon(water_mesher *work, const karst_river *river, karst_area area);

#endif
