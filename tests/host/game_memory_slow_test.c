/**
 * Each allocation of a short game refused in turn, on a map that is held whole, streamed and baked. The call that meets
 * the refusal must cope, or else say so, change nothing that queries see, and succeed when it is made again. Either way
 * the game must then be as if nothing had failed, and must leak nothing.
 *
 * The process forks at each allocation and the child is refused, so no step is played again to reach a later one.
 * `make soak` sets KARST_SOAK, without which only a sample of the allocations is refused.
 */
#include "core/base/digest.h"
#include "core/support/memory_store.h"
#include "karst/bake.h"
#include "karst/character.h"
#include "karst/draw.h"
#include "karst/files.h"
#include "karst/physics.h"
#include "support/scratch.h"

#include <sys/wait.h>
#include <unistd.h>

#define MAP "map.terrain.json"

/** Two tiles wide. The game is played at the origin, beside a lake. */
static const char DOCUMENT[] =
    "{\"format\": \"karst.terrain\", \"formatVersion\": 2, \"resolution\": [69, 9], \"detail\": {\"spacing\": 1},"
    " \"size\": {\"width\": 272, \"depth\": 32, \"height\": 4}, \"noise\": {\"type\": \"gradient\"},"
    " \"layers\": [{\"name\": \"grass\"}, {\"name\": \"mud\"}],"
    " \"splatRules\": [{\"layer\": \"mud\", \"waterDistance\": [0, 2]}],"
    " \"brushes\": [{\"mode\": \"set\", \"position\": [6, -4, 0], \"innerRadius\": 2, \"outerRadius\": 2}],"
    " \"water\": {\"lakes\": [{\"at\": [6, 0], \"level\": -1}], \"rivers\": {\"catchment\": 900}},"
    " \"scatter\": [{\"name\": \"rocks\", \"mesh\": \"rock\", \"density\": 0.03, \"slope\": [0, 90]}]}";
static const karst_vec2 CORNER = {-16, -16}, OPPOSITE = {16, 16};
static const karst_region CELLS = {120, 0, 32, 32};

enum { ALWAYS_REFUSED = 3, SHORT_STRIDE = 13 };

typedef enum map_form { HELD_WHOLE, STREAMED, BAKED } map_form;

static struct game_state {
    map_form form;
    karst_host host;
    karst_document *document;
    karst_prototype *prototype;
    memory_store saved;

    karst_world *world;
    karst_terrain *terrain;
    karst_objects *objects;
    karst_physics *physics;
    karst_draw_list *list;
    karst_history *history;
    uint64_t shapes, result; /**< What the physics engine has been told, and what other steps gave. */
    uint8_t records[1 << 16];
    size_t records_size;
} game;

static karst_error error;

/* The host */

static struct {
    bool forks, is_refused;
    long live, allocations, refusals;
    long stride; /**< Past the first few of a step, one allocation in this many is refused. */
} memory;

static void *allocate(void *user, size_t size) {
    (void)user;
    if (memory.forks && (++memory.allocations <= ALWAYS_REFUSED || memory.allocations % memory.stride == 0)) {
        const pid_t child = fork();
        if (child == 0) {
            memory.forks = false;
            memory.is_refused = true;
            setenv("CMOCKA_TEST_ABORT", "1", 1);
            return NULL;
        }
        int status;
        require(waitpid(child, &status, 0) == child && status == 0, "at allocation %ld", memory.allocations);
        memory.refusals++;
    }
    memory.live++;
    return malloc(size);
}

static void release(void *user, void *block) {
    (void)user;
    memory.live--;
    free(block);
}

static karst_status resize_pool(void *user, karst_draw_pool pool, uint32_t rows, karst_error *problem) {
    (void)user, (void)pool, (void)rows, (void)problem;
    return KARST_OK;
}

static void write_pool(void *user, const karst_upload *upload) {
    (void)user, (void)upload;
}

/* The steps. Each makes one call that can fail. */

