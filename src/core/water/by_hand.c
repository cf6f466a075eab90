/** Rivers from path brushes. */
#include "core/water/carve.h"
#include "core/water/survey.h"

/** The water reaches into the brush's band as far as its cut would usually be below the surface. */
static double half_width_of(const karst_brush *brush, const karst_path_node *node, karst_vec2 step) {
    return max_double(node->half_width + 0.6 * brush->desc.outer_radius, least_half_width(step));
}

/** Counts the nodes of a brush's river, and writes them unless `nodes` is NULL. It runs to the path's lower end. */
static size_t lay_nodes(const karst_water_network *old, const karst_brush *brush, karst_river_node *nodes) {
    const karst_path *path = &brush->shape.path;
    const karst_vec2 step = old->samples.step;
    const bool is_reversed = path->nodes[path->segment_count].height > path->nodes[0].height;
    double level = INFINITY;
    for (int32_t i = 0; path->closed && i < path->segment_count; i++) {
        level = min_double(level, path->nodes[i].height + brush->desc.water_depth);
    }
    const karst_area terrain = lattice_area(&old->samples, old->samples.grid);
    size_t count = 0;
    const karst_path_node *from = &path->nodes[is_reversed ? path->segment_count : 0];
    double ahead = 0;
    for (int32_t i = 0; i <= path->segment_count; i++) {
        const bool is_end = i == path->segment_count;
        const karst_path_node *to = is_end ? from : is_reversed ? from - 1 : from + 1;
        const double length = fabs(to->distance - from->distance);
        for (ahead = is_end ? 0 : ahead; ahead < length || (is_end && ahead == 0); count++) {
            const double along = is_end ? 0 : ahead / length;
            const karst_vec2 at = {mix(from->at.x, to->at.x, along), mix(from->at.z, to->at.z, along)};
            const double half_width = mix(half_width_of(brush, from, step), half_width_of(brush, to, step), along);
            const double bed = mix(from->height, to->height, along);
            // It neither enters nor leaves other water below that one's surface.
            const karst_vec2 grid = lattice_indices(&old->samples, at);
            const uint32_t *record = water_record_at(
                old, (karst_vec2){clamp_double(grid.x, 0, INT32_MAX), clamp_double(grid.z, 0, INT32_MAX)});
            const double standing = max_double(record_lake_level(record), old->parts.sea_level);
            level = min_double(level, max_double(bed + brush->desc.water_depth, standing));
            if (nodes) {
                nodes[count] =
                    (karst_river_node){.at = at,
                                       .level = (float)level,
                                       .half_width = (float)half_width,
                                       .reach = river_reach(half_width, step),
                                       .depth = (float)brush->desc.water_depth,
                                       .bank = river_bank(half_width, 2 + bed + brush->desc.water_depth - level)};
            }
            // Far off the terrain, where it shapes nothing, a segment of the path needs few nodes however long it is.
            const double reach = river_reach(half_width, step);
            const double spare = gap_to_area(at, terrain) - 2 * reach - 4 * FORD_RAMP;
            ahead += max_double(0.5 * reach, min_double(spare / 2, length - ahead));
        }
        ahead -= length;
        from = to;
    }
    return count;
}

static bool add_brush(karst_water_parts *parts, const karst_water_network *old, const karst_brush *brush,
                      const karst_host *host) {
    const size_t count = lay_nodes(old, brush, NULL);
    karst_river_node *nodes = count > 1 ? karst_water_add_river(parts, count, host) : NULL;
    if (nodes) {
        lay_nodes(old, brush, nodes);
        karst_river_measure(nodes, count);
        parts->rivers[parts->river_count - 1].brush = brush->id;
        parts->rivers[parts->river_count - 1].is_late = !brush->is_original;
    }
    return nodes || count < 2;
}

karst_water_network *karst_water_with_brushes(const karst_water_network *old, const karst_brush_set *brushes,
                                              const karst_terrain_info *info, const karst_host *host) {
    const karst_water_parts *kept = &old->parts;
    karst_water_parts parts = {
        .level = kept->level,
        .sea_level = kept->sea_level,
        .spans =
            kept->span_count > 0 ? karst_duplicate(host, kept->spans, kept->span_count, sizeof *kept->spans) : NULL,
        .span_count = kept->span_count,
        .span_capacity = kept->span_count,
        .shores = kept->shores ? karst_duplicate(host, kept->shores, region_area(old->samples.grid), 1) : NULL};
    bool done = (parts.spans || kept->span_count == 0) && (parts.shores || !kept->shores);
    for (size_t i = 0; done && i < kept->river_count && kept->rivers[i].brush == 0; i++) {
        const karst_river *river = &kept->rivers[i];
        karst_river_node *nodes = karst_water_add_river(&parts, river->count, host);
        done = nodes && memcpy(nodes, kept->nodes + river->first, river->count * sizeof *nodes);
    }
    for (size_t i = 0; done && i < brushes->count; i++) {
        done = !brush_has_water(brushes->by_id[i]) || add_brush(&parts, old, brushes->by_id[i], host);
    }
    if (!done) {
        water_parts_release(&parts, host);
    }
    karst_water_network *network = done ? karst_water_network_make(&parts, info, host) : NULL;
    if (network && !karst_flood_copy(&network->flood, &old->flood, 0, host)) {
        karst_water_release(network, host);
        return NULL;
    }
    return network;
}
