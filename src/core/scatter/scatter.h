/** The inside of a karst_scatter. */
#ifndef KARST_CORE_SCATTER_SCATTER_H
#define KARST_CORE_SCATTER_SCATTER_H

#include "core/base/arena.h"
#include "core/edit/edits.h"
#include "core/surface/terrain.h"
#include "karst/scatter.h"

#define KARST_CODE_SCATTER "KST-0801"
#define KARST_CODE_CROWDED "KST-0802"
#define KARST_CODE_NO_INSTANCE "KST-0805"

/** The map is cut into square plots, each with one candidate: this is stratified sampling, so every area gets its share
 * of instances. */
enum {
    TILE_PLOTS_SHIFT = 4,
    TILE_PLOTS = 1 << TILE_PLOTS_SHIFT,
    PLOT_STEPS = KARST_TILE_STEPS / TILE_PLOTS,
    TILE_REACH = KARST_TILE_STEPS + 2 * KARST_TILE_MARGIN, /**< The largest packed coordinate. */
    SPACED_PLOTS = 64                                      /**< The side of the pattern that a spaced entry repeats. */
};

/** Steps from a plot's south-west corner, up to half a plot outside it. */
typedef struct plot_offset {
    int16_t x, z;
} plot_offset;

typedef struct held_tile {
    karst_packed_instance *instances;
    uint32_t count;
    bool stale;
} held_tile;

/** An entry, ready to be placed. */
typedef struct karst_prepared_entry {
    karst_scatter_entry entry;
    karst_scatter_info info;
    double clumping;           /**< As much of the entry's as its spacing has room for. */
    const plot_offset *spaced; /**< NULL without a spacing. */
    held_tile *held;           /**< One for each of `info.tiles`; NULL when on demand. */
    uint32_t key;              /**< By which edits name it: a hash of its name. */
    bool is_ground_cover;
    const karst_instance_record *listed; /**< The entry's `placed`, from south to north. */
    double largest_listed_scale;
} karst_prepared_entry;

struct karst_scatter {
    const karst_terrain *terrain;
    uint64_t revision; /**< Of the terrain, when the held tiles were last all fresh. */
    double sea_level;
    uint32_t entry_count;
    karst_prepared_entry *entries;
    karst_host host;
    karst_arena arena;
};

/** Refuses a description that is out of range or past a limit on such a terrain, before anything is placed. */
karst_status karst_scatter_check(const karst_scatter_desc *desc, const karst_terrain_info *terrain, karst_error *error);

/** Fills in the defaults and the grid of `prepared->entry`, which has been checked. It allocates nothing. */
void karst_entry_plan(karst_prepared_entry *prepared, const karst_terrain_info *terrain);

/** Fills SPACED_PLOTS squared offsets that keep `steps` apart, up to a plot's side, also where the pattern repeats. */
void karst_space_plots(plot_offset *offsets, int32_t steps, uint32_t seed);

/* place.c */

/** What a plot would hold, if the ground suits. */
typedef struct karst_candidate {
    int32_t column, row;
    karst_vec2 place; /**< Local. */
    karst_packed_instance packed;
} karst_candidate;

karst_candidate karst_candidate_of(const karst_prepared_entry *prepared, int32_t column, int32_t row);

/** Whether it is on the terrain, and clumping and the density map keep it. */
bool karst_candidate_is_kept(const karst_terrain_info *info, const karst_prepared_entry *prepared,
                             const karst_candidate *candidate);

/** Whether its entry's own rules placed it on the ground as created, ignoring later edits and other entries. */
bool karst_candidate_was_placed(const karst_scatter *scatter, const karst_prepared_entry *prepared,
                                karst_candidate *candidate);

/** The plots whose candidates can lie in a local area, which may be infinite. */
karst_region karst_plots_over(const karst_prepared_entry *prepared, karst_area area);

/** Works out from the ground those of a tile's instances that lie in a local area. */
uint32_t karst_place_tile(const karst_scatter *scatter, const karst_prepared_entry *prepared, int32_t tile_x,
                          int32_t tile_z, karst_area area, karst_packed_instance *instances);

/** Whether the ground at a local place, and its layers, are in memory at full detail. */
bool karst_has_full_detail(const karst_terrain *terrain, karst_vec3 local);

/* footprints.c. Each takes out some of a tile's instances, and returns how many are left. */

uint32_t karst_clear_tile(const karst_brush_set *brushes, const karst_prepared_entry *prepared, int32_t tile_x,
                          int32_t tile_z, karst_packed_instance *instances, uint32_t count);
uint32_t karst_keep_clear(const karst_scatter *scatter, const karst_prepared_entry *prepared, int32_t tile_x,
                          int32_t tile_z, karst_packed_instance *instances, uint32_t count);

