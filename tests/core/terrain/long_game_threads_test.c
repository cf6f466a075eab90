/** Seeded games of edits, evictions, saves, kills and late joins on a world, against a terrain that is held whole. */
#include "core/bake/bake.h"
#include "core/base/host.h"
#include "core/support/hollows.h"
#include "core/support/memory_store.h"

enum { CELLS_X = 600, CELLS_Z = 384, MOST_PACKETS = 64, MOST_FILES = 32 };
static const karst_region ALL = {0, 0, CELLS_X, CELLS_Z};

/** Three levels of tiles, whose corners lie where the random edits land, with a tunnel and a volume. */
static karst_terrain_desc map_desc(int kind) {
    static karst_brush_desc brushes[3];
    static karst_volume_desc volume;
    karst_terrain_desc desc = hills_desc(kind);
    // One kind of map gets its grid through detail.
    static karst_detail_desc detail;
    detail = karst_detail_desc_default();
    detail.spacing = 0.8;
    desc.detail = kind == 1 ? &detail : NULL;
    desc.samples_x = CELLS_X / (desc.detail ? 4 : 1) + 1;
    desc.samples_z = CELLS_Z / (desc.detail ? 4 : 1) + 1;
    desc.width = 400;
    desc.depth = 256;
    brushes[0] = ball_at(KARST_BRUSH_CARVE, -29, 20, 42, 5);
    brushes[0].half_size.x = 12;
    brushes[1] = brush_at(KARST_BRUSH_PAINT, -30, 0, 40);
    brushes[1].paint.layer = 1;
    brushes[1].paint.strength = 0.7;
    brushes[1].priority = -5;
    brushes[2] = brush_at(KARST_BRUSH_SET, 0, 25, 0);
    brushes[2].priority = -5;
    desc.brushes = brushes;
    desc.brush_count = 2;
    volume = karst_volume_desc_default();
    volume.position = (karst_vec3){-20, 70, 30};
    volume.size = (karst_vec3){20, 20, 20};
    volume.resolution = 20;
    volume.rotation = 30;
    volume.fill_height = 14;
    desc.volumes = &volume;
    desc.volume_count = 1;
    return desc;
}

typedef struct long_game {
    uint64_t seed;
    karst_terrain_desc desc;
    struct {
        char name[64];
        size_t size;
        void *bytes;
    } files[MOST_FILES]; /**< Of its bake, if it has one. The index comes last. */
    _Atomic size_t file_count;
    karst_terrain *whole;
    karst_world *world;
    memory_store saved;
    uint64_t saved_hash;
    uint8_t *packets[MOST_PACKETS]; /**< Since the last save. */
    size_t sizes[MOST_PACKETS], packet_count;
} long_game;

static karst_status store_file(void *user, const char *name, const void *bytes, size_t size, karst_error *error) {
    (void)error;
    long_game *play = user;
    const size_t i = play->file_count++;
    snprintf(play->files[i].name, sizeof play->files[i].name, "%s", name);
    play->files[i].size = size;
    play->files[i].bytes = malloc(size);
    memcpy(play->files[i].bytes, bytes, size);
    return KARST_OK;
}

static karst_status load_file(void *user, const char *name, uint8_t **bytes, size_t *size) {
    const long_game *play = user;
    *bytes = NULL;
    for (size_t i = 0; !*bytes && i < play->file_count; i++) {
        if (strcmp(play->files[i].name, name) == 0) {
            *size = play->files[i].size;
            *bytes = malloc(*size);
            memcpy(*bytes, play->files[i].bytes, *size);
        }
    }
    return KARST_OK;
}

static karst_status read_tile(void *user, const karst_host *host, const char *path, void *bytes, size_t size,
                              karst_error *error) {
    (void)host, (void)error;
    uint8_t *file;
    load_file(user, path, &file, &size);
    if (file) {
        memcpy(bytes, file, size);
    }
    const karst_status status = file ? KARST_OK : KARST_IO_FAILED;
    free(file);
    return status;
}

static void bake(long_game *play) {
    karst_host host;
    must(karst_host_read(&host, NULL, &error));
    host.thread_count = 1;
    karst_baker *baker;
    must(karst_baker_open(&play->desc, 0, &(karst_bake_io){play, load_file, store_file}, &host, &baker, &error));
    must(karst_baker_bake_world(baker, "{}", &error));
    karst_baker_close(baker);
}

