/** The depth of water and the distance to it, over a region of cells. */
#include "core/water/distance.h"

#include "core/surface/field.h"
#include "core/water/table.h"

/** Up to a tile's width of the columns. What is worked out for a row of the drainage grid serves all the rows in it. */
typedef struct shore_strip {
    int32_t count;
    double x[TILE_CELLS];      /**< Local metres. */
    int32_t cells[TILE_CELLS]; /**< The column of the drainage grid that each is in. */
    double east[TILE_CELLS];   /**< How far across that, from 0 to 1. */

    int32_t row;                                 /**< Of the drainage grid, which the rest is for. */
    double south[TILE_CELLS], north[TILE_CELLS]; /**< The map's distances along its two sides. */
    struct {
        int32_t first, end;
        const uint32_t *record;
    } rivers[TILE_CELLS]; /**< The runs of columns that segments reach. */
    int32_t river_count;

    double metres[TILE_CELLS]; /**< The distances along the row that is being measured. */
} shore_strip;

/** The centre of a column or a row of a level's cells, in fractional samples of level 0. */
static double cell_centre(int32_t index, int32_t level, int32_t sample_count) {
    return min_double((index + 0.5) * (1 << level), sample_count - 1);
}

static void enter_row(shore_strip *strip, const karst_water_network *network, int32_t row) {
    const int8_t *south = network->parts.shores + region_index(network->samples.grid, 0, row);
    const int8_t *north = south + network->samples.grid.width;
    strip->row = row;
    strip->river_count = 0;
    for (int32_t first = 0, end = 0; first < strip->count; first = end) {
        const int32_t cell = strip->cells[first];
        for (; end < strip->count && strip->cells[end] == cell; end++) {
            strip->south[end] = shore_between(south + cell, strip->east[end]);
            strip->north[end] = shore_between(north + cell, strip->east[end]);
        }
        const uint32_t *record = water_record(network, cell, row);
        strip->rivers[strip->river_count].first = first;
        strip->rivers[strip->river_count].end = end;
        strip->rivers[strip->river_count].record = record;
        strip->river_count += record[RECORD_COUNT] > 0;
    }
}

static void approach_segment(const karst_river_node *restrict node, const double *restrict x, double z, int32_t count,
                             double *restrict metres) {
    for (int32_t i = 0; i < count; i++) {
        metres[i] = min_double(metres[i], segment_clearance(node, (karst_vec2){x[i], z}));
    }
}

/** As karst_water_shore_distance(), negated, along one row in fractional samples of level 0. */
static void measure_row(shore_strip *strip, const karst_water_network *network, double z, float *measures) {
    const double scaled = z / (1 << network->samples.level);
    const int32_t row = min_int((int32_t)scaled, network->samples.grid.depth - 2);
    if (row != strip->row) {
        enter_row(strip, network, row);
    }
    double *metres = strip->metres;
    for (int32_t i = 0; i < strip->count; i++) {
        metres[i] = mix(strip->south[i], strip->north[i], scaled - row);
    }
    for (int32_t run = 0; run < strip->river_count; run++) {
        const int32_t first = strip->rivers[run].first;
        const uint32_t *record = strip->rivers[run].record;
        for (uint32_t i = 0; i < record[RECORD_COUNT]; i++) {
            approach_segment(&network->parts.nodes[record[RECORD_SEGMENTS + i]], strip->x + first,
                             water_place(network, (karst_vec2){0, z}).z, strip->rivers[run].end - first,
                             metres + first);
        }
    }
    for (int32_t i = 0; i < strip->count; i++) {
        measures[i] = (float)-clamp_double(metres[i], 0, KARST_MAX_WATER_DISTANCE);
    }
}

static void measure_distances(const karst_water_network *network, int32_t level, karst_region cells, float *measures) {
    const karst_lattice *samples = &network->samples;
    shore_strip strip = {0};
    for (int32_t first = cells.x; first < cells.x + cells.width; first += TILE_CELLS) {
        strip.count = min_int(cells.x + cells.width - first, TILE_CELLS);
        strip.row = -1;
        for (int32_t i = 0; i < strip.count; i++) {
            const double x = cell_centre(first + i, level, samples->finest.width);
            strip.x[i] = water_place(network, (karst_vec2){x, 0}).x;
            strip.cells[i] = min_int((int32_t)x >> samples->level, samples->grid.width - 2);
            strip.east[i] = x / (1 << samples->level) - strip.cells[i];
        }
        for (int32_t z = cells.z; z < cells.z + cells.depth; z++) {
            measure_row(&strip, network, cell_centre(z, level, samples->finest.depth),
                        measures + region_index(cells, first, z));
        }
    }
}

