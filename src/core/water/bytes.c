/**
 * The lakes and rivers in a baked world's index:
 *
 *     u8            The level whose samples are the drainage grid
 *     u32, rivers   Each is a u32 count of nodes, downstream. A node is 2 f64 for X and Z, and 5 f32: its level, half
 *                   width, the distance to its bank's crest, its depth, and the width of ground shaped past that
 *     u32, spans    Cells in a row that a lake reaches, by row: 3 u16 for X, Z and the count, and the f32 level
 *     u8            1 if an i8 v follows for each sample of that grid: v * |v| / 64 metres to the nearest water, and
 *                   below 0 in it
 *     to the end    Squares of 16 x 16 samples that sculpting or caves flood or keep dry
 *
 * A square has 3 u32: its X, its Z and its count of spans. Then each sample has 2 f32, its natural height and its
 * surface, and its spans of air up to the one with an infinite ceiling. A span is 3 f32 for its floor, ceiling and
 * level, and a u8 of flags: 1 for the table's own water, 2 for a river's, and 4 where the flood has the cell.
 */
#include "core/water/bytes.h"

enum { NODE_FLOATS = 5, NODE_BYTES = 16 + 4 * NODE_FLOATS, SPAN_BYTES = 10, AIR_SPAN_BYTES = 13, MOST_LEVEL = 20 };

static float *node_float(karst_river_node *node, int index) {
    float *const floats[NODE_FLOATS] = {&node->level, &node->half_width, &node->reach, &node->depth, &node->bank};
    return floats[index];
}

void karst_put_water(karst_writer *writer, const karst_water_network *network) {
    const karst_water_parts *parts = &network->parts;
    karst_put(writer, (uint32_t)parts->level, 1);
    karst_put(writer, parts->river_count, 4);
    for (const karst_river *river = parts->rivers; river < parts->rivers + parts->river_count; river++) {
        karst_put(writer, river->count, 4);
        for (uint32_t i = 0; i < river->count; i++) {
            karst_river_node node = parts->nodes[river->first + i];
            karst_put_double(writer, node.at.x);
            karst_put_double(writer, node.at.z);
            for (int k = 0; k < NODE_FLOATS; k++) {
                karst_put_float(writer, *node_float(&node, k));
            }
        }
    }
    karst_put(writer, parts->span_count, 4);
    for (const karst_lake_span *span = parts->spans; span < parts->spans + parts->span_count; span++) {
        karst_put(writer, (uint32_t)span->x, 2);
        karst_put(writer, (uint32_t)span->z, 2);
        karst_put(writer, (uint32_t)span->count, 2);
        karst_put_float(writer, span->level);
    }
    karst_put(writer, parts->shores != NULL, 1);
    if (parts->shores) {
        karst_put_bytes(writer, parts->shores, region_area(network->samples.grid));
    }
}

void karst_put_flood(karst_writer *writer, const karst_flood *flood) {
    KARST_EACH_ENTRY(entry, &flood->squares) {
        const karst_flood_square *square = entry->value;
        karst_put(writer, entry->key, 8);
        karst_put(writer, square->starts[FLOOD_COLUMNS], 4);
        for (int32_t column = 0; column < FLOOD_COLUMNS; column++) {
            karst_put_float(writer, square->natural[column]);
            karst_put_float(writer, square->surface[column]);
            for (uint32_t k = square->starts[column]; k < square->starts[column + 1]; k++) {
                karst_put_float(writer, square->spans[k].floor);
                karst_put_float(writer, square->spans[k].ceiling);
                karst_put_float(writer, square->spans[k].level);
                karst_put(writer, square->spans[k].flags, 1);
            }
        }
    }
}

/** `none` is the infinity that it may be instead of a height, or 0. */
static float take_height(karst_reader *reader, float none) {
    const float height = karst_take_float(reader);
    reader->failed |= height != none && !(fabsf(height) <= 8 * KARST_MAX_METRES);
    return height;
}