static karst_world *open_world(long_game *play) {
    karst_world_desc desc = karst_world_desc_default();
    desc.thread_count = (uint32_t)random_int(&play->seed, 0, 3);
    desc.budget = (size_t)40 << 20;
    if (play->file_count > 0) {
        desc.index = play->files[play->file_count - 1].bytes;
        desc.index_size = play->files[play->file_count - 1].size;
        desc.user = play;
        desc.read = read_tile;
    } else {
        desc.terrain = &play->desc;
    }
    karst_world *world;
    must(karst_world_open(&desc, &world, &error));
    return world;
}

static void restart(long_game *play) {
    karst_world_close(play->world);
    play->world = open_world(play);
    const karst_record_store store = store_of(&play->saved);
    must(karst_save_attach_store(karst_world_get_terrain(play->world), &store, &error));
}

static void forget_packets(long_game *play) {
    while (play->packet_count > 0) {
        free(play->packets[--play->packet_count]);
    }
}

static void assert_same_region(karst_world *world, const karst_terrain *whole, karst_region cells) {
    const double spacing = karst_terrain_get_info(whole)->spacing_x;
    must(karst_world_wait_for_area(
        world, (karst_vec2){cells.x * spacing - 202, cells.z * spacing - 130},
        (karst_vec2){(cells.x + cells.width) * spacing - 198, (cells.z + cells.depth) * spacing - 126}, &error));
    const karst_terrain *streamed = karst_world_get_terrain(world);
    if (karst_terrain_hash_region(streamed, cells) == karst_terrain_hash_region(whole, cells)) {
        return;
    }
    for (int32_t i = 0; i < cells.width * cells.depth; i++) {
        const karst_region cell = {cells.x + i % cells.width, cells.z + i / cells.width, 1, 1};
        float heights[2];
        uint8_t layers[2][4], weights[2][4];
        for (int k = 0; k < 2; k++) {
            karst_read_heights(k ? whole : streamed, cell, 1, &heights[k]);
            karst_read_blend(k ? whole : streamed, cell, 1, layers[k], weights[k]);
        }
        require(karst_terrain_hash_region(streamed, cell) == karst_terrain_hash_region(whole, cell),
                "cell (%d, %d) differs: height %.9g against %.9g, strongest weight %d against %d", cell.x, cell.z,
                heights[0], heights[1], weights[0][0], weights[1][0]);
    }
    fail();
}

static karst_region random_region(uint64_t *seed) {
    karst_region cells;
    cells.x = random_int(seed, 150, 350);
    cells.z = random_int(seed, 120, 280);
    cells.width = random_int(seed, 1, 90);
    cells.depth = random_int(seed, 1, 90);
    return cells;
}

/** At the surface, around the tiles' corner and the volume, so that digs meet each other and all else. */
static karst_status queue_dig(long_game *play, karst_terrain *terrain) {
    uint64_t *seed = &play->seed;
    karst_vec3 at = {random_between(seed, -45, -10), 0, 0};
    at.z = random_between(seed, 20, 55);
    at.y = karst_height_at(play->whole, at.x, at.z) + random_between(seed, -5, 2);
    const int32_t choice = random_int(seed, 0, 9);
    if (choice < 2) {
        karst_brush_desc brush = ball_at(choice == 0 ? KARST_BRUSH_FILL : KARST_BRUSH_CARVE, at.x, at.y, at.z, 3);
        return karst_terrain_set_brush(terrain, (karst_brush_id)random_int(seed, 13, 15), &brush, NULL);
    }
    karst_dab_desc dab = dab_at(choice < 7   ? KARST_TOOL_DIG
                                : choice < 9 ? KARST_TOOL_BUILD
                                             : KARST_TOOL_FLATTEN,
                                at.x, at.z, random_between(seed, 1, 4), 1);
    dab.position.y = at.y;
    return karst_terrain_dab(terrain, &dab, NULL);
}

