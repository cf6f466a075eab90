// Removing and placing instances, what play does to those that grow, and how entries keep clear of each other.
#include "core/paging/survey.h"
#include "core/support/hollows.h"
#include "core/support/memory_store.h"
#include "support/watched_host.h"

enum { PINES, ROCKS, HUTS, GRASS, ENTRY_COUNT, MOST = 20000 };

static const karst_vec2 SOUTH_WEST = {-INFINITY, -INFINITY}, NORTH_EAST = {INFINITY, INFINITY};
static karst_scatter_entry entries[ENTRY_COUNT];

/** Two tiles by two of hills, with rock on the steep ground, a clearing, a hole and a cave's mouth. */
static karst_terrain_desc hills(void) {
    static karst_noise_desc noise;
    static karst_rule_desc rules[2];
    static karst_brush_desc brushes[3];
    karst_terrain_desc desc = plain_desc();
    noise = karst_noise_desc_default();
    noise.height = 70;
    rules[0] = rules[1] = karst_rule_desc_default();
    rules[1].layer = 1;
    rules[1].slope.low = 18;
    brushes[0] = brush_at(KARST_BRUSH_PAINT, -60, 0, 60);
    brushes[0].clear_scatter = true;
    brushes[1] = brush_at(KARST_BRUSH_HOLE, 60, 0, 60);
    brushes[2] = ball_at(KARST_BRUSH_CARVE, 60, 35, -60, 10);
    brushes[2].half_height = 60;
    brushes[0].inner_radius = brushes[1].inner_radius = 20;
    desc.samples_x = desc.samples_z = 301;
    desc.width = desc.depth = 300;
    desc.heights = NULL;
    desc.noise = &noise;
    desc.rules = rules;
    desc.rule_count = COUNT(rules);
    desc.brushes = brushes;
    desc.brush_count = COUNT(brushes);
    return desc;
}

static karst_scatter_desc wood(void) {
    static const char *const MESHES[] = {"pine", "rock", "hut.glb", "grass"};
    static const double DENSITIES[] = {0.03, 0.02, 0, 0.1};
    static const uint32_t MEADOW = 0;
    static karst_instance_desc huts[3];
    for (uint32_t i = 0; i < ENTRY_COUNT; i++) {
        entries[i] = karst_scatter_entry_default();
        karst_scatter_entry_use_mesh(&entries[i], MESHES[i]);
        entries[i].seed = i + 7;
        entries[i].density = DENSITIES[i];
        entries[i].slope.high = 25;
        entries[i].footprint = i == HUTS ? 8 : 2 * karst_scatter_default_footprint(MESHES[i]);
    }
    entries[PINES].layers = &MEADOW;
    entries[PINES].layer_count = 1;
    entries[PINES].spacing = 3;
    for (size_t i = 0; i < COUNT(huts); i++) {
        huts[i] = karst_instance_desc_default();
        huts[i].position = (karst_vec3){i ? 10 : 150, 99, -20};
        huts[i].on_ground = i > 0;
    }
    entries[HUTS].placed = huts;
    entries[HUTS].placed_count = COUNT(huts);
    entries[HUTS].collider = KARST_COLLIDER_NONE;
    karst_scatter_desc desc = karst_scatter_desc_default();
    desc.entries = entries;
    desc.entry_count = ENTRY_COUNT;
    return desc;
}

typedef struct instance_census {
    karst_instance items[MOST];
    size_t count;
} instance_census;

static int compare_instances(const void *first, const void *second) {
    const karst_instance *a = first, *b = second;
    return a->entry != b->entry ? (int)a->entry - (int)b->entry : (a->id > b->id) - (a->id < b->id);
}

static void take_census(instance_census *all, const karst_terrain *terrain, karst_scatter_desc desc) {
    karst_scatter *scatter;
    must(karst_scatter_create(terrain, &desc, &scatter, &error));
    all->count = karst_scatter_query(scatter, KARST_ALL_ENTRIES, SOUTH_WEST, NORTH_EAST, all->items, MOST);
    require(all->count <= MOST, "%zu instances", all->count);
    qsort(all->items, all->count, sizeof *all->items, compare_instances);
    karst_scatter_destroy(scatter);
}

static const karst_instance *look_up(const instance_census *all, const karst_instance *sought) {
    return bsearch(sought, all->items, all->count, sizeof *sought, compare_instances);
}