static karst_status open_map(void) {
    karst_terrain_desc map = *karst_document_get_info(game.document)->terrain;
    karst_world_desc desc = karst_world_desc_default();
    map.host = desc.host = &game.host;
    desc.thread_count = 0;
    desc.terrain = game.form == STREAMED ? &map : NULL;
    const karst_status status = game.form == HELD_WHOLE ? karst_terrain_create(&map, &game.terrain, &error)
                                : game.form == STREAMED ? karst_world_open(&desc, &game.world, &error)
                                                        : karst_world_load("baked", &desc, &game.world, &error);
    game.terrain = game.world ? karst_world_get_terrain(game.world) : game.terrain;
    return status;
}

static karst_status close_map(void) {
    karst_history_destroy(game.history);
    karst_draw_list_destroy(game.list);
    karst_physics_destroy(game.physics);
    karst_objects_destroy(game.objects);
    karst_world_close(game.world);
    karst_terrain_destroy(game.world ? NULL : game.terrain);
    memset(&game.world, 0, offsetof(struct game_state, records) - offsetof(struct game_state, world));
    return KARST_OK;
}

static karst_status attach_store(void) {
    const karst_record_store store = store_of(&game.saved);
    return karst_save_attach_store(game.terrain, &store, &error);
}

/** A tile that fails is only a warning, so it is asked for again. */
static karst_status load_tiles(void) {
    karst_status status = KARST_OK;
    for (int i = 0; game.world && status == KARST_OK && i < 2; i++) {
        karst_world_retry(game.world);
        status = karst_world_wait_for_area(game.world, CORNER, OPPOSITE, &error);
    }
    return status;
}

static karst_status create_objects(void) {
    karst_scatter_desc desc = *karst_document_get_info(game.document)->scatter;
    desc.host = &game.host;
    return karst_objects_create(game.terrain, &desc, &game.objects, &error);
}

static karst_status update_objects(void) {
    return karst_objects_update(game.objects, &error);
}

static karst_status create_physics(void) {
    karst_physics_desc desc = karst_physics_desc_default();
    desc.objects = game.objects;
    desc.square_size = 16;
    return karst_physics_create(game.terrain, &desc, &game.physics, &error);
}

static uint64_t hash_shapes(karst_physics_shape *const *shapes, uint32_t count) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += HASH_NUMBERS(shapes[i]->object.id, shapes[i]->kind, shapes[i]->triangle_count);
    }
    return sum;
}

static karst_status update_physics(void) {
    const karst_physics_changes *changes;
    const karst_status status = karst_physics_update(game.physics, &(karst_focus){.radius = 6}, 1, &changes, &error);
    if (status == KARST_OK) {
        game.shapes +=
            hash_shapes(changes->added, changes->added_count) - hash_shapes(changes->removed, changes->removed_count);
    }
    return status;
}

static karst_status create_list(void) {
    karst_draw_list_desc desc = karst_draw_list_desc_default();
    desc.resize = resize_pool;
    desc.write = write_pool;
    desc.host = &game.host;
    return karst_draw_list_create(game.terrain, &desc, &game.list, &error);
}

static karst_status list_scatter(void) {
    return karst_draw_list_set_scatter(game.list, karst_objects_get_scatter(game.objects),
                                       (const karst_prototype *[]){game.prototype}, &error);
}

static karst_status look_from(double x) {
    karst_draw_view view = karst_draw_view_default();
    view.eye = (karst_vec3){x, 8, -10};
    memcpy(view.matrix, (float[16]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, -0.1F, 0}, sizeof view.matrix);
    const karst_status status = karst_draw_list_update(game.list, &view, &error);
    if (status == KARST_OK) {
        const karst_draw_frame *frame = karst_draw_list_get_frame(game.list);
        assert_true(frame->water.index_count > 0);
        // The batch of water may still hold what earlier frames drew.
        game.result = hash_with(frame->triangles - frame->water.index_count / 3, frame->cave_count);
    }
    return status;
}

static karst_status update_list(void) {
    return look_from(0);
}

static karst_status create_history(void) {
    return karst_history_create(1 << 20, &game.host, &game.history, &error);
}

static karst_status dab(karst_tool tool) {
    karst_dab_desc desc = karst_dab_desc_default();
    desc.tool = tool;
    desc.position = (karst_vec3){3, -2, 0};
    desc.radius = 2;
    return karst_history_dab(game.history, game.terrain, &desc, &error);
}

