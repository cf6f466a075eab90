/**
 * Heights, hole bits, the min/max tree and the meshes of caves, in square tiles addressed by global sample index.
 *
 * Cell (x, z) lies between samples (x, z) and (x + 1, z + 1). A tile holds the samples of its cells and an apron of
 * one more all round, so that a height or a normal never needs a second tile. Past the field's edge, the edge repeats.
 * In a world most tiles are absent, and pyramid.h stands in for them.
 */
#ifndef KARST_CORE_SURFACE_FIELD_H
#define KARST_CORE_SURFACE_FIELD_H

#include "core/base/kernel.h"
#include "core/base/region.h"
#include "core/base/table.h"
#include "karst/host.h"

enum {
    TILE_SHIFT = 8,
    TILE_CELLS = 1 << TILE_SHIFT,
    TILE_MASK = TILE_CELLS - 1,
    TILE_STORED = TILE_CELLS + 3, /**< Samples a side, with the apron. */
    TILE_PITCH = TILE_STORED + 1,
    TILE_HOLE_WORDS = TILE_CELLS * TILE_CELLS / 32,
    /** A node of level n spans 4^n cells. Level 1 is read from the heights, and levels 2 to 4 live in the tiles. */
    TREE_LEAF_LEVEL = 1,
    TREE_TILE_LEVEL = 4,
    TREE_MAX_LEVEL = 10,
    TILE_NODES = 256 + 16 + 1,
    WINDOW_SIDE = 6,

    /** Caves, and what a coarse tile knows of the ground beneath it, go by squares of 16 x 16 cells. */
    SQUARE_SHIFT = 4,
    SQUARES_A_SIDE = TILE_CELLS >> SQUARE_SHIFT,
    TILE_SQUARES = SQUARES_A_SIDE * SQUARES_A_SIDE
};

/** The ranges of 4 x 4 children, row by row. Rays read only `high`, which fills one cache line. */
typedef struct karst_tree_node {
    float high[16], low[16];
} karst_tree_node;

enum { CACHE_LINE = 64 };

typedef struct karst_stack karst_stack;

/** A tile's part of the water table (see water/tile_water.h), and its size. All zero where the tile has none. */
typedef struct karst_kept_water {
    struct karst_tile_water *table;
    size_t bytes;
} karst_kept_water;

typedef struct karst_tile {
    karst_tree_node nodes[TILE_NODES];
    float samples[TILE_STORED * TILE_PITCH];
    uint32_t *holes;                       /**< A bit a cell, or NULL for none. */
    karst_stack **stacks;                  /**< One or NULL for each square (see caves.h), or NULL for none. */
    uint16_t cave_squares[SQUARES_A_SIDE]; /**< A bit for each square that has had a stack, or lies under a body. */
    uint32_t hole_count;
    karst_kept_water water;
    size_t cave_bytes; /**< The memory of its stacks. */
    void *allocation;  /**< The tile itself is aligned to a cache line. NULL for one in a field's `block`. */
} karst_tile;

/** Room for the samples around a cell whose tile is absent. It needs no initial value. */
typedef struct karst_window {
    float samples[(WINDOW_SIDE - 1) * TILE_PITCH + WINDOW_SIDE];
} karst_window;

typedef struct karst_page karst_page;

typedef struct karst_field {
    int32_t cells_x, cells_z;
    karst_table tiles;
    void *block;               /**< Room for all the tiles of a whole field, or NULL. */
    const karst_page *pyramid; /**< In a world, which has no `upper`; otherwise NULL. */
    int32_t root_level;
    karst_tree_node *upper[TREE_MAX_LEVEL + 1]; /**< The levels above the tiles, `upper_columns` nodes a row. */
    int32_t upper_columns[TREE_MAX_LEVEL + 1];
} karst_field;

/** Makes the tables, with no tiles in them yet. Release the field even when this fails. */
bool karst_field_init(karst_field *field, const karst_host *host, int32_t cells_x, int32_t cells_z);

