/**
 * Entries keep clear of each other. Where two footprints overlap, one instance gives way. The other counts wherever its
 * own rules would place it on the ground as it was created, so felling a tree makes no rock appear in its place.
 */
#include "core/base/hash.h"
#include "core/brush/effect.h"
#include "core/scatter/scatter.h"

#include <string.h>

/** A tile that is at most this many of the other entry's plots across is checked as a whole. */
#define FEW_PLOTS 4

typedef struct built_in_mesh {
    const char *name;
    double footprint;
    bool is_ground_cover;
} built_in_mesh;

static built_in_mesh find_mesh(const char *mesh) {
    static const built_in_mesh KNOWN[] = {{"pine", 0.4, false},  {"broadleaf", 0.45, false}, {"birch", 0.3, false},
                                          {"snag", 0.35, false}, {"bush", 0.6, false},       {"rock", 0.9, false},
                                          {"log", 2.2, false},   {"grass", 0.02, true},      {"flowers", 0.05, true},
                                          {"stones", 0.1, true}, {"fern", 0.2, true}};
    for (size_t i = 0; mesh && i < sizeof KNOWN / sizeof *KNOWN; i++) {
        if (strcmp(mesh, KNOWN[i].name) == 0) {
            return KNOWN[i];
        }
    }
    return (built_in_mesh){NULL, mesh ? 0.5 : 0, false};
}

double karst_scatter_default_footprint(const char *mesh) {
    return find_mesh(mesh).footprint;
}

bool karst_is_ground_cover(const karst_scatter_entry *entry) {
    const built_in_mesh mesh = find_mesh(entry->mesh);
    return mesh.name ? mesh.is_ground_cover : entry->on_demand && entry->density >= 0.1;
}

/** Ground cover gives way to everything. Otherwise the wider footprint gives way, as a rock does to a trunk. */
static bool gives_way(const karst_prepared_entry *own, const karst_prepared_entry *other) {
    return other != own && other->entry.footprint > 0 && !other->is_ground_cover &&
           (own->is_ground_cover || other->entry.footprint < own->entry.footprint ||
            (other->entry.footprint == own->entry.footprint && other->key < own->key));
}

/** A log's footprint is a circle that it mostly leaves empty, so ground cover grows all through it. */
static bool grows_through(const karst_prepared_entry *own, const karst_prepared_entry *other) {
    return own->is_ground_cover && other->entry.mesh && strcmp(other->entry.mesh, "log") == 0;
}

/** Some instances of one tile. Those that must go get a height of NaN. */
typedef struct tile_instances {
    const karst_prepared_entry *prepared;
    int32_t tile_x, tile_z;
    karst_packed_instance *instances;
    uint32_t count;
} tile_instances;

static karst_vec2 place_of(const tile_instances *own, uint32_t index) {
    return unpack_place(own->prepared, own->tile_x, own->tile_z, own->instances[index]);
}

/** Returns whether any overlaps a circle, and with `drops`, drops those. */
static bool meets_circle(const tile_instances *own, karst_vec2 centre, double radius, bool drops) {
    bool meets = false;
    for (uint32_t i = 0; i < own->count; i++) {
        const karst_vec2 at = place_of(own, i);
        const double apart = radius + own->prepared->entry.footprint * unpack_scale(own->prepared, own->instances[i]);
        if ((at.x - centre.x) * (at.x - centre.x) + (at.z - centre.z) * (at.z - centre.z) < apart * apart) {
            meets = true;
            own->instances[i].y = drops ? NAN : own->instances[i].y;
        }
    }
    return meets;
}

/** Around all of them, by their own footprints and `margin`. */
static karst_area area_of(const tile_instances *own, double margin) {
    const double reach = margin + own->prepared->entry.footprint * own->prepared->entry.scale.high;
    karst_area area = area_around(place_of(own, 0), reach, reach);
    for (uint32_t i = 1; i < own->count; i++) {
        area = area_union(area, area_around(place_of(own, i), reach, reach));
    }
    return area;
}