static karst_status dig_into_lake(void) {
    return dab(KARST_TOOL_DIG);
}

static karst_status paint(void) {
    return dab(KARST_TOOL_PAINT);
}

static karst_status lower(void) {
    return dab(KARST_TOOL_LOWER);
}

static karst_status add_river(void) {
    karst_brush_desc brush = karst_brush_desc_default();
    brush.mode = KARST_BRUSH_LOWER;
    brush.points = (karst_path_point[]){{{-12, 0, 8}}, {{-4, -1, 8}}};
    brush.point_count = 2;
    brush.inner_radius = brush.outer_radius = 1;
    brush.water_depth = 0.5;
    return karst_terrain_set_brush(game.terrain, 9, &brush, &error);
}

static karst_status remove_rock(void) {
    const karst_scatter *scatter = karst_objects_get_scatter(game.objects);
    karst_instance rock;
    assert_true(karst_scatter_query(scatter, 0, CORNER, OPPOSITE, &rock, 1) > 0);
    return karst_scatter_remove(scatter, game.terrain, game.history, 0, rock.id, &error);
}

static karst_status place_rock(void) {
    const karst_instance_desc rock = karst_instance_desc_default();
    return karst_objects_place(game.objects, "rocks", &rock, NULL, &error);
}

static karst_status commit(void) {
    return karst_terrain_commit(game.terrain, &error);
}

static karst_status undo(void) {
    return karst_history_undo(game.history, game.terrain, &error);
}

static karst_status set_value(void) {
    return karst_save_set_value(game.terrain, "player", "abc", 3, &error);
}

static karst_status save(void) {
    return karst_save_write(game.terrain, &error);
}

static karst_status get_value(void) {
    return karst_save_get_value(game.terrain, "player", &game.result, 3, NULL, &error);
}

static karst_status encode_records(void) {
    return karst_terrain_encode_region(game.terrain, CELLS, game.records, sizeof game.records, &game.records_size,
                                       &error);
}

static karst_status decode_records(void) {
    return karst_terrain_decode_edits(game.terrain, game.records, game.records_size, &error);
}

static karst_status extract(void) {
    karst_region cells = CELLS;
    karst_terrain *piece;
    const karst_status status = karst_terrain_extract(game.terrain, &cells, true, &piece, &error);
    if (status == KARST_OK) {
        game.result = karst_terrain_hash_region(piece, (karst_region){0, 0, cells.width, cells.depth});
        karst_terrain_destroy(piece);
    }
    return status;
}

// clang-format off
#define STEP(name) {#name, name}
static const struct {
    const char *name;
    karst_status (*run)(void);
} STEPS[] = {
    STEP(open_map), STEP(attach_store), STEP(load_tiles), STEP(create_objects), STEP(create_physics),
    STEP(update_physics), STEP(create_list), STEP(list_scatter), STEP(update_list), STEP(create_history),
    // Edits of each kind, and all that follows them.
    STEP(dig_into_lake), STEP(paint), STEP(lower), STEP(remove_rock), STEP(place_rock), STEP(add_river), STEP(commit),
    STEP(update_objects), STEP(update_physics), STEP(update_list), STEP(set_value), STEP(save), STEP(encode_records),
    // The stroke is undone over the saved game, and the records bring it back.
    STEP(undo), STEP(commit), STEP(decode_records), STEP(commit), STEP(save),
    // The next session.
    STEP(close_map), STEP(open_map), STEP(attach_store), STEP(get_value), STEP(load_tiles), STEP(extract)};
// clang-format on