static void assert_holds(const karst_terrain *terrain, const instance_census *expected) {
    static instance_census actual;
    take_census(&actual, terrain, wood());
    assert_int_equal(actual.count, expected->count);
    for (size_t i = 0; i < actual.count; i++) {
        assert_int_equal(compare_instances(&actual.items[i], &expected->items[i]), 0);
        assert_near(actual.items[i].position.x, expected->items[i].position.x, 1e-9);
        assert_near(actual.items[i].scale, expected->items[i].scale, 1e-6);
    }
}

static karst_world *open_hills(void) {
    const karst_terrain_desc ground = hills();
    karst_world_desc desc = karst_world_desc_default();
    desc.terrain = &ground;
    desc.thread_count = 0;
    karst_world *world = NULL;
    must(karst_world_open(&desc, &world, &error));
    return world;
}

static void take_in(karst_terrain *terrain, size_t (*encode)(const karst_terrain *, void *, size_t),
                    const karst_terrain *from) {
    size_t size;
    uint8_t *bytes = encoded(encode, from, &size);
    must(karst_terrain_decode_edits(terrain, bytes, size, &error));
    must(karst_terrain_commit(terrain, &error));
    free(bytes);
}

static void assert_world_holds(karst_world *world, const instance_census *expected) {
    must(karst_world_wait_for_area(world, (karst_vec2){-150, -150}, (karst_vec2){150, 150}, &error));
    assert_holds(karst_world_get_terrain(world), expected);
}

/** Queues one edit, and makes the same change to `model`. */
static void edit_at_random(uint64_t *seed, const karst_scatter *scatter, karst_terrain *terrain, karst_history *history,
                           instance_census *model, const instance_census *original) {
    const int kind = random_int(seed, 0, 3);
    if (kind == 0) {
        karst_instance_desc desc = karst_instance_desc_default();
        desc.position = (karst_vec3){50 * random_int(seed, -3, 3), 5, random_int(seed, 0, 1)};
        desc.scale = random_int(seed, 1, 2);
        karst_instance *made = &model->items[model->count++];
        *made = (karst_instance){desc.position, .scale = desc.scale, .entry = (uint32_t)random_int(seed, PINES, HUTS)};
        must(karst_scatter_place(scatter, terrain, history, made->entry, &desc, &made->id, &error));
    } else if (kind == 1) {
        // Of a few, so that the same ones are removed and restored again and again.
        const karst_instance *one = &original->items[random_int(seed, 0, 5)];
        must(karst_scatter_restore(scatter, terrain, history, one->entry, one->id, &error));
        model->items[model->count] = *one;
        model->count += !look_up(model, one);
    } else {
        size_t index = (size_t)random_int(seed, 0, kind == 2 ? 5 : (int32_t)model->count - 1);
        while (kind == 3 && model->items[index].entry > HUTS) {
            index--;
        }
        must(
            karst_scatter_remove(scatter, terrain, history, model->items[index].entry, model->items[index].id, &error));
        model->items[index] = model->items[--model->count];
    }
    qsort(model->items, model->count, sizeof *model->items, compare_instances);
}