static bool take_square(karst_reader *reader, karst_water_network *network, const karst_host *host) {
    const karst_region at = flood_key_square(karst_take(reader, 8));
    const uint32_t count = (uint32_t)karst_take(reader, 4);
    const karst_region all = region_coarsen(network->samples.finest, FLOOD_SHIFT);
    reader->failed |= !region_fits(at, all.width, all.depth);
    karst_flood_square *square =
        karst_reader_has(reader, count, AIR_SPAN_BYTES) && karst_map_reserve(&network->flood.squares, host, 1)
            ? karst_allocate_zeroed(host, 1, flood_square_bytes(count))
            : NULL;
    uint32_t next = 0;
    for (int32_t column = 0; square && column < FLOOD_COLUMNS; square->starts[++column] = next) {
        square->natural[column] = take_height(reader, 0);
        square->surface[column] = take_height(reader, -INFINITY);
        for (float ceiling = 0; ceiling < INFINITY && !(reader->failed |= next == count);) {
            karst_air_span *span = &square->spans[next++];
            span->floor = take_height(reader, 0);
            span->ceiling = ceiling = take_height(reader, INFINITY);
            span->level = take_height(reader, -INFINITY);
            span->flags = karst_take_below(reader, 1, 2 * SPAN_COVERS_CELL);
        }
    }
    if (!square || (reader->failed |= next != count)) {
        karst_release(host, square);
        return false;
    }
    square->references = 1;
    karst_flood_square_measure(square);
    karst_flood_put(&network->flood, at.x, at.z, square, host);
    return true;
}

static bool take_river(karst_reader *reader, karst_water_parts *parts, const karst_host *host) {
    const size_t count = (size_t)karst_take(reader, 4);
    reader->failed |= count < 2;
    karst_river_node *nodes =
        karst_reader_has(reader, count, NODE_BYTES) ? karst_water_add_river(parts, count, host) : NULL;
    for (size_t i = 0; nodes && i < count; i++) {
        nodes[i].at.x = karst_take_double(reader);
        nodes[i].at.z = karst_take_double(reader);
        reader->failed |= !(fabs(nodes[i].at.x) + fabs(nodes[i].at.z) <= 8 * KARST_MAX_METRES);
        for (int k = 0; k < NODE_FLOATS; k++) {
            const float value = *node_float(&nodes[i], k) = karst_take_float(reader);
            reader->failed |= !(fabsf(value) <= 8 * KARST_MAX_METRES) || (k > 0 && value <= 0);
        }
        reader->failed |= i > 0 && nodes[i].level > nodes[i - 1].level;
    }
    if (nodes && !reader->failed) {
        karst_river_measure(nodes, count);
    }
    return nodes && !reader->failed;
}

static bool take_spans(karst_reader *reader, karst_water_parts *parts, karst_region samples, const karst_host *host) {
    const size_t count = (size_t)karst_take(reader, 4);
    if (!karst_reader_has(reader, count, SPAN_BYTES) ||
        !karst_reserve(host, &parts->spans, &parts->span_capacity, count, sizeof *parts->spans)) {
        return false;
    }
    for (; parts->span_count < count; parts->span_count++) {
        karst_lake_span *span = &parts->spans[parts->span_count];
        span->x = (int32_t)karst_take_below(reader, 2, (uint32_t)samples.width - 1);
        span->z = (int32_t)karst_take_below(reader, 2, (uint32_t)samples.depth - 1);
        span->count = (int32_t)karst_take_below(reader, 2, (uint32_t)(samples.width - span->x));
        span->level = karst_take_float(reader);
        reader->failed |= !isfinite(span->level) || (parts->span_count > 0 && span->z < span[-1].z);
    }
    return !reader->failed;
}

karst_water_network *karst_take_water(karst_reader *reader, const karst_terrain_info *info, double sea_level,
                                      const karst_host *host) {
    karst_water_parts parts = {.level = (int32_t)karst_take_below(reader, 1, MOST_LEVEL + 1), .sea_level = sea_level};
    const karst_region samples = lattice_of(info, CHANNEL_HEIGHTS, parts.level).grid;
    reader->failed |= max_int(samples.width, samples.depth) > MOST_DRAINED_SAMPLES;
    bool done = !reader->failed;
    for (uint64_t left = karst_take(reader, 4); done && left > 0; left--) {
        done = take_river(reader, &parts, host);
    }
    done = done && take_spans(reader, &parts, samples, host);
    if (done && karst_take_below(reader, 1, 2)) {
        const uint8_t *shores = karst_take_bytes(reader, region_area(samples));
        parts.shores = shores ? karst_duplicate(host, shores, region_area(samples), 1) : NULL;
        done = parts.shores != NULL;
    }
    if (!done || reader->failed) {
        water_parts_release(&parts, host);
        return NULL;
    }
    karst_water_network *network = karst_water_network_make(&parts, info, host);
    while (network && reader->next < reader->end) {
        if (!take_square(reader, network, host)) {
            karst_water_release(network, host);
            return NULL;
        }
    }
    return network;
}
