/** Choosing the samples and the segments whose sections are to be read. */
#include "core/water/sections.h"

bool karst_group_samples(karst_sample_group *group, const karst_lattice *lattice, karst_region part,
                         karst_region square, const float *wanted) {
    int32_t count = 0;
    for (int32_t z = square.z; z < square.z + square.depth; z++) {
        const float row = (float)lattice_finest_z(lattice, z);
        size_t place = region_index(part, square.x, z);
        for (int32_t x = square.x; x < square.x + square.width; x++, place++) {
            group->x[count] = (float)lattice_finest_x(lattice, x);
            group->z[count] = row;
            group->places[count] = (uint16_t)place;
            count += !wanted || wanted[place] > 0;
        }
    }
    for (int32_t i = count; i % GROUP_LANES != 0; i++) {
        group->x[i] = group->x[count - 1];
        group->z[i] = group->z[count - 1];
    }
    group->count = count;
    group->area = lattice_area(lattice, square);
    return count > 0;
}

static bool add_if_near(karst_segment_list *list, uint32_t segment, karst_area area, const karst_host *host) {
    const karst_river_node *node = &list->network->parts.nodes[segment];
    if (!areas_meet(segment_bounds(node, listed_reach(list, node)), area)) {
        return true;
    }
    if (list->count == list->capacity &&
        !karst_reserve(host, &list->items, &list->capacity, list->count + 1, sizeof segment)) {
        return false;
    }
    list->items[list->count++] = segment;
    return true;
}

bool karst_list_segments(karst_segment_list *list, karst_river_choice rivers, karst_area area, const karst_host *host) {
    const karst_water_parts *parts = &list->network->parts;
    list->count = 0;
    for (const karst_river *river = parts->rivers; river < parts->rivers + parts->river_count; river++) {
        const bool is_chosen = rivers & (river->is_late ? LATE_RIVERS : ORIGINAL_RIVERS);
        for (uint32_t i = river->first; is_chosen && i + 1 < river->first + river->count; i++) {
            if (!areas_meet(list->network->runs[i / RIVER_RUN], area)) {
                i |= RIVER_RUN - 1;
            } else if (!add_if_near(list, i, area, host)) {
                return false;
            }
        }
    }
    return true;
}

bool karst_narrow_segments(karst_segment_list *list, const karst_segment_list *wider, karst_area area,
                           const karst_host *host) {
    list->count = 0;
    for (size_t i = 0; i < wider->count; i++) {
        const uint32_t segment = wider->items[i];
        if (!areas_meet(list->network->runs[segment / RIVER_RUN], area)) {
            while (i + 1 < wider->count && wider->items[i + 1] / RIVER_RUN == segment / RIVER_RUN) {
                i++;
            }
        } else if (!add_if_near(list, segment, area, host)) {
            return false;
        }
    }
    return true;
}
