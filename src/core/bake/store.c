/** The tiles in the host's store. */
#include "core/bake/baker.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/tile/format/parts.h"

karst_status karst_baker_load(const karst_baker *baker, karst_world_tile *tile, uint8_t **bytes, karst_error *error) {
    char name[TILE_NAME_SIZE];
    karst_tile_name(place_of_tile(tile), tile->link.id, name);
    size_t size = 0;
    if (baker->io.load(baker->io.user, name, bytes, &size) == KARST_OUT_OF_MEMORY) {
        return KARST_FAIL_MEMORY(error);
    }
    if (karst_tile_verify(tile, *bytes, size, NULL) == KARST_OK) {
        return KARST_OK;
    }
    karst_release(&baker->host, *bytes);
    *bytes = NULL;
    return KARST_FAIL(error, KARST_IO_FAILED, KARST_CODE_WORLD_TILE,
                      "%s was baked and cannot be read back; let no other bake finish in this folder meanwhile", name);
}

bool karst_task_finds_done(karst_bake_task *task, karst_tile_kind kind) {
    karst_world_tile tile = tile_at_place(task_place(task, kind), task->ids[kind]);
    uint8_t *bytes;
    const bool is_done = karst_baker_load(task->baker, &tile, &bytes, NULL) == KARST_OK;
    karst_release(&task->baker->host, bytes);
    task->counts.kept += is_done;
    return is_done;
}

karst_status karst_task_store(karst_bake_task *task, karst_world_tile *tile) {
    const karst_baker *baker = task->baker;
    char name[TILE_NAME_SIZE];
    karst_tile_name(place_of_tile(tile), tile->link.id, name);
    if (karst_stacks_allowance(tile->page.tile) > TILE_MAX_CAVE_BYTES) {
        return KARST_FAIL_LIMIT(&task->error, "the caves of %s take more than the limit for a tile, 512 MiB", name);
    }
    uint8_t *bytes = karst_tile_encode(tile, &baker->terrain->weights, &baker->host);
    const karst_status status = bytes ? baker->io.store(baker->io.user, name, bytes, tile->link.size, &task->error)
                                      : KARST_FAIL_MEMORY(&task->error);
    karst_release(&baker->host, bytes);
    task->counts.baked += status == KARST_OK;
    return status;
}

karst_name_use karst_baker_judge_name(const karst_baker *baker, const char *name) {
    karst_tile_place place;
    uint64_t id;
    if (!karst_tile_parse_name(name, &place, &id)) {
        return NAME_FOREIGN;
    }
    return baker_has_tile(baker, place) && *baker_id(baker, place) == id ? NAME_USED : NAME_STALE;
}