/** The world makes the edits, and the whole terrain takes them as a packet. */
static void edit(long_game *play) {
    karst_terrain *terrain = karst_world_get_terrain(play->world);
    for (int32_t left = random_int(&play->seed, 1, 3); left > 0; left--) {
        const karst_status status =
            random_int(&play->seed, 0, 1) ? queue_dig(play, terrain) : queue_random_edit(&play->seed, terrain);
        assert_true(status == KARST_OK ||
                    (status == KARST_INVALID && play->file_count > 0)); // A bake keeps its own brushes.
    }
    const size_t i = play->packet_count++;
    play->packets[i] = encoded(karst_terrain_encode_edits, terrain, &play->sizes[i]);
    must(karst_terrain_commit(terrain, &error));
    must(karst_terrain_decode_edits(play->whole, play->packets[i], play->sizes[i], &error));
    must(karst_terrain_commit(play->whole, &error));
}

/** What came after the last save is lost, and is then made again in one commit. */
static void kill_and_catch_up(long_game *play) {
    restart(play);
    karst_terrain *terrain = karst_world_get_terrain(play->world);
    assert_int_equal(karst_terrain_hash(terrain), play->saved_hash);
    for (size_t i = 0; i < play->packet_count; i++) {
        must(karst_terrain_decode_edits(terrain, play->packets[i], play->sizes[i], &error));
    }
    must(karst_terrain_commit(terrain, &error));
}

static void join_late(long_game *play) {
    static uint8_t records[8 << 20];
    const karst_region cells = random_region(&play->seed);
    size_t size;
    must(karst_terrain_encode_region(karst_world_get_terrain(play->world), cells, records, sizeof records, &size,
                                     &error));
    assert_true(size <= sizeof records);
    karst_world *joiner = open_world(play);
    karst_terrain *terrain = karst_world_get_terrain(joiner);
    assert_int_equal(queue_dig(play, terrain), KARST_OK);
    must(karst_terrain_decode_edits(terrain, records, size, &error));
    must(karst_terrain_commit(terrain, &error));
    assert_same_region(joiner, play->whole, cells);
    karst_world_close(joiner);
}

static void take_turn(long_game *play) {
    const int32_t choice = random_int(&play->seed, 0, 19);
    if (choice < 10) {
        edit(play);
    } else if (choice < 14) {
        karst_focus focus = {{random_between(&play->seed, -200, 200), 30, 0}, 20};
        focus.position.z = random_between(&play->seed, -128, 128);
        must(karst_world_set_focus(play->world, &focus, 1, &error));
    } else if (choice < 16) {
        must(karst_save_write(karst_world_get_terrain(play->world), &error));
        play->saved_hash = karst_terrain_hash(play->whole);
        forget_packets(play);
    } else if (choice == 16) {
        kill_and_catch_up(play);
    } else if (choice == 17) {
        join_late(play);
    } else {
        assert_same_region(play->world, play->whole, random_region(&play->seed));
    }
    must(karst_world_update(play->world, &error));
    assert_int_equal(karst_terrain_hash(karst_world_get_terrain(play->world)), karst_terrain_hash(play->whole));
}

static void play_game(uint64_t seed, int kind, bool is_baked) {
    long_game play = {.seed = seed, .desc = map_desc(kind)};
    play.desc.brush_count += !is_baked;
    if (is_baked) {
        bake(&play);
    }
    play.whole = terrain_from(&play.desc);
    play.saved_hash = karst_terrain_hash(play.whole);
    restart(&play);
    for (int turn = 0; turn < MOST_PACKETS; turn++) {
        take_turn(&play);
    }
    assert_same_region(play.world, play.whole, ALL);
    const karst_terrain_info *totals[] = {karst_terrain_get_info(karst_world_get_terrain(play.world)),
                                          karst_terrain_get_info(play.whole)};
    assert_int_equal(totals[0]->hole_count, totals[1]->hole_count);
    assert_int_equal(totals[0]->cave_triangle_count, totals[1]->cave_triangle_count);
    assert_true(totals[0]->heights.low <= totals[1]->heights.low && totals[0]->heights.high >= totals[1]->heights.high);

    // A terrain that is held whole opens the same save.
    must(karst_save_write(karst_world_get_terrain(play.world), &error));
    karst_world_close(play.world);
    karst_terrain *reopened = terrain_from(&play.desc);
    const karst_record_store store = store_of(&play.saved);
    must(karst_save_attach_store(reopened, &store, &error));
    assert_int_equal(karst_terrain_hash(reopened), karst_terrain_hash(play.whole));
    assert_int_equal(karst_terrain_hash_region(reopened, ALL), karst_terrain_hash_region(play.whole, ALL));
    karst_terrain_destroy(reopened);
    karst_terrain_destroy(play.whole);
    forget_packets(&play);
    memory_store_release(&play.saved);
    for (size_t i = 0; i < play.file_count; i++) {
        free(play.files[i].bytes);
    }
}

