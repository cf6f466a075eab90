/** What brushes take away: everything within their inner outline, and less and less across their band. */
#include "core/base/hash.h"
#include "core/brush/effect.h"
#include "core/scatter/scatter.h"

#include <string.h>

static double cleared_share(const karst_brush *brush, karst_vec2 point) {
    const karst_lattice single = {.grid = {0, 0, 1, 1}, .first = point, .step = {1, 1}};
    karst_reading reading;
    if (!areas_meet(brush->shape.area, area_around(point, 0, 0)) ||
        !karst_shape_read_edges(&brush->shape, &single, single.grid, brush->desc.outer_radius, &reading)) {
        return 0;
    }
    const double edge = frayed_edge(&brush->shape, reading.edge, point);
    return edge <= 0 ? 1 : fade(&brush->desc, edge, brush->desc.outer_radius);
}

static bool clears_entry(const karst_brush *brush, const char *name) {
    bool is_named = brush->desc.cleared_entry_count == 0;
    for (uint32_t i = 0; i < brush->desc.cleared_entry_count; i++) {
        is_named |= strcmp(brush->desc.cleared_entries[i], name) == 0;
    }
    return is_named && !region_is_empty(brush->cleared);
}

uint32_t karst_clear_tile(const karst_brush_set *brushes, const karst_sowing *sowing, int32_t tile_x, int32_t tile_z,
                          karst_packed_instance *instances, uint32_t count) {
    if (brushes->clearing_count == 0 || count == 0) {
        return count;
    }
    karst_area area = area_around(unpack_place(sowing, tile_x, tile_z, instances[0]), 0, 0);
    for (uint32_t i = 1; i < count; i++) {
        area = area_union(area, area_around(unpack_place(sowing, tile_x, tile_z, instances[i]), 0, 0));
    }
    const uint32_t seed = lattice_hash((uint32_t)tile_x, (uint32_t)tile_z, sowing->entry.seed);
    for (size_t index = 0; count > 0 && index < brushes->count; index++) {
        const karst_brush *brush = brushes->ordered[index];
        if (!areas_meet(brushes->areas[index], area) || !clears_entry(brush, sowing->entry.name)) {
            continue;
        }
        uint32_t kept = 0;
        for (uint32_t i = 0; i < count; i++) {
            const karst_vec2 point = unpack_place(sowing, tile_x, tile_z, instances[i]);
            if (lattice_value(instances[i].slot, 0, seed) >= cleared_share(brush, point)) {
                instances[kept++] = instances[i];
            }
        }
        count = kept;
    }
    return count;
}
