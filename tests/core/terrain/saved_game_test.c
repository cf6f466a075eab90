/** Saved games on a map that its author goes on changing, and stores that fail. */
#include "core/support/hollows.h"
#include "core/support/memory_store.h"
#include "karst/world.h"
#include "support/watched_host.h"

static karst_terrain *resume(const karst_terrain_desc *desc, memory_store *saved) {
    karst_terrain *terrain = terrain_from(desc);
    const karst_record_store store = store_of(saved);
    must(karst_save_attach_store(terrain, &store, &error));
    return terrain;
}

static void save_and_close(karst_terrain *terrain) {
    must(karst_save_write(terrain, &error));
    assert_int_equal(karst_save_pending_bytes(terrain), 0);
    karst_terrain_destroy(terrain);
}

static karst_brush_desc pad_at(double x, double y, double z) {
    karst_brush_desc pad = brush_at(KARST_BRUSH_SET, x, y, z);
    pad.inner_radius = 2;
    pad.outer_radius = 1;
    return pad;
}

TEST(a_patched_map_keeps_the_changes_of_its_author_and_its_players) {
    memory_store saved = {0};
    karst_terrain_desc desc = plain_desc();
    const karst_brush_desc first[] = {pad_at(-20, 3, -20), pad_at(-10, 4, -20)};
    desc.brushes = first;
    desc.brush_count = COUNT(first);
    karst_terrain *terrain = resume(&desc, &saved);
    must(karst_terrain_remove_brush(terrain, 1, &error));
    must(karst_terrain_move_brush(terrain, 2, (karst_vec3){-10, 4, -10}, &error));
    apply_brush(terrain, pad_at(0, 5, -20));
    apply_dab(terrain, dab_at(KARST_TOOL_RAISE, 10, 10, 3, 2));
    apply_dab(terrain, dab_at(KARST_TOOL_DIG, -15, 15, 4, 1));
    save_and_close(terrain);

    // The author puts a brush before the others, and sculpts under the players' hill and beside it.
    const karst_brush_desc second[] = {pad_at(20, 6, -20), first[0], first[1]};
    desc.brushes = second;
    desc.brush_count = COUNT(second);
    karst_terrain *draft = terrain_from(&desc);
    apply_dab(draft, dab_at(KARST_TOOL_RAISE, 10, 10, 3, 7));
    apply_dab(draft, dab_at(KARST_TOOL_RAISE, 20, 10, 3, 1));
    uint8_t *sculpt = encoded(karst_sculpt_encode, draft, &desc.sculpt_size);
    desc.sculpt = sculpt;
    karst_terrain_destroy(draft);

    const karst_vec3 expected[] = {{20, 6, -20}, {-20, 0, -20}, {-10, 0, -20}, {-10, 4, -10},
                                   {0, 5, -20},  {10, 9, 10},   {20, 1, 10},   {-15, -4, 15}};
    uint64_t hashes[2];
    for (int restart = 0; restart < 2; restart++) {
        terrain = resume(&desc, &saved);
        for (size_t i = 0; i < COUNT(expected); i++) {
            assert_near(karst_height_at(terrain, expected[i].x, expected[i].z), expected[i].y, 0.05);
        }
        hashes[restart] = karst_terrain_hash(terrain);
        save_and_close(terrain);
    }
    assert_int_equal(hashes[0], hashes[1]);
    assert_int_equal(saved.close_count, 3);
    free(sculpt);
    memory_store_release(&saved);
}