TEST(edits_of_instances_are_sent_saved_undone_and_streamed) {
    static instance_census original, model;
    const karst_terrain_desc desc = hills();
    karst_terrain *terrain = terrain_from(&desc);
    const uint64_t first_hash = karst_terrain_hash(terrain);
    memory_store saved = {0};
    const karst_record_store store = store_of(&saved);
    must(karst_save_attach_store(terrain, &store, &error));
    karst_world *replica = open_hills();
    const karst_scatter_desc trees = wood();
    karst_scatter *scatter;
    karst_history *history;
    must(karst_scatter_create(terrain, &trees, &scatter, &error));
    must(karst_history_create(1 << 20, NULL, &history, &error));
    take_census(&original, terrain, trees);
    model = original;
    uint64_t seed = 1;
    for (int stroke = 0; stroke < 12; stroke++) {
        for (int i = 0; i < 8; i++) {
            edit_at_random(&seed, scatter, terrain, history, &model, &original);
        }
        take_in(karst_world_get_terrain(replica), karst_terrain_encode_edits, terrain);
        must(karst_terrain_commit(terrain, &error));
        karst_history_end_stroke(history);
        must(stroke % 4 == 3 ? karst_save_write(terrain, &error) : KARST_OK);
        must(karst_scatter_update(scatter, &error));
        assert_int_equal(karst_scatter_visit(scatter, KARST_ALL_ENTRIES, SOUTH_WEST, NORTH_EAST, NULL, NULL),
                         model.count);
    }
    const uint64_t hash = karst_terrain_hash(terrain);
    assert_int_not_equal(hash, first_hash);
    assert_holds(terrain, &model);
    assert_int_equal(karst_terrain_hash(karst_world_get_terrain(replica)), hash);
    assert_world_holds(replica, &model);

    karst_world *reopened = open_hills(), *joiner = open_hills();
    must(karst_save_attach_store(karst_world_get_terrain(reopened), &store, &error));
    assert_int_equal(karst_terrain_hash(karst_world_get_terrain(reopened)), hash);
    assert_int_equal(karst_save_pending_bytes(karst_world_get_terrain(reopened)), 0);
    assert_world_holds(reopened, &model);
    take_in(karst_world_get_terrain(joiner), karst_terrain_encode_state, terrain);
    assert_int_equal(karst_terrain_hash(karst_world_get_terrain(joiner)), hash);

    // As the map's own sculpt file, they are the base from which a game's records count.
    karst_terrain_desc authored = hills();
    authored.sculpt = encoded(karst_sculpt_encode, terrain, &authored.sculpt_size);
    karst_terrain *map = terrain_from(&authored), *other = terrain_from(&authored);
    assert_holds(map, &model);
    must(karst_sculpt_decode(map, authored.sculpt, authored.sculpt_size, &error));
    for (int i = 0; i < 12; i++) {
        must(karst_history_undo(history, terrain, &error));
        take_in(map, karst_terrain_encode_edits, terrain);
        must(karst_terrain_commit(terrain, &error));
    }
    assert_int_equal(karst_terrain_hash(terrain), first_hash);
    assert_holds(terrain, &original);
    take_in(other, karst_terrain_encode_state, map);
    assert_holds(other, &original);
    for (int i = 0; i < 12; i++) {
        must(karst_history_redo(history, terrain, &error));
        must(karst_terrain_commit(terrain, &error));
    }
    assert_int_equal(karst_terrain_hash(terrain), hash);

    // On another grid they keep their places and their ids.
    authored.samples_x = authored.samples_z = 151;
    karst_terrain *coarser = terrain_from(&authored);
    take_census(&original, coarser, wood());
    for (const karst_instance *each = model.items; each < model.items + model.count; each++) {
        assert_true(each->scale != floor(each->scale) || look_up(&original, each));
    }

    free((void *)authored.sculpt);
    karst_history_destroy(history);
    karst_scatter_destroy(scatter);
    karst_terrain *const terrains[] = {terrain, map, other, coarser};
    karst_world *const worlds[] = {replica, reopened, joiner};
    for (size_t i = 0; i < COUNT(terrains); i++) {
        karst_terrain_destroy(terrains[i]);
        karst_world_close(i < COUNT(worlds) ? worlds[i] : NULL);
    }
    memory_store_release(&saved);
}

TEST(an_id_that_no_instance_has_is_refused_and_a_far_tree_can_be_felled) {
    static instance_census all;
    const karst_terrain_desc desc = hills();
    karst_terrain *terrain = terrain_from(&desc);
    karst_world *world = open_hills();
    const karst_scatter_desc trees = wood();
    karst_scatter *scatter, *far;
    must(karst_scatter_create(terrain, &trees, &scatter, &error));
    must(karst_scatter_create(karst_world_get_terrain(world), &trees, &far, &error));
    take_census(&all, terrain, trees);
    karst_error error;
    const uint64_t odd[] = {1ULL << 62, 1ULL << 63, 999999, INT32_MAX, 0x8000000080000000};
    for (uint64_t i = 0; i < 100; i++) {
        const karst_instance sought = {.id = i < COUNT(odd) ? odd[i] : (i % 20) << 32 | i / 5};
        assert_int_equal(karst_scatter_find_instance(scatter, PINES, sought.id, NULL), look_up(&all, &sought) != NULL);
        assert_int_equal(karst_scatter_remove(scatter, terrain, NULL, PINES, sought.id, &error),
                         look_up(&all, &sought) ? KARST_OK : KARST_INVALID);
    }
    assert_int_equal(karst_scatter_remove(scatter, terrain, NULL, HUTS, 0, &error), KARST_INVALID);
    assert_string_equal(error.code, "KST-0805");
    assert_int_equal(karst_scatter_remove(far, terrain, NULL, PINES, all.items[0].id, &error), KARST_INVALID);
    karst_instance_desc outside = karst_instance_desc_default();
    outside.position.x = 150.1;
    assert_int_equal(karst_scatter_place(scatter, terrain, NULL, HUTS, &outside, NULL, &error), KARST_INVALID);
    while (all.count > 0 && all.items[all.count - 1].entry == GRASS) {
        all.count--;
    }
    for (size_t i = 0; i < all.count; i++) {
        assert_ok(karst_scatter_remove(far, karst_world_get_terrain(world), NULL, all.items[i].entry, all.items[i].id,
                                       &error),
                  &error);
    }
    assert_ok(karst_terrain_commit(karst_world_get_terrain(world), &error), &error);
    assert_ok(karst_world_wait_for_area(world, (karst_vec2){-150, -150}, (karst_vec2){150, 150}, &error), &error);
    take_census(&all, karst_world_get_terrain(world), trees);
    assert_int_equal(all.items[0].entry, GRASS);
    karst_scatter_destroy(scatter);
    karst_scatter_destroy(far);
    karst_terrain_destroy(terrain);
    karst_world_close(world);
}

