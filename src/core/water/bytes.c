#include "core/water/bytes.h"

enum { NODE_FLOATS = 5, NODE_BYTES = 16 + 4 * NODE_FLOATS, SPAN_BYTES = 10, MOST_LEVEL = 20 };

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
    reader->failed |= done && reader->next != reader->end;
    if (!done || reader->failed) {
        water_parts_release(&parts, host);
        return NULL;
    }
    return karst_water_network_make(&parts, info, host);
}