/** Of all that a game can see, which includes where a character ends up. */
static uint64_t hash_game(void) {
    uint64_t hash = hash_with(game.shapes, game.result);
    for (size_t i = 0; i < game.saved.count; i++) {
        hash += karst_hash_bytes(game.saved.records[i].key, game.saved.records[i].bytes, game.saved.records[i].size);
    }
    if (!game.terrain) {
        return hash;
    }
    hash = hash_with(hash, karst_terrain_hash(game.terrain) + karst_terrain_encode_edits(game.terrain, NULL, 0));
    hash = hash_with(hash, karst_terrain_hash_region(game.terrain, CELLS));
    for (int i = -15; i <= 15; i++) {
        karst_water waters[2];
        karst_water_at_point(game.terrain, (karst_vec3){i, -1.5, 0}, &waters[0]);
        karst_water_at(game.terrain, i, 8, &waters[1]);
        karst_hit hit = {0};
        if (game.objects) {
            karst_objects_raycast(game.objects, &(karst_ray){{i, 9, 0}, {0, -1, 0}, 99}, &hit, NULL);
        }
        hash = HASH_NUMBERS(hash, waters[0].depth, waters[1].depth, hit.distance);
    }
    karst_character walker = karst_character_default();
    walker.position = (karst_vec3){-3, 5, 0};
    walker.velocity.x = 4;
    assert_ok(karst_character_step(&walker, game.terrain, game.objects, 1, &error), &error);
    const karst_scatter *scatter = game.objects ? karst_objects_get_scatter(game.objects) : NULL;
    return HASH_NUMBERS(hash, walker.position.x, walker.position.y,
                        scatter ? (double)karst_scatter_visit(scatter, 0, CORNER, OPPOSITE, NULL, NULL) : 0);
}

/** In the child that was refused. `hashes` are of the game before the step, and after it. */
static void recover(size_t step, karst_status status, const uint64_t hashes[2]) {
    const char *name = STEPS[step].name;
    if (status != KARST_OK) {
        require(status == KARST_OUT_OF_MEMORY && strstr(error.message, "memory"), "%s says: %s", name, error.message);
        // The tiles that came before the failure stay.
        require(STEPS[step].run == load_tiles || STEPS[step].run == extract || hash_game() == hashes[0],
                "%s fails, and changes the game", name);
        require(STEPS[step].run() == KARST_OK, "%s fails again: %s", name, error.message);
    }
    // A draw list that lacks memory for a cave closes it over, as when its pool is full, until the eye moves on.
    if (status == KARST_OK && STEPS[step].run == update_list) {
        assert_true(look_from(20) == KARST_OK && update_list() == KARST_OK);
    }
    require(hash_game() == hashes[1], "%s gives another game after a refusal", name);
    close_map();
    require(memory.live == 0, "%s leaks %ld blocks", name, memory.live);
    _exit(0);
}

static void play(map_form form) {
    write_text(MAP, DOCUMENT);
    karst_bake_desc bake = karst_bake_desc_default();
    bake.document = MAP;
    bake.folder = "baked";
    assert_ok(form == BAKED ? karst_bake(&bake, NULL, &error) : KARST_OK, &error);
    game = (struct game_state){form, karst_host_default()};
    game.host.thread_count = 1;
    game.host.allocate = allocate;
    game.host.release = release;
    memset(&memory, 0, sizeof memory);
    memory.stride = getenv("KARST_SOAK") ? 1 : SHORT_STRIDE;
    assert_ok(karst_document_load(MAP, NULL, &game.document, &error), &error);
    assert_ok(
        karst_prototype_create(karst_document_get_info(game.document)->scatter->entries, NULL, &game.prototype, &error),
        &error);

    uint64_t hashes[COUNT(STEPS) + 1] = {hash_game()};
    for (int refuses = 0; refuses < 2; refuses++) {
        for (size_t step = 0; step < COUNT(STEPS); step++) {
            error = (karst_error){0};
            memory.forks = refuses;
            memory.allocations = 0;
            const karst_status status = STEPS[step].run();
            memory.forks = false;
            if (memory.is_refused) {
                recover(step, status, &hashes[step]);
            }
            assert_ok(status, &error);
            hashes[step + 1] = hash_game();
        }
        close_map();
        memory_store_release(&game.saved);
    }
    print_message("%ld allocations refused\n", memory.refusals);
    assert_true(memory.live == 0 && memory.refusals > 100);
    karst_prototype_destroy(game.prototype);
    karst_document_destroy(game.document);
}

TEST(held_whole) {
    play(HELD_WHOLE);
}

TEST(streamed) {
    play(STREAMED);
}

TEST(baked) {
    play(BAKED);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(held_whole), scratch_test(streamed), scratch_test(baked)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