/** Everything that could make room for a tree: levelling, painting, closing the hole, filling the cave, and no
 * clearing. */
static void play(karst_terrain *terrain) {
    karst_dab_desc level = dab_at(KARST_TOOL_FLATTEN, -60, -60, 50, 1);
    level.softness = 0.2;
    level.position.y = 30;
    must(karst_terrain_dab(terrain, &level, &error));
    const karst_dab_desc meadow = dab_at(KARST_TOOL_PAINT, 105, 0, 40, 1);
    must(karst_terrain_dab(terrain, &meadow, &error));
    karst_brush_desc road = brush_at(KARST_BRUSH_SET, 0, 35, 110);
    road.half_size = (karst_vec2){150, 8};
    must(karst_terrain_add_brush(terrain, &road, NULL, &error));
    karst_dab_desc dig = dab_at(KARST_TOOL_DIG, 0, 20, 12, 1);
    for (int height = 0; height < 70; height += 14) {
        dig.position.y = height;
        must(karst_terrain_dab(terrain, &dig, &error));
    }
    for (karst_brush_id id = 1; id <= 3; id++) {
        must(karst_terrain_remove_brush(terrain, id, &error));
    }
    must(karst_terrain_commit(terrain, &error));
}

TEST(playing_grows_grass_but_no_trees) {
    static instance_census before, after, regrown;
    const karst_terrain_desc desc = hills();
    karst_terrain *terrain = terrain_from(&desc);
    karst_scatter_desc alone = wood();
    for (int i = 0; i < ENTRY_COUNT; i++) {
        entries[i].footprint = 0;
    }
    take_census(&before, terrain, alone);
    play(terrain);
    take_census(&after, terrain, alone);
    alone.regrows = true;
    take_census(&regrown, terrain, alone);
    // What stands is what the ground suited then and suits now.
    size_t expected = 0, held_back = 0, new_grass = 0;
    for (const karst_instance *each = regrown.items; each < regrown.items + regrown.count; each++) {
        const bool stands = each->entry == GRASS || look_up(&before, each);
        assert_int_equal(look_up(&after, each) != NULL, stands);
        expected += stands;
        held_back += !stands;
        new_grass += each->entry == GRASS && !look_up(&before, each);
    }
    assert_true(after.count == expected && held_back > 100 && new_grass > 100);

    // With footprints, nothing takes the place of what play destroyed. A world agrees, whenever its tiles come.
    karst_terrain *fresh = terrain_from(&desc);
    take_census(&before, fresh, wood());
    take_census(&after, terrain, wood());
    for (const karst_instance *each = after.items; each < after.items + after.count; each++) {
        assert_true(each->entry == GRASS || look_up(&before, each));
    }
    for (int is_early = 0; is_early < 2; is_early++) {
        karst_world *world = open_hills();
        if (is_early) {
            assert_world_holds(world, &before);
        }
        play(karst_world_get_terrain(world));
        assert_world_holds(world, &after);
        karst_world_close(world);
    }
    karst_terrain_destroy(fresh);
    karst_terrain_destroy(terrain);
}

