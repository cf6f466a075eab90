/** Only the reading of samples goes place by place. The divisions and roots around it are in loops that vectorise. */
#include "core/query/probe.h"
#include "core/query/gradient.h"

typedef struct places {
    int32_t x[CAST_WAVE], z[CAST_WAVE];
    double u[CAST_WAVE], v[CAST_WAVE];
    double rise_x[CAST_WAVE], rise_z[CAST_WAVE];
    const float *corners[CAST_WAVE]; /**< NULL where the tile is absent. Kept to save a second look-up. */
} places;

KARST_ALWAYS_INLINE cell_point place_at(const places *all, size_t i) {
    return (cell_point){all->x[i], all->z[i], all->u[i], all->v[i]};
}

KARST_ALWAYS_INLINE void read_place(const karst_terrain *terrain, places *all, size_t i, karst_probes *probes) {
    const karst_field *field = &terrain->field;
    const cell_point at = place_at(all, i);
    karst_window spare;
    const float *corner = all->corners[i] ? all->corners[i] : karst_pyramid_corner(field, at.x, at.z, &spare);
    const karst_vec2 rise = cell_rise(corner, at.u, at.v);
    all->rise_x[i] = rise.x;
    all->rise_z[i] = rise.z;
    probes->heights[i] = cell_height(corner, terrain->info.surface, at.u, at.v);
    probes->holes[i] = terrain->info.hole_count > 0 && field_is_hole(field, at.x, at.z);
}

void KARST_KERNEL(karst_probe)(const karst_terrain *restrict terrain, karst_probes *restrict probes, size_t count) {
    places all;
    for (size_t i = 0; i < count; i++) {
        const cell_point at = field_locate(&terrain->field, (karst_vec2){probes->x[i], probes->z[i]});
        all.x[i] = at.x;
        all.z[i] = at.z;
        all.u[i] = at.u;
        all.v[i] = at.v;
    }
    for (size_t i = 0, fetched = 0; i < count; i++) {
        for (; fetched < count && fetched < i + LOOKAHEAD; fetched++) {
            all.corners[fetched] = field_held_corner(&terrain->field, all.x[fetched], all.z[fetched]);
            prefetch_around(terrain, place_at(&all, fetched));
        }
        read_place(terrain, &all, i, probes);
    }
    for (size_t i = 0; i < count; i++) {
        const karst_vec2 rise = {all.rise_x[i], all.rise_z[i]};
        const karst_vec3 normal = world_normal(terrain, rise_to_gradient(terrain, rise, place_at(&all, i)));
        probes->normal_x[i] = normal.x;
        probes->normal_y[i] = normal.y;
        probes->normal_z[i] = normal.z;
    }
}
