/** The cells of the drainage grid that each lake reaches. */
#include "core/water/survey.h"

/** A lake reaches this many cells past its shore, in which finer ground has room to move the shore. */
enum { SHORE_RINGS = 3 };

typedef struct outlining {
    const karst_relief *relief;
    float *levels;  /**< For each cell, by its south-west sample: that of the lake that reaches it, or -INFINITY. */
    float *rivers;  /**< For each cell, the lowest level of any river that shapes it. */
    int32_t *queue; /**< Cells, by how many others lie between them and the water. */
    size_t count;
} outlining;

static void mark_rivers(outlining *work, const karst_water_parts *parts, karst_vec2 step) {
    const karst_relief *relief = work->relief;
    for (size_t i = 0; i < relief_size(relief); i++) {
        work->rivers[i] = INFINITY;
    }
    for (const karst_river_node *node = parts->nodes; node < parts->nodes + parts->node_count; node++) {
        const karst_region cells = node->per_metre > 0
                                       ? karst_samples_near_segment(relief, node, carving_reach(node, step, 0))
                                       : (karst_region){0};
        for (int32_t z = cells.z; z < cells.z + cells.depth; z++) {
            float *row = work->rivers + (ptrdiff_t)z * relief->columns;
            for (int32_t x = cells.x; x < cells.x + cells.width; x++) {
                row[x] = min_float(row[x], node[1].level);
            }
        }
    }
}

/** A lake reaches the cells that have a corner in it. */
static void reach_wet_cells(outlining *work, const float *lake_levels) {
    const int32_t columns = work->relief->columns;
    for (int32_t z = 0; z < work->relief->rows - 1; z++) {
        for (int32_t cell = z * columns; cell < (z + 1) * columns - 1; cell++) {
            const float *south = lake_levels + cell;
            const float *north = south + columns;
            work->levels[cell] = max_float(max_float(south[0], south[1]), max_float(north[0], north[1]));
            const bool is_shore = min_float(min_float(south[0], south[1]), min_float(north[0], north[1])) == -INFINITY;
            if (work->levels[cell] > -INFINITY && is_shore) {
                work->queue[work->count++] = cell;
            }
        }
    }
}

/** It also reaches those around them that are wholly above it. */
static void reach_banks(outlining *work) {
    const karst_relief *relief = work->relief;
    size_t next = 0;
    for (int32_t ring = 0; ring < SHORE_RINGS && next < work->count; ring++) {
        for (const size_t end = work->count; next < end; next++) {
            const int32_t from = work->queue[next];
            const float level = work->levels[from];
            for (int direction = 0; direction < DIRECTIONS; direction++) {
                const int32_t x = from % relief->columns + direction_x(direction);
                const int32_t z = from / relief->columns + direction_z(direction);
                const int32_t cell = z * relief->columns + x;
                if (x < 0 || z < 0 || x == relief->columns - 1 || z == relief->rows - 1 ||
                    work->levels[cell] > -INFINITY) {
                    continue;
                }
                const float *south = relief->heights + cell;
                const float *north = south + relief->columns;
                if (min_float(min_float(south[0], south[1]), min_float(north[0], north[1])) >= level &&
                    work->rivers[cell] >= level) {
                    work->levels[work->queue[work->count++] = cell] = level;
                }
            }
        }
    }
}

static bool list_spans(const outlining *work, karst_water_parts *parts, const karst_host *host) {
    for (int32_t z = 0; z < work->relief->rows - 1; z++) {
        const float *row = work->levels + (ptrdiff_t)z * work->relief->columns;
        for (int32_t x = 0; x < work->relief->columns - 1; x++) {
            if (row[x] == -INFINITY) {
                continue;
            }
            if (x > 0 && row[x] == row[x - 1]) {
                parts->spans[parts->span_count - 1].count++;
            } else if (karst_reserve(host, &parts->spans, &parts->span_capacity, parts->span_count + 1,
                                     sizeof *parts->spans)) {
                parts->spans[parts->span_count++] = (karst_lake_span){x, z, 1, row[x]};
            } else {
                return false;
            }
        }
    }
    return true;
}

bool karst_outline_lakes(const karst_watershed *watershed, karst_vec2 step, karst_water_parts *parts) {
    const karst_host *host = watershed->host;
    const size_t size = relief_size(&watershed->drainage.relief);
    outlining work = {.relief = &watershed->drainage.relief,
                      .levels = karst_allocate(host, size, sizeof(float)),
                      .rivers = karst_allocate(host, size, sizeof(float)),
                      .queue = karst_allocate(host, size, sizeof(int32_t))};
    bool done = work.levels && work.rivers && work.queue;
    if (done) {
        reach_wet_cells(&work, watershed->lake_levels);
    }
    if (done && work.count > 0) {
        mark_rivers(&work, parts, step);
        reach_banks(&work);
        done = list_spans(&work, parts, host);
    }
    karst_release(host, work.levels);
    karst_release(host, work.rivers);
    karst_release(host, work.queue);
    return done;
}