/** Nothing but grass may be new, and enough would have been without the rule. */
static void assert_no_new_trees(const karst_terrain *terrain, const instance_census *before, size_t least_held_back) {
    static instance_census after, regrown;
    karst_scatter_desc desc = wood();
    entries[PINES].footprint = entries[ROCKS].footprint = entries[HUTS].footprint = entries[GRASS].density = 0;
    take_census(&after, terrain, desc);
    desc.regrows = true;
    take_census(&regrown, terrain, desc);
    for (const karst_instance *each = regrown.items; each < regrown.items + regrown.count; each++) {
        assert_int_equal(look_up(&after, each) != NULL, look_up(before, each) != NULL);
    }
    assert_true(regrown.count >= after.count + least_held_back);
}

static void count_trees(instance_census *all, const karst_terrain *terrain) {
    const karst_scatter_desc desc = wood();
    entries[PINES].footprint = entries[ROCKS].footprint = entries[HUTS].footprint = entries[GRASS].density = 0;
    take_census(all, terrain, desc);
}

TEST(playing_grows_no_trees_on_coarse_ground) {
    static instance_census before;
    karst_terrain_desc ground = hills();
    ground.samples_x = 601;
    karst_world_desc desc = karst_world_desc_default();
    desc.terrain = &ground;
    desc.thread_count = 0;
    // The west has the level below the coarsest, which arrives before the edits or after them.
    const karst_focus focus = {{-500, 0, 0}, 220};
    for (int is_late = 0; is_late < 2; is_late++) {
        karst_world *world;
        must(karst_world_open(&desc, &world, &error));
        karst_terrain *terrain = karst_world_get_terrain(world);
        must(karst_world_set_focus(world, &focus, 1, &error));
        if (!is_late) {
            must(karst_world_wait(world, &error));
            count_trees(&before, terrain);
        }
        play(terrain);
        must(karst_world_wait(world, &error));
        assert_int_equal(karst_world_levels_over(world, (karst_region){0, 0, 500, 250}).heights, 1);
        assert_int_equal(karst_world_levels_over(world, (karst_region){520, 0, 80, 300}).heights, 2);
        assert_no_new_trees(terrain, &before, 100);
        karst_world_close(world);
    }
}

TEST(digging_a_volume_away_uncovers_no_trees) {
    static instance_census before;
    karst_volume_desc block = karst_volume_desc_default();
    block.size = (karst_vec3){40, 16, 40};
    block.resolution = 20;
    block.fill_height = 20;
    block.tags = (const char *[]){"block"};
    block.tag_count = 1;
    karst_terrain_desc ground = plain_desc();
    ground.samples_x = ground.samples_z = 61;
    ground.width = ground.depth = 300;
    ground.volumes = &block;
    ground.volume_count = 1;
    karst_world_desc desc = karst_world_desc_default();
    desc.terrain = &ground;
    desc.thread_count = 0;
    karst_world *world;
    must(karst_world_open(&desc, &world, &error));
    karst_terrain *const terrains[] = {terrain_from(&ground), karst_world_get_terrain(world)};
    count_trees(&before, terrains[0]);
    for (size_t i = 0; i < COUNT(terrains); i++) {
        for (int x = -10; x <= 10; x += 20) {
            karst_brush_desc quarry = ball_at(KARST_BRUSH_CARVE, x, 0, 0, 13);
            quarry.tags = block.tags;
            quarry.tag_count = 1;
            apply_brush(terrains[i], quarry);
        }
    }
    must(karst_world_wait_for_area(world, (karst_vec2){-20, -20}, (karst_vec2){20, 20}, &error));
    assert_no_new_trees(terrains[0], &before, 5);
    assert_no_new_trees(terrains[1], &before, 5);
    karst_terrain_destroy(terrains[0]);
    karst_world_close(world);
}

