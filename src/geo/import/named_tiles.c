/**
 * Tiles as terrain generators write them: with no place on a map, and names such as land_x0_y1.png. They share their
 * edges if all those edges are equal. y0 is on the side of the first row, unless the tiles join far better the other
 * way round. land_x0_z0.png, as `karst export --tiles` writes it, is in the south-west.
 */
#include "core/base/maths.h"
#include "core/base/path.h"
#include "geo/import/source.h"

#include <stdlib.h>
#include <string.h>

enum { WEST, EAST, NORTH, SOUTH, SIDE_COUNT, LARGEST_INDEX = 9999, FAR_SMOOTHER = 4 };

typedef struct named_tile {
    import_source *source;
    int32_t index[2];
    height_grid edges[SIDE_COUNT];
} named_tile;

/** The last number in the name that follows `letter`, where that does not end a word; -1 when there is none. */
static int32_t read_index(const char *path, const char *letter) {
    const char *name = karst_path_name(path);
    long index = -1;
    for (const char *at = strpbrk(name, letter); at; at = strpbrk(at + 1, letter)) {
        if ((at == name || strchr("_-. 0123456789", at[-1])) && at[1] >= '0' && at[1] <= '9') {
            index = strtol(at + 1, NULL, 10);
        }
    }
    return index <= LARGEST_INDEX ? (int32_t)index : -1;
}

/** As karst export names its tiles: land_x0_z0 is in the south-west. */
static bool counts_along_z(const import_job *job) {
    return read_index(job->sources->name, "yY") < 0;
}

static karst_status read_edges(import_job *job, named_tile *tile) {
    import_source *source = tile->source;
    for (int side = 0; side < SIDE_COUNT; side++) {
        height_grid *edge = &tile->edges[side];
        *edge = (height_grid){side < NORTH ? 1 : source->width, side < NORTH ? source->height : 1, NULL};
        edge->values = karst_arena_allocate(&job->arena, grid_area(edge), sizeof(float));
        if (!edge->values) {
            return KARST_FAIL_MEMORY(job->error);
        }
        KARST_TRY(karst_import_read_source(job, source, side == EAST ? source->width - 1 : 0,
                                           side == SOUTH ? source->height - 1 : 0, edge));
    }
    karst_source_suspend(job, source);
    return KARST_OK;
}

static int compare_tiles(const void *one, const void *other) {
    const int32_t *a = ((const named_tile *)one)->index, *b = ((const named_tile *)other)->index;
    return a[1] != b[1] ? a[1] - b[1] : a[0] - b[0];
}

/** The sum of the differences between each tile's `side` and the facing side of the next tile along `axis`. */
static double seam_error(const named_tile *tiles, uint32_t count, int axis, int side) {
    double sum = 0;
    for (const named_tile *tile = tiles; tile < tiles + count; tile++) {
        const named_tile wanted = {.index = {tile->index[0] + (axis == 0), tile->index[1] + (axis == 1)}};
        const named_tile *next = bsearch(&wanted, tiles, count, sizeof *tiles, compare_tiles);
        const height_grid *own = &tile->edges[side], *facing = next ? &next->edges[side ^ 1] : NULL;
        for (size_t i = 0; facing && i < grid_area(own) && i < grid_area(facing); i++) {
            const float difference = fabsf(own->values[i] - facing->values[i]);
            sum += isnan(difference) ? 0 : difference;
        }
    }
    return sum;
}

/** Sorts the tiles by their names, and finds the size of a whole one. Only the last of a row or column is smaller. */
static karst_status list_tiles(import_job *job, named_tile *tiles, int32_t size[2]) {
    int32_t last[2] = {0};
    const char *row_letter = counts_along_z(job) ? "zZ" : "yY";
    for (uint32_t i = 0; i < job->source_count; i++) {
        import_source *source = &job->sources[i];
        tiles[i] = (named_tile){.source = source,
                                .index = {read_index(source->name, "xX"), read_index(source->name, row_letter)}};
        if (source->placement.is_known || tiles[i].index[0] < 0 || tiles[i].index[1] < 0) {
            return IMPORT_FAIL(job, (source->placement.is_known ? job->sources : source)->path, CODE_PLACEMENT,
                               MOSAIC_NEEDS);
        }
        for (int axis = 0; axis < 2; axis++) {
            size[axis] = max_int(size[axis], axis ? source->height : source->width);
            last[axis] = max_int(last[axis], tiles[i].index[axis]);
        }
    }
    if ((last[0] + 1.0) * size[0] > INT32_MAX / 2 || (last[1] + 1.0) * size[1] > INT32_MAX / 2) {
        return KARST_FAIL_LIMIT(job->error,
                                "the tiles' numbers put them over a billion samples out; number them from 0");
    }
    qsort(tiles, job->source_count, sizeof *tiles, compare_tiles);
    for (named_tile *tile = tiles; tile < tiles + job->source_count; tile++) {
        const import_source *source = tile->source;
        if (tile > tiles && compare_tiles(tile, tile - 1) == 0) {
            return IMPORT_FAIL(job, source->path, CODE_PLACEMENT, "it has the same x and y as %s; give only one",
                               tile[-1].source->path);
        }
        if ((source->width != size[0] && tile->index[0] < last[0]) ||
            (source->height != size[1] && tile->index[1] < last[1])) {
            return IMPORT_FAIL(job, source->path, CODE_PLACEMENT, "it has %dx%d samples, and other tiles have %dx%d",
                               source->width, source->height, size[0], size[1]);
        }
        KARST_TRY(read_edges(job, tile));
    }
    return KARST_OK;
}

karst_status karst_place_named_tiles(import_job *job) {
    const uint32_t count = job->source_count;
    named_tile *tiles = karst_arena_allocate(&job->arena, count, sizeof *tiles);
    if (!tiles) {
        return KARST_FAIL_MEMORY(job->error);
    }
    int32_t size[2] = {0};
    KARST_TRY(list_tiles(job, tiles, size));
    // Tiles are counted as their rows are, unless they clearly join the other way round.
    const double southward = seam_error(tiles, count, 1, SOUTH), northward = seam_error(tiles, count, 1, NORTH);
    const bool starts_south = job->sources->is_south_first || counts_along_z(job)
                                  ? southward * FAR_SMOOTHER >= northward
                                  : northward * FAR_SMOOTHER < southward;
    const int32_t shared = seam_error(tiles, count, 0, EAST) + (starts_south ? northward : southward) == 0;
    for (const named_tile *tile = tiles; tile < tiles + count; tile++) {
        import_source *source = tile->source;
        const int32_t x = tile->index[0] * (size[0] - shared), y = tile->index[1] * (size[1] - shared);
        source->extent = (sample_window){x, starts_south ? -y - source->height : y, source->width, source->height};
        source->is_aligned = true;
    }
    karst_import_note(job, "By their names and their edges, the tiles start in the %s-west, and %s.",
                      starts_south ? "south" : "north", shared ? "share their edges" : "lie side by side");
    return KARST_OK;
}