TEST(a_streamed_document_keeps_to_the_whole_terrain) {
    for (int kind = 0; kind < HILL_KINDS; kind++) {
        play_game(10 + (uint64_t)kind, kind, false);
    }
}

TEST(a_baked_world_keeps_to_the_whole_terrain) {
    for (int kind = 0; kind < 3; kind++) {
        play_game(20 + (uint64_t)kind, kind, true);
    }
}

TEST(edits_that_are_never_saved_do_not_crowd_the_ground_out) {
    karst_terrain_desc desc = plain_desc();
    desc.samples_x = desc.samples_z = 4097;
    desc.width = desc.depth = 4096;
    karst_world_desc streaming = karst_world_desc_default();
    streaming.terrain = &desc;
    streaming.budget = (size_t)8 << 20;
    karst_world *world;
    must(karst_world_open(&streaming, &world, &error));
    karst_terrain *terrain = karst_world_get_terrain(world);
    apply_dab(terrain, dab_at(KARST_TOOL_RAISE, 900, 900, 600, 5));
    assert_true(karst_save_pending_bytes(terrain) > streaming.budget);
    must(karst_world_wait_for_area(world, (karst_vec2){899, 899}, (karst_vec2){901, 901}, &error));
    assert_near(karst_height_at(terrain, 900, 900), 5, 0);
    karst_world_close(world);
}

TEST(a_full_budget_holds_while_caves_grow_and_tiles_are_on_their_way) {
    karst_terrain_desc desc = plain_desc();
    desc.samples_x = desc.samples_z = 4097;
    desc.width = desc.depth = 4096;
    karst_world_desc streaming = karst_world_desc_default();
    streaming.terrain = &desc;
    streaming.budget = (size_t)12 << 20;
    streaming.builds_elsewhere = true; // Its requests are answered late, so that tiles stay on their way.
    karst_world *world, *builder;
    must(karst_world_open(&streaming, &world, &error));
    must(karst_world_open(&streaming, &builder, &error));
    karst_terrain *terrain = karst_world_get_terrain(world);
    memory_store saved = {0};
    const karst_record_store store = store_of(&saved);
    must(karst_save_attach_store(terrain, &store, &error));
    karst_tile_request requests[64];
    size_t request_count = 0;
    uint64_t seed = 7;
    for (int turn = 0; turn < 90; turn++) {
        const karst_focus focus = {{(turn - turn % 15) * 20.0 - 900, 0, 0}, 600};
        must(karst_world_set_focus(world, &focus, 1, &error));
        const double x = focus.position.x + random_between(&seed, -100, 100);
        apply_dab(terrain, dab_at(KARST_TOOL_DIG, x, random_between(&seed, -100, 100), 14, 1));
        must(karst_world_update(world, &error));
        assert_in_range(karst_world_get_info(world)->memory, 1, streaming.budget);
        must(karst_save_write(terrain, &error));
        while (turn % 3 == 0 && request_count > 0) {
            void *bytes;
            size_t size;
            must(karst_world_build_tile(builder, requests[--request_count].name, &bytes, &size, &error));
            karst_world_give_tile(world, requests[request_count].ticket, bytes, size);
            free(bytes);
        }
        while (karst_world_next_request(world, &requests[request_count])) {
            request_count++;
        }
    }
    assert_true(karst_world_get_info(world)->short_of_memory);
    karst_world_close(world);
    karst_world_close(builder);
    memory_store_release(&saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_streamed_document_keeps_to_the_whole_terrain),
        cmocka_unit_test(edits_that_are_never_saved_do_not_crowd_the_ground_out),
        cmocka_unit_test(a_full_budget_holds_while_caves_grow_and_tiles_are_on_their_way),
        cmocka_unit_test(a_baked_world_keeps_to_the_whole_terrain)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