TEST(an_instance_is_left_out_exactly_where_its_footprint_overlaps_one_that_comes_first) {
    static instance_census crowded, spaced;
    const karst_terrain_desc desc = hills();
    karst_terrain *terrain = terrain_from(&desc);
    const karst_scatter_desc trees = wood();
    double footprints[ENTRY_COUNT];
    entries[GRASS].density = 0.02;
    entries[PINES].density = 0.01;
    for (int round = 0; round < 2; round++) {
        entries[ROCKS].density = round ? 0.0005 : 0.02;
        take_census(&spaced, terrain, trees);
        for (int i = 0; i < ENTRY_COUNT; i++) {
            footprints[i] = entries[i].footprint;
            entries[i].footprint = 0;
        }
        take_census(&crowded, terrain, trees);
        for (const karst_instance *own = crowded.items; own < crowded.items + crowded.count; own++) {
            bool overlaps = false;
            for (const karst_instance *other = crowded.items;
                 other < crowded.items + crowded.count && other->entry < GRASS; other++) {
                const double x = own->position.x - other->position.x, z = own->position.z - other->position.z;
                const double apart = footprints[own->entry] * own->scale + footprints[other->entry] * other->scale;
                overlaps |= own->entry != HUTS && (other->entry == HUTS || other->entry < own->entry) &&
                            x * x + z * z < apart * apart;
            }
            assert_int_equal(look_up(&spaced, own) == NULL, overlaps);
        }
        assert_true(spaced.count + 5 < crowded.count);
        for (int i = 0; i < ENTRY_COUNT; i++) {
            entries[i].footprint = footprints[i];
        }
    }
    karst_terrain_destroy(terrain);
}

TEST(a_brush_clears_only_the_entries_that_it_names_on_every_machine) {
    static instance_census before, after;
    const karst_terrain_desc desc = hills();
    karst_terrain *terrain = terrain_from(&desc), *replica = terrain_from(&desc);
    take_census(&before, terrain, wood());
    karst_brush_desc lawn = brush_at(KARST_BRUSH_PAINT, 0, 0, 0);
    lawn.inner_radius = 400;
    lawn.clear_scatter = true;
    lawn.cleared_entries = (const char *[]){"rock", "hut.glb", "pine"};
    lawn.cleared_entry_count = 3;
    must(karst_terrain_add_brush(terrain, &lawn, NULL, &error));
    take_in(replica, karst_terrain_encode_edits, terrain);
    take_census(&after, replica, wood());
    for (const karst_instance *each = before.items; each < before.items + before.count; each++) {
        assert_int_equal(look_up(&after, each) != NULL, each->entry >= HUTS);
    }
    karst_terrain_destroy(terrain);
    karst_terrain_destroy(replica);
}

static karst_status fell_and_plant(const karst_host *host, void *user) {
    (void)user;
    karst_terrain_desc desc = plain_desc();
    karst_scatter_desc trees = wood();
    entries[HUTS].placed_count = 0;
    entries[PINES].density = entries[ROCKS].density = 0.002;
    desc.host = trees.host = host;
    karst_terrain *terrain = NULL;
    karst_objects *objects = NULL;
    karst_history *history = NULL;
    karst_instance pine = {0};
    const karst_dab_desc dab = dab_at(KARST_TOOL_PAINT, 0, 0, 2, 1);
    karst_status status = karst_terrain_create(&desc, &terrain, NULL);
    status = status ? status : karst_history_create(1 << 20, host, &history, NULL);
    status = status ? status : karst_objects_create(terrain, &trees, &objects, NULL);
    if (status == KARST_OK) {
        const karst_scatter *scatter = karst_objects_get_scatter(objects);
        karst_scatter_query(scatter, PINES, SOUTH_WEST, NORTH_EAST, &pine, 1);
        status = karst_scatter_remove(scatter, terrain, history, PINES, pine.id, NULL);
        status = status ? status : karst_scatter_place(scatter, terrain, history, ROCKS, NULL, NULL, NULL);
        status = status ? status : karst_terrain_dab(terrain, &dab, NULL);
        status = status ? status : karst_terrain_commit(terrain, NULL);
        status = status ? status : karst_objects_update(objects, NULL);
        status = status ? status : karst_history_undo(history, terrain, NULL);
    }
    karst_objects_destroy(objects);
    karst_history_destroy(history);
    karst_terrain_destroy(terrain);
    return status;
}

TEST(running_out_of_memory_leaks_nothing) {
    refuse_each_allocation(fell_and_plant, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_of_instances_are_sent_saved_undone_and_streamed),
        cmocka_unit_test(an_id_that_no_instance_has_is_refused_and_a_far_tree_can_be_felled),
        cmocka_unit_test(playing_grows_grass_but_no_trees),
        cmocka_unit_test(playing_grows_no_trees_on_coarse_ground),
        cmocka_unit_test(digging_a_volume_away_uncovers_no_trees),
        cmocka_unit_test(an_instance_is_left_out_exactly_where_its_footprint_overlaps_one_that_comes_first),
        cmocka_unit_test(a_brush_clears_only_the_entries_that_it_names_on_every_machine),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