/** Grass and the like. It must be asked before a streamed terrain has made the entry `on_demand`. */
bool karst_is_ground_cover(const karst_scatter_entry *entry);

/** For `info.reach`, once all the entries are planned. */
double karst_entry_reach(const karst_scatter *scatter, const karst_prepared_entry *prepared);

/* by_hand.c */

/** Checks one of an array of descriptions. The record gets no entry or id. */
karst_status karst_instance_read(const karst_terrain_info *terrain, const karst_instance_desc *descs, uint32_t index,
                                 karst_instance_record *record, karst_error *error);

/** Fills `listed`, and gives the entry its own copy of `placed`. */
karst_status karst_entry_list(karst_scatter *scatter, karst_prepared_entry *prepared, karst_error *error);

/** The first of `listed` that is not south of a local Z. */
size_t karst_listed_from(const karst_prepared_entry *prepared, double south);

/** For an instance that grows or is listed at a local place. */
bool karst_is_removed(const karst_scatter *scatter, const karst_prepared_entry *prepared, uint64_t id,
                      karst_vec2 place);

/** Each visit ends with false as soon as its visitor returns that. */
typedef bool karst_record_visitor(void *user, const karst_instance_record *record);
bool karst_visit_by_hand(const karst_scatter *scatter, const karst_prepared_entry *prepared, karst_area area,
                         karst_record_visitor *visit, void *user);

/* query.c */

/** Where a change may have moved, added or removed instances. Its west is past its east when that is nowhere. */
karst_area karst_changed_area(const karst_scatter *scatter, const karst_prepared_entry *prepared,
                              const karst_change *change);

/** Combine with `|`. */
enum {
    VISIT_GROWN = 1,
    VISIT_PLACED = 2,
    VISIT_ALL = VISIT_GROWN | VISIT_PLACED,
    VISIT_AS_DRAWN = 4 /**< What grows under an arch gets its own height, where the public calls give the arch's. */
};

/** The instances of one entry in a local area, with its edges. */
bool karst_visit_area(const karst_scatter *scatter, uint32_t entry, karst_area area, uint32_t which,
                      karst_instance_callback *callback, void *user);

static inline const char *karst_entry_name(const karst_scatter_entry *entry) {
    return entry->name ? entry->name : entry->mesh ? entry->mesh : "scatter";
}

/** The local coordinate of a packed one. */
static inline double unpack_coordinate(const karst_prepared_entry *prepared, int32_t tile, int32_t steps) {
    return (tile + (double)(steps - KARST_TILE_MARGIN) / KARST_TILE_STEPS) * prepared->info.tile_size;
}

/** Whether an entry's bands tell apart dry places by how far they are from water. */
static inline bool entry_measures_water(const karst_scatter_entry *entry) {
    return entry->water_distance.low > 0 || entry->water_distance.high < INFINITY || entry->water_depth.high < 0 ||
           (entry->water_depth.low < 0 && entry->water_depth.low > -INFINITY);
}

static inline karst_vec2 unpack_place(const karst_prepared_entry *prepared, int32_t tile_x, int32_t tile_z,
                                      karst_packed_instance packed) {
    return (karst_vec2){unpack_coordinate(prepared, tile_x, packed.x), unpack_coordinate(prepared, tile_z, packed.z)};
}

static inline double unpack_scale(const karst_prepared_entry *prepared, karst_packed_instance packed) {
    const karst_range range = prepared->entry.scale;
    return min_double(mix(range.low, range.high, packed.scale / 255.0), range.high);
}

static inline uint64_t unpack_id(int32_t tile_x, int32_t tile_z, karst_packed_instance packed) {
    const uint32_t column = (uint32_t)(tile_x * TILE_PLOTS + packed.slot % TILE_PLOTS);
    const uint32_t row = (uint32_t)(tile_z * TILE_PLOTS + packed.slot / TILE_PLOTS);
    return (uint64_t)row << 32 | column;
}

static inline karst_region entry_plots(const karst_prepared_entry *prepared) {
    const karst_region tiles = prepared->info.tiles;
    return (karst_region){tiles.x * TILE_PLOTS, tiles.z * TILE_PLOTS, tiles.width * TILE_PLOTS,
                          tiles.depth * TILE_PLOTS};
}

static inline bool area_holds(karst_area area, karst_vec2 place) {
    return place.x >= area.west && place.x <= area.east && place.z >= area.south && place.z <= area.north;
}

static inline karst_area area_everywhere(void) {
    return (karst_area){-INFINITY, -INFINITY, INFINITY, INFINITY};
}

#endif