/** The same, with no rows reserved and no levels above the tiles: for a field that is never whole. */
bool karst_field_init_sparse(karst_field *field, const karst_host *host, int32_t cells_x, int32_t cells_z);
void karst_field_release(karst_field *field, const karst_host *host);
size_t karst_field_memory(const karst_field *field);

/** With no holes, and nothing in its samples or nodes yet. NULL when memory runs out. */
karst_tile *karst_tile_allocate(const karst_host *host);

/** The same for a place in a whole field, from its block, which keeps the memory. NULL where the field has no block. */
karst_tile *karst_field_block_tile(const karst_field *field, int32_t tile_x, int32_t tile_z);
void karst_tile_release(karst_tile *tile, const karst_host *host);

size_t karst_tile_memory(const karst_tile *tile);

/**
 * Stores those of some samples that a tile holds, and their copies past the edge of `grid`, which is all the samples of
 * the tile's level. `heights` is packed rows over `held`. The tile's tree is then stale there.
 */
void karst_tile_write(karst_tile *tile, int32_t tile_x, int32_t tile_z, karst_region grid, karst_region samples,
                      const float *heights, karst_region held);

/** Releases the water that the tile had. */
void karst_tile_set_water(karst_tile *tile, karst_kept_water water, const karst_host *host);

/** Makes room for hole bits, so that karst_tile_set_hole() cannot fail. */
bool karst_tile_reserve_holes(karst_tile *tile, const karst_host *host);

/** By the cell's indices on the terrain. Only opening a cell needs room. */
void karst_tile_set_hole(karst_tile *tile, int32_t x, int32_t z, bool hole);

/** A tile's cells or texels, some of which may lie past the terrain's edge. */
static inline karst_region tile_cells(int32_t tile_x, int32_t tile_z) {
    return (karst_region){tile_x * TILE_CELLS, tile_z * TILE_CELLS, TILE_CELLS, TILE_CELLS};
}

/** The samples that a tile stores, with its apron. */
static inline karst_region tile_stored(int32_t tile_x, int32_t tile_z) {
    return (karst_region){tile_x * TILE_CELLS - 1, tile_z * TILE_CELLS - 1, TILE_STORED, TILE_STORED};
}

/** Where a tile keeps what it has for a square, from the square's indices on the terrain. */
static inline int32_t square_index(int32_t x, int32_t z) {
    return z % SQUARES_A_SIDE * SQUARES_A_SIDE + x % SQUARES_A_SIDE;
}

/** The cells of `grid` whose heights or gradients depend on these samples: from two before each to one after. */
static inline karst_region cells_reading(karst_region samples, karst_region grid) {
    const karst_region readers = {samples.x - 2, samples.z - 2, samples.width + 3, samples.depth + 3};
    return region_is_empty(samples) ? samples : region_intersect(readers, grid);
}

/** The other way: the samples that these cells read, some of which may lie past the edge. */
static inline karst_region samples_read_by(karst_region cells) {
    return region_is_empty(cells) ? cells : (karst_region){cells.x - 1, cells.z - 1, cells.width + 3, cells.depth + 3};
}

static inline karst_region field_cells(const karst_field *field) {
    return (karst_region){0, 0, field->cells_x, field->cells_z};
}

static inline karst_region field_samples(const karst_field *field) {
    return (karst_region){0, 0, field->cells_x + 1, field->cells_z + 1};
}

static inline karst_tile *field_tile_of(const karst_field *field, int32_t cell_x, int32_t cell_z) {
    return field->tiles.rows[cell_z >> TILE_SHIFT][cell_x >> TILE_SHIFT];
}

/**
 * Call it when a tile has entered the table, or has new water there. The table then has a copy of the water's address,
 * which spares a query one wait for memory.
 */
static inline void field_note_water(karst_field *field, int32_t tile_x, int32_t tile_z) {
    const karst_tile *tile = field->tiles.rows[tile_z][tile_x];
    *table_second(&field->tiles, (size_t)tile_x, (size_t)tile_z) = tile->water.table;
}