TEST(a_save_writes_only_what_changed_and_a_failed_one_loses_nothing) {
    memory_store saved = {0};
    const karst_terrain_desc desc = hills_desc(0);
    karst_terrain *terrain = resume(&desc, &saved);
    apply_dab(terrain, dab_at(KARST_TOOL_RAISE, 0, 0, 90, 2));
    must(karst_save_write(terrain, &error));
    const size_t large = saved.written;
    const uint64_t kept = karst_terrain_hash(terrain);
    apply_dab(terrain, dab_at(KARST_TOOL_LOWER, 5, 5, 2, 2));
    saved.capacity = 1;
    karst_error failure;
    assert_int_equal(karst_save_write(terrain, &failure), KARST_IO_FAILED);
    karst_terrain *other = resume(&desc, &saved);
    assert_int_equal(karst_terrain_hash(other), kept);
    karst_terrain_destroy(other);
    saved.capacity = 0;
    must(karst_save_write(terrain, &error));
    assert_true(large > 40 && saved.written - large <= 8);
    other = resume(&desc, &saved);
    assert_same_ground(other, terrain);
    karst_terrain_destroy(other);
    karst_terrain_destroy(terrain);
    memory_store_release(&saved);
}

static karst_world *stream_with(const karst_terrain_desc *desc, const karst_record_store *store) {
    karst_world_desc streamed = karst_world_desc_default();
    streamed.terrain = desc;
    streamed.thread_count = 0;
    karst_world *world;
    must(karst_world_open(&streamed, &world, &error));
    must(karst_save_attach_store(karst_world_get_terrain(world), store, &error));
    return world;
}

/** Stands in for a store's `list`, and requires every listing to be short. */
static karst_status list_few(void *saved, uint64_t first, uint64_t last, karst_key_callback *callback, void *user,
                             karst_error *failure) {
    const memory_store *memory = saved;
    size_t count = 0;
    for (size_t i = 0; i < memory->count; i++) {
        count += memory->records[i].key >= first && memory->records[i].key <= last;
    }
    assert_true(count <= 64);
    return store_of(saved).list(saved, first, last, callback, user, failure);
}

static void reopen_streamed(karst_terrain_desc desc) {
    desc.samples_x = desc.samples_z = 501;
    desc.width = desc.depth = 500;
    memory_store saved = {0};
    karst_record_store store = store_of(&saved);
    karst_world *played = stream_with(&desc, &store);
    karst_terrain *before = karst_world_get_terrain(played);
    static const karst_tool TOOLS[] = {KARST_TOOL_RAISE, KARST_TOOL_PAINT, KARST_TOOL_DIG};
    uint64_t seed = 3;
    for (int i = 0; i < 90; i++) {
        // The first few lie on the last corner.
        const double x = i < 3 ? 250 : random_between(&seed, -250, 250);
        const double z = i < 3 ? 250 : random_between(&seed, -250, 250);
        karst_dab_desc dab = dab_at(TOOLS[i % 3], x, z, 6, 1);
        dab.position.y = karst_height_at(before, x, z);
        dab.layer = desc.layer_count - 1;
        apply_dab(before, dab);
    }
    uint8_t holes[8 * 8];
    must(karst_terrain_set_holes(before, (karst_region){92, 380, 8, 8}, memset(holes, 1, sizeof holes), &error));
    must(karst_terrain_commit(before, &error));
    must(karst_save_write(before, &error));
    assert_true(saved.count > 100);

    store.list = list_few;
    karst_world *reopened = stream_with(&desc, &store);
    assert_same_ground(karst_world_get_terrain(reopened), before);
    karst_world_close(reopened);
    karst_world_close(played);
    memory_store_release(&saved);
}

TEST(a_streamed_game_reopens_with_its_coarse_ground_and_without_listing_every_record) {
    reopen_streamed(hills_desc(0));
    reopen_streamed(hills_desc(1));
}

static void assert_refused(const karst_terrain_desc *desc, memory_store *saved, const char *reason) {
    karst_terrain *terrain = terrain_from(desc);
    const uint64_t hash = karst_terrain_hash(terrain);
    const size_t written = saved->written;
    const karst_record_store store = store_of(saved);
    karst_error error;
    assert_int_equal(karst_save_attach_store(terrain, &store, &error), KARST_INVALID);
    assert_string_equal(error.code, "KST-1301");
    assert_string_equal(error.file, "memory");
    assert_contains(error.message, reason);
    assert_true(karst_terrain_hash(terrain) == hash && saved->written == written);
    assert_int_equal(karst_save_write(terrain, &error), KARST_INVALID);
    karst_terrain_destroy(terrain);
}

