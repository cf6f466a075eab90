#include "core/surface/journal.h"

#include "core/surface/terrain.h"

static karst_region chunks_over(const karst_terrain *terrain, karst_region cells) {
    const karst_region within = region_intersect(cells, field_cells(&terrain->field));
    const int32_t size = (int32_t)terrain->info.chunking.size;
    return region_between(within.x / size, within.z / size, divide_up(within.x + within.width, size),
                          divide_up(within.z + within.depth, size));
}

static karst_change complete(const karst_terrain *terrain, karst_change change) {
    change.revision = terrain->info.revision;
    change.normals = region_intersect(region_grow(change.heights, 1), field_samples(&terrain->field));
    // A sample on a chunk's edge belongs to the chunks on both sides.
    const karst_region around = {change.normals.x - 1, change.normals.z - 1, change.normals.width + 1,
                                 change.normals.depth + 1};
    const karst_region opened = region_union(change.holes, region_grow(change.caves, 1));
    change.chunks = chunks_over(terrain, region_is_empty(change.normals) ? opened : region_union(around, opened));
    return change;
}

karst_change karst_journal_record(karst_terrain *terrain, karst_change change) {
    const uint64_t revision = ++terrain->info.revision;
    return terrain->journal.ring[revision % JOURNAL_LENGTH] = complete(terrain, change);
}

void karst_journal_announce(const karst_terrain *terrain, const karst_change *change) {
    if (terrain->journal.callback) {
        terrain->journal.callback(terrain->journal.user, terrain, change);
    }
}

void karst_terrain_on_change(karst_terrain *terrain, karst_change_callback *callback, void *user) {
    terrain->journal.callback = callback;
    terrain->journal.user = user;
}

uint64_t karst_terrain_changes(const karst_terrain *terrain, uint64_t revision, karst_change_callback *callback,
                               void *user) {
    const karst_terrain_info *info = &terrain->info;
    if (revision == 0 || revision > info->revision || info->revision - revision > JOURNAL_LENGTH) {
        const karst_change everything =
            complete(terrain, (karst_change){.heights = field_samples(&terrain->field),
                                             .weights = {0, 0, info->texels_x, info->texels_z},
                                             .holes = field_cells(&terrain->field),
                                             .cleared = field_cells(&terrain->field),
                                             .caves = field_cells(&terrain->field)});
        callback(user, terrain, &everything);
        return info->revision;
    }
    while (revision < info->revision) {
        callback(user, terrain, &terrain->journal.ring[++revision % JOURNAL_LENGTH]);
    }
    return revision;
}
