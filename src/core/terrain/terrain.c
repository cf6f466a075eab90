#include "core/terrain/terrain.h"

#include "core/base/host.h"
#include "karst/world.h"

#include <string.h>

void karst_terrain_destroy(karst_terrain *terrain) {
    if (!terrain || terrain->world) {
        return;
    }
    const karst_host host = terrain->host;
    karst_terrain_discard(terrain);
    karst_caves_release(terrain);
    karst_stages_release(terrain);
    karst_weights_release(&terrain->weights, &host);
    karst_field_release(&terrain->field, &host);
    karst_arena_release(&terrain->arena);
    karst_release(&host, terrain);
}

const karst_terrain_info *karst_terrain_get_info(const karst_terrain *terrain) {
    return &terrain->info;
}

size_t karst_terrain_memory(const karst_terrain *terrain) {
    if (terrain->world) {
        return karst_world_get_info(terrain->world)->memory;
    }
    return sizeof *terrain + terrain->arena.bytes + karst_field_memory(&terrain->field) +
           karst_weights_memory(&terrain->weights) + karst_stages_memory(&terrain->stages) +
           karst_caves_memory(terrain->caves);
}

const char *karst_layer_name(const karst_terrain *terrain, uint32_t layer) {
    return layer < terrain->info.layer_count ? terrain->layer_names[layer] : NULL;
}

int32_t karst_layer_find(const karst_terrain *terrain, const char *name) {
    for (uint32_t layer = 0; name && layer < terrain->info.layer_count; layer++) {
        if (strcmp(terrain->layer_names[layer], name) == 0) {
            return (int32_t)layer;
        }
    }
    return -1;
}
