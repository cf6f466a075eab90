#include "render/caves/caves.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "render/caves/gaps.h"

/** The pool starts with the shadow maps, the table of gaps and the rim, which never move. */
enum { TABLE_WORD = CAVE_MAPS * CAVE_MAP_WORDS, RIM_WORD = TABLE_WORD + GAP_TABLE_SIDE * GAP_TABLE_SIDE };

static bool follow_chunk(void *user, karst_cave_chunk *chunk, karst_box old_box) {
    karst_cave_light *light = user;
    karst_draw_list *list = light->list;
    if (!chunk->attachment) {
        chunk->attachment = karst_allocate_zeroed(&list->pools.host, 1, sizeof *chunk->attachment);
        light->rim.neighbours_changed = true;
    }
    if (!chunk->attachment || !karst_gaps_rebuild(chunk, &list->caves.heaps.storage, TABLE_WORD, list->terrain)) {
        return false;
    }
    chunk->attachment->edges_stale = true;
    karst_cave_shadows_invalidate_box(&light->shadows, list->terrain, box_around(old_box, chunk->box));
    karst_gaps_unsettle(&list->caves.chunks, chunk->stale);
    return true;
}

static void detach(karst_cave_light *light, karst_cave_chunk *chunk) {
    if (chunk->attachment) {
        karst_gaps_evict(chunk, &light->list->caves.heaps.storage, TABLE_WORD);
        karst_rim_evict(&light->rim, chunk, &light->list->pools.host);
        karst_release(&light->list->pools.host, chunk->attachment);
        chunk->attachment = NULL;
    }
}

static void forget_chunk(void *user, karst_cave_chunk *chunk) {
    karst_cave_light *light = user;
    karst_cave_shadows_invalidate_box(&light->shadows, light->list->terrain, chunk->box);
    detach(light, chunk);
}

void karst_cave_light_listen(karst_cave_light *light, karst_draw_list *list) {
    light->list = list;
    light->rim.first_word = RIM_WORD;
    list->caves.listener = (karst_cave_listener){light, RIM_WORD + RIM_WORDS, follow_chunk, forget_chunk};
    // New chunks bring more daylight to work out, so while that is behind they come one at a time.
    list->caves.throttled = !karst_gaps_are_settled(&list->caves.chunks);
}

karst_status karst_cave_light_update(karst_cave_light *light, karst_gpu *gpu, karst_error *error) {
    karst_draw_list *list = light->list;
    karst_heap *storage = &list->caves.heaps.storage;
    if (storage->capacity == 0) {
        karst_cave_light_destroy(light, gpu);
        return KARST_OK;
    }
    if (!light->shadows.depth.texture) {
        const karst_status status = karst_cave_shadows_create(&light->shadows, gpu, error);
        if (status != KARST_OK) {
            karst_texture_destroy(gpu, &light->shadows.depth);
            return status;
        }
    }
    karst_gaps_spread_daylight(&list->caves.chunks, storage, list->terrain, list->gradual);
    return karst_rim_update(&light->rim, &list->caves.chunks, storage, list->terrain) ? KARST_OK
                                                                                      : KARST_FAIL_MEMORY(error);
}

void karst_cave_light_aim(karst_cave_light *light, karst_vec3 eye, karst_vec3 to_sun) {
    karst_region chunks = {0};
    karst_box box = empty_box();
    for (size_t i = 0; i < light->list->caves.chunks.resident_count; i++) {
        const karst_cave_chunk *chunk = light->list->caves.chunks.resident[i];
        chunks = region_union(chunks, (karst_region){chunk->x, chunk->z, 1, 1});
        box = box_around(box, chunk->box);
    }
    light->uniforms = (karst_cave_uniforms){.squares = cells_under(chunks, CAVE_CHUNK_SHIFT - SQUARE_SHIFT),
                                            .table_word = TABLE_WORD,
                                            .rim_word = light->rim.first_word,
                                            .rim_count = light->rim.count};
    karst_cave_shadows_lay_out(&light->shadows, light->list->terrain, box, eye, to_sun, light->uniforms.maps);
}

void karst_cave_light_destroy(karst_cave_light *light, karst_gpu *gpu) {
    for (size_t i = 0; light->list && i < light->list->caves.chunks.resident_count; i++) {
        detach(light, light->list->caves.chunks.resident[i]);
    }
    karst_texture_destroy(gpu, &light->shadows.depth);
    *light = (karst_cave_light){0};
}