/** The cells that are being measured, with their ground. */
typedef struct measured_cells {
    const karst_water_network *network;
    karst_region cells, samples;
    const float *heights;
    float *measures;
} measured_cells;

KARST_ALWAYS_INLINE double centre_height(const measured_cells *all, int32_t x, int32_t z) {
    const float *south = all->heights + region_index(all->samples, x, z), *north = south + all->samples.width;
    return ((double)south[0] + south[1] + north[0] + north[1]) / 4;
}

/** Replaces a cell's distance by the depth, if there is any under a lake or a river at this level, or under the sea. */
KARST_ALWAYS_INLINE void measure_depth(const measured_cells *all, int32_t x, int32_t z, double level) {
    const double depth = max_double(level, (float)all->network->parts.sea_level) - centre_height(all, x, z);
    float *measure = all->measures + region_index(all->cells, x, z);
    *measure = depth > 0 ? (float)depth : *measure;
}

/** For the cells of level 0 that lie in one block. */
static void measure_block(const measured_cells *all, karst_region part) {
    const karst_water_network *network = all->network;
    karst_wet_block block;
    const karst_block_water water =
        KARST_KERNEL(karst_table_block)(network, part.x >> WET_SHIFT, part.z >> WET_SHIFT, &block);
    if (block.highest == -INFINITY && network->parts.sea_level == -INFINITY) {
        return;
    }
    for (int32_t z = part.z; z < part.z + part.depth; z++) {
        for (int32_t x = part.x; water == BLOCK_IS_LEVEL && x < part.x + part.width; x++) {
            measure_depth(all, x, z, block.highest);
        }
        for (int32_t x = part.x; water == BLOCK_HAS_OUTLINE && x < part.x + part.width; x++) {
            measure_depth(all, x, z, cell_lake_level(network, x, z));
        }
        for (int32_t x = part.x; water == BLOCK_VARIES && x < part.x + part.width; x++) {
            const karst_water_corner *south = &block.corners[z % WET_SIDE * WET_PITCH + x % WET_SIDE];
            const karst_water_corner *north = south + WET_PITCH;
            measure_depth(all, x, z, ((double)south[0].level + south[1].level + north[0].level + north[1].level) / 4);
        }
    }
}

/** The centre of a coarser cell is a sample of level 0. */
static void measure_coarse_cell(const measured_cells *all, int32_t level, int32_t x, int32_t z) {
    const karst_water_network *network = all->network;
    const int32_t sample_x = (int32_t)cell_centre(x, level, network->samples.finest.width);
    const int32_t sample_z = (int32_t)cell_centre(z, level, network->samples.finest.depth);
    const bool may_be_wet =
        record_highest_level(water_record_at(network, (karst_vec2){sample_x, sample_z})) > centre_height(all, x, z) ||
        flood_square(&network->flood, sample_x >> FLOOD_SHIFT, sample_z >> FLOOD_SHIFT);
    measure_depth(all, x, z, may_be_wet ? karst_inland_sample(network, sample_x, sample_z).level : -INFINITY);
}

/** For cells that a lake, a river or the flood may reach. */
static void measure_inland(const measured_cells *all, int32_t level, karst_region part) {
    const int32_t side = level == 0 ? WET_SIDE : 1;
    for (int32_t z = part.z & -side; z < part.z + part.depth; z += side) {
        for (int32_t x = part.x & -side; x < part.x + part.width; x += side) {
            if (level == 0) {
                measure_block(all, region_intersect((karst_region){x, z, side, side}, part));
            } else {
                measure_coarse_cell(all, level, x, z);
            }
        }
    }
}

void KARST_KERNEL(karst_measure_water)(const karst_water_network *network, int32_t level, karst_region cells,
                                       const float *heights, float *measures) {
    measure_distances(network, level, cells, measures);
    const measured_cells all = {network, cells, samples_read_by(cells), heights, measures};
    // Most of the ground has no water but the sea, which the index shows for many cells at once.
    const int32_t shift = level == 0 ? WET_SHIFT + 2 : WET_SHIFT;
    for (size_t i = 0; i < region_part_count(cells, shift); i++) {
        const karst_region part = region_part(cells, shift, i);
        const karst_region samples = {part.x << level, part.z << level, (part.width << level) + 1,
                                      (part.depth << level) + 1};
        if (water_has_flood(network) || karst_water_reaches(network, water_cells_touching(network, samples))) {
            measure_inland(&all, level, part);
            continue;
        }
        for (int32_t z = part.z; network->parts.sea_level > -INFINITY && z < part.z + part.depth; z++) {
            for (int32_t x = part.x; x < part.x + part.width; x++) {
                measure_depth(&all, x, z, -INFINITY);
            }
        }
    }
}