static void avoid_grown(const karst_scatter *scatter, const tile_instances *own, const karst_prepared_entry *other) {
    const karst_region plots = karst_plots_over(other, area_of(own, other->entry.footprint * other->entry.scale.high));
    for (int32_t row = plots.z; row < plots.z + plots.depth; row++) {
        for (int32_t column = plots.x; column < plots.x + plots.width; column++) {
            karst_candidate blocker = karst_candidate_of(other, column, row);
            const double radius = other->entry.footprint * unpack_scale(other, blocker.packed);
            if (meets_circle(own, blocker.place, radius, false) &&
                karst_candidate_was_placed(scatter, other, &blocker)) {
                meets_circle(own, blocker.place, radius, true);
            }
        }
    }
}

static void avoid_listed(const tile_instances *own, const karst_prepared_entry *other) {
    const karst_area area = area_of(own, other->entry.footprint * other->largest_listed_scale);
    for (size_t i = karst_listed_from(other, area.south);
         i < other->entry.placed_count && other->listed[i].position.z <= area.north; i++) {
        const karst_vec3 at = other->listed[i].position;
        if (at.x >= area.west && at.x <= area.east) {
            meets_circle(own, (karst_vec2){at.x, at.z}, other->entry.footprint * other->listed[i].scale, true);
        }
    }
}

uint32_t karst_keep_clear(const karst_scatter *scatter, const karst_prepared_entry *prepared, int32_t tile_x,
                          int32_t tile_z, karst_packed_instance *instances, uint32_t count) {
    if (count == 0 || prepared->entry.footprint <= 0) {
        return count;
    }
    const tile_instances all = {prepared, tile_x, tile_z, instances, count};
    for (const karst_prepared_entry *other = scatter->entries; other < scatter->entries + scatter->entry_count;
         other++) {
        if (grows_through(prepared, other)) {
            continue;
        }
        if (other->entry.placed_count > 0 && other->entry.footprint > 0) {
            avoid_listed(&all, other);
        }
        const uint32_t group = prepared->info.tile_size * TILE_PLOTS <= FEW_PLOTS * other->info.tile_size ? count : 1;
        for (uint32_t i = 0; other->entry.density > 0 && gives_way(prepared, other) && i < count; i += group) {
            avoid_grown(scatter, &(tile_instances){prepared, tile_x, tile_z, instances + i, group}, other);
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        instances[kept] = instances[i];
        kept += isnan(instances[i].y) ? 0 : 1;
    }
    return kept;
}

double karst_entry_reach(const karst_scatter *scatter, const karst_prepared_entry *prepared) {
    double widest = 0;
    for (const karst_prepared_entry *other = scatter->entries; other < scatter->entries + scatter->entry_count;
         other++) {
        widest =
            gives_way(prepared, other) ? max_double(widest, other->entry.footprint * other->entry.scale.high) : widest;
    }
    return widest > 0 && prepared->entry.footprint > 0 ? widest + prepared->entry.footprint * prepared->entry.scale.high
                                                       : 0;
}

/* What brushes take away: everything within their inner outline, and less and less across their band. */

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

uint32_t karst_clear_tile(const karst_brush_set *brushes, const karst_prepared_entry *prepared, int32_t tile_x,
                          int32_t tile_z, karst_packed_instance *instances, uint32_t count) {
    if (brushes->clearing_count == 0 || count == 0) {
        return count;
    }
    karst_area area = area_around(unpack_place(prepared, tile_x, tile_z, instances[0]), 0, 0);
    for (uint32_t i = 1; i < count; i++) {
        area = area_union(area, area_around(unpack_place(prepared, tile_x, tile_z, instances[i]), 0, 0));
    }
    const uint32_t seed = lattice_hash((uint32_t)tile_x, (uint32_t)tile_z, prepared->entry.seed);
    for (size_t index = 0; count > 0 && index < brushes->count; index++) {
        const karst_brush *brush = brushes->ordered[index];
        if (!areas_meet(brushes->areas[index], area) || !clears_entry(brush, prepared->entry.name)) {
            continue;
        }
        uint32_t kept = 0;
        for (uint32_t i = 0; i < count; i++) {
            const karst_vec2 point = unpack_place(prepared, tile_x, tile_z, instances[i]);
            if (lattice_value(instances[i].slot, 0, seed) >= cleared_share(brush, point)) {
                instances[kept++] = instances[i];
            }
        }
        count = kept;
    }
    return count;
}