TEST(a_save_that_is_damaged_newer_or_for_another_size_is_refused) {
    memory_store saved = {0};
    karst_terrain_desc desc = plain_desc();
    karst_terrain *terrain = resume(&desc, &saved);
    apply_dab(terrain, dab_at(KARST_TOOL_DIG, 0, 0, 3, 1));
    apply_brush(terrain, pad_at(20, 5, 20));
    save_and_close(terrain);
    for (size_t i = 0; i < saved.count; i++) {
        saved.records[i].size--;
        assert_refused(&desc, &saved, "saved game");
        saved.records[i].size++;
    }
    uint8_t *header = saved.records[saved.count - 1].bytes;
    header[8] = 3;
    assert_refused(&desc, &saved, "version 3");
    header[8] = 2;
    desc.width = 128;
    assert_refused(&desc, &saved, "covers 128 x");
    memory_store_release(&saved);
}

static karst_status play_and_resume(const karst_host *host, void *user) {
    memory_store *saved = user;
    memory_store_release(saved);
    karst_terrain_desc desc = plain_desc();
    desc.host = host;
    const karst_record_store store = store_of(saved);
    const karst_dab_desc dig = dab_at(KARST_TOOL_DIG, 8, 8, 1, 1);
    const karst_brush_desc pad = pad_at(20, 5, 20);
    karst_status status = KARST_OK;
    for (int round = 0; status == KARST_OK && round < 2; round++) {
        karst_terrain *terrain = NULL;
        status = karst_terrain_create(&desc, &terrain, NULL);
        status = status ? status : karst_save_attach_store(terrain, &store, NULL);
        status = status ? status : karst_terrain_dab(terrain, &dig, NULL);
        status = status ? status : karst_terrain_add_brush(terrain, &pad, NULL, NULL);
        status = status ? status : karst_terrain_commit(terrain, NULL);
        status = status ? status : karst_save_write(terrain, NULL);
        karst_terrain_destroy(terrain);
    }
    return status;
}

TEST(running_out_of_memory_leaks_nothing) {
    memory_store saved = {0};
    refuse_each_allocation(play_and_resume, &saved);
    memory_store_release(&saved);
}

static karst_status reopen(const karst_host *host, void *saved) {
    karst_terrain_desc desc = plain_desc();
    desc.host = host;
    const karst_record_store store = store_of(saved);
    karst_terrain *terrain = NULL;
    karst_status status = karst_terrain_create(&desc, &terrain, NULL);
    status = status ? status : karst_save_attach_store(terrain, &store, NULL);
    if (status == KARST_OK) {
        assert_near(karst_height_at(terrain, 20, 20), 5, 0);
        assert_near(karst_height_at(terrain, 0, 0), 2, 0);
    }
    karst_terrain_destroy(terrain);
    return status;
}

TEST(a_game_opens_whole_or_not_at_all_when_memory_is_short) {
    memory_store saved = {0};
    const karst_terrain_desc desc = plain_desc();
    karst_terrain *terrain = resume(&desc, &saved);
    apply_brush(terrain, pad_at(20, 5, 20));
    apply_dab(terrain, dab_at(KARST_TOOL_RAISE, 0, 0, 6, 2));
    save_and_close(terrain);
    refuse_each_allocation(reopen, &saved);
    memory_store_release(&saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_patched_map_keeps_the_changes_of_its_author_and_its_players),
        cmocka_unit_test(a_save_writes_only_what_changed_and_a_failed_one_loses_nothing),
        cmocka_unit_test(a_streamed_game_reopens_with_its_coarse_ground_and_without_listing_every_record),
        cmocka_unit_test(a_save_that_is_damaged_newer_or_for_another_size_is_refused),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(a_game_opens_whole_or_not_at_all_when_memory_is_short)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
