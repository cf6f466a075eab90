/** Pages of layer weights, against the terrain's own reading of each texel. */
#include "core/draw/pages.h"
#include "core/support/ground.h"
#include "core/support/shaping.h"
#include "karst/karst.h"

static uint32_t words[PAGE_STRIDE * PAGE_STRIDE][2];
static uint64_t scratch[PAGE_SCRATCH_BYTES / 8 + 1];

/** A coarse texel of a terrain that is held whole is the mean of four. */
static void assert_page_holds(const karst_terrain *terrain, int32_t x, int32_t z, int32_t step) {
    karst_fill_blend_page(terrain, x, z, step, PAGE_STRIDE, words[0], scratch);
    const int32_t taps = step > 1 && !karst_terrain_get_world(terrain) ? 2 : 1;
    for (int32_t i = 0; i < PAGE_STRIDE * PAGE_STRIDE; i++) {
        const karst_region texel = {x + i % PAGE_STRIDE * step + step / 4, z + i / PAGE_STRIDE * step + step / 4, step,
                                    step};
        uint8_t layers[16], weights[16];
        karst_read_blend(terrain, texel, step / taps, layers, weights);
        const uint8_t *held = (const uint8_t *)words[i];
        for (int slot = 0; slot < 4; slot++) {
            double mean = 0;
            for (int k = 0; k < 4 * taps * taps; k++) {
                mean += layers[k] == held[slot] ? (double)weights[k] / (taps * taps) : 0;
            }
            assert_near(held[4 + slot], held[4 + slot] > 0 ? mean : 0, taps - 1);
        }
        assert_int_equal(held[4] + held[5] + held[6] + held[7], 255);
    }
}

TEST(a_page_holds_the_blends_of_its_texels_at_edges_and_across_tiles_of_any_level) {
    uint64_t seed = 1;
    ground land = ground_make(&seed, GROUND_HILLS, 600, 300);
    karst_rule_desc rules[2] = {karst_rule_desc_default(), karst_rule_desc_default()};
    for (uint32_t layer_count = 3; layer_count < 16; layer_count += 4) {
        for (uint32_t i = 0; i < 2; i++) {
            rules[i].layer = layer_count - 1 - i;
            rules[i].aspect = (karst_band){90.0 * i, 90.0 * i + 130, 30};
        }
        karst_terrain_desc desc = ground_desc(&land);
        desc.layer_count = layer_count;
        desc.rules = rules;
        desc.rule_count = 2;
        karst_terrain *whole;
        must(karst_terrain_create(&desc, &whole, &error));
        karst_world_desc streamed = karst_world_desc_default();
        streamed.terrain = &desc;
        karst_world *world;
        must(karst_world_open(&streamed, &world, &error));
        must(karst_world_set_focus(world, &(karst_focus){{-250, -1e6, -100}, 20}, 1, &error));
        must(karst_world_wait(world, &error));
        const int32_t pages[][3] = {{-1, -1, 1}, {255, 127, 1}, {511, 255, 1}, {254, -2, 2}, {-4, -4, 4}};
        for (size_t i = 0; i < COUNT(pages); i++) {
            assert_page_holds(whole, pages[i][0], pages[i][1], pages[i][2]);
            assert_page_holds(karst_world_get_terrain(world), pages[i][0], pages[i][1], pages[i][2]);
        }
        karst_world_close(world);
        karst_terrain_destroy(whole);
    }
    ground_release(&land);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_page_holds_the_blends_of_its_texels_at_edges_and_across_tiles_of_any_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