/** The `water.table` of a cell's tile. It means nothing where that is absent. */
static inline struct karst_tile_water *field_water_of(const karst_field *field, uint32_t cell_x, uint32_t cell_z) {
    return *table_second(&field->tiles, cell_x >> TILE_SHIFT, cell_z >> TILE_SHIFT);
}

/** The sample at a tile's own indices, from -1 to 257. */
static inline const float *tile_sample(const karst_tile *tile, int32_t x, int32_t z) {
    return tile->samples + (ptrdiff_t)(z + 1) * TILE_PITCH + (x + 1);
}

/** What field_corner() and field_is_hole() give where the tile is absent. */
const float *karst_pyramid_corner(const karst_field *field, int32_t cell_x, int32_t cell_z, karst_window *spare);
bool karst_pyramid_is_hole(const karst_field *field, int32_t cell_x, int32_t cell_z);

/** As field_corner(), but NULL where the tile is absent. */
static inline const float *field_held_corner(const karst_field *field, int32_t cell_x, int32_t cell_z) {
    const karst_tile *tile = field_tile_of(field, cell_x, cell_z);
    return tile ? tile_sample(tile, cell_x & TILE_MASK, cell_z & TILE_MASK) : NULL;
}

/**
 * The south-west corner of a cell. Offsets of -1 to 2 columns, and as many rows of TILE_PITCH, are valid; from the
 * first cell of a leaf, offsets up to 4.
 */
static inline const float *field_corner(const karst_field *field, int32_t cell_x, int32_t cell_z, karst_window *spare) {
    const float *corner = field_held_corner(field, cell_x, cell_z);
    return corner ? corner : karst_pyramid_corner(field, cell_x, cell_z, spare);
}

/** A sample of the field, whose neighbours on all four sides can be read too. */
static inline const float *field_sample(const karst_field *field, int32_t x, int32_t z, karst_window *spare) {
    const int32_t cell_x = min_int(x, field->cells_x - 1);
    const int32_t cell_z = min_int(z, field->cells_z - 1);
    return field_corner(field, cell_x, cell_z, spare) + (ptrdiff_t)(z - cell_z) * TILE_PITCH + (x - cell_x);
}

/** A batch asks for the data of the point this far ahead, so that it has come by its turn. */
enum { LOOKAHEAD = 16 };

static inline float field_sample_height(const karst_field *field, int32_t x, int32_t z) {
    karst_window spare;
    return *field_sample(field, x, z, &spare);
}

/** Asks for `rows` rows of up to 16 samples, ahead of their use. They start `offset` from a cell's corner. */
static inline void prefetch_samples(const karst_field *field, int32_t cell_x, int32_t cell_z, ptrdiff_t offset,
                                    int32_t columns, int32_t rows) {
    const float *corner = field_held_corner(field, cell_x, cell_z);
    if (corner) {
        for (ptrdiff_t row = 0; row < rows; row++) {
            KARST_PREFETCH(corner + offset + row * TILE_PITCH);
            KARST_PREFETCH(corner + offset + row * TILE_PITCH + columns - 1);
        }
    }
}

static inline uint32_t tile_cell_index(int32_t cell_x, int32_t cell_z) {
    return (uint32_t)((cell_z & TILE_MASK) * TILE_CELLS + (cell_x & TILE_MASK));
}

static inline bool tile_is_hole(const karst_tile *tile, int32_t cell_x, int32_t cell_z) {
    const uint32_t bit = tile_cell_index(cell_x, cell_z);
    return tile->holes && (tile->holes[bit / 32] >> (bit % 32) & 1U);
}

static inline bool field_is_hole(const karst_field *field, int32_t cell_x, int32_t cell_z) {
    const karst_tile *tile = field_tile_of(field, cell_x, cell_z);
    return tile ? tile_is_hole(tile, cell_x, cell_z) : karst_pyramid_is_hole(field, cell_x, cell_z);
}

#endif
