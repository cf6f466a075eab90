/** The draw list's heap and sparse grid, against plain arrays. */
#include "core/base/host.h"
#include "core/base/region.h"
#include "core/draw/heap.h"
#include "core/draw/sparse_grid.h"
#include "support/testing.h"

enum { HEAP_WORDS = 100 * KARST_POOL_WIDTH, GRID_SIDE = 24 };

static size_t longest_free_run(const bool *taken) {
    size_t longest = 0;
    for (size_t word = 0, run = 0; word < HEAP_WORDS; word++) {
        run = taken[word] ? 0 : run + 1;
        longest = run > longest ? run : longest;
    }
    return longest;
}

static karst_status note_size(void *words, karst_draw_pool pool, uint32_t rows, karst_error *error) {
    (void)pool, (void)error;
    *(uint32_t *)words = rows * KARST_POOL_WIDTH;
    return KARST_OK;
}

TEST(a_heap_gives_out_each_word_once_and_refuses_only_when_full) {
    static bool taken[HEAP_WORDS];
    karst_heap_range ranges[64] = {{0}};
    uint32_t pool_words = 0;
    karst_pools pools = {.resize = note_size, .user = &pool_words};
    assert_int_equal(karst_host_read(&pools.host, NULL, NULL), KARST_OK);
    karst_heap heap = {.pools = &pools, .limit = HEAP_WORDS};
    uint64_t seed = 1;
    int refusals = 0;
    for (int step = 0; step < 2000; step++) {
        karst_heap_range *range = &ranges[random_int(&seed, 0, 63)];
        memset(taken + range->first, false, range->count);
        karst_heap_free(&heap, range);
        const size_t words = (size_t)random_int(&seed, 1, 7000);
        if (!karst_heap_allocate(&heap, words, range)) {
            assert_true(longest_free_run(taken) < words);
            refusals++;
            continue;
        }
        assert_int_equal(range->count, words);
        assert_true(range->first + words <= pool_words && pool_words <= HEAP_WORDS);
        assert_null(memchr(taken + range->first, true, words));
        memset(taken + range->first, true, words);
    }
    assert_in_range(refusals, 10, 1000);
    for (size_t i = 0; i < COUNT(ranges); i++) {
        karst_heap_free(&heap, &ranges[i]);
    }
    assert_true(karst_heap_allocate(&heap, HEAP_WORDS, &ranges[0]));
    karst_heap_clear(&heap);
}

TEST(a_sparse_grid_visits_the_items_of_a_region_in_order) {
    void *items[GRID_SIDE][GRID_SIDE] = {{0}};
    karst_host host;
    assert_int_equal(karst_host_read(&host, NULL, NULL), KARST_OK);
    karst_sparse_grid grid = {0};
    uint64_t seed = 2;
    for (int step = 0; step < 1000; step++) {
        const int x = random_int(&seed, 0, GRID_SIDE - 1), z = random_int(&seed, 0, GRID_SIDE - 1);
        assert_ptr_equal(karst_sparse_grid_find(&grid, x, z), items[z][x]);
        if (items[z][x]) {
            karst_sparse_grid_remove(&grid, &host, x, z);
        }
        items[z][x] = items[z][x] ? NULL : karst_sparse_grid_add(&grid, &host, x, z, 1);
        const karst_region region = {random_int(&seed, -4, GRID_SIDE), random_int(&seed, -4, GRID_SIDE),
                                     random_int(&seed, 0, 12), random_int(&seed, 0, 12)};
        karst_grid_iterator iterator = {.region = region};
        for (int i = 0; i < GRID_SIDE * GRID_SIDE; i++) {
            const karst_region place = {i % GRID_SIDE, i / GRID_SIDE, 1, 1};
            if (items[place.z][place.x] && !region_is_empty(region_intersect(region, place))) {
                assert_ptr_equal(karst_sparse_grid_next(&grid, &iterator), items[place.z][place.x]);
            }
        }
        assert_null(karst_sparse_grid_next(&grid, &iterator));
    }
    karst_sparse_grid_clear(&grid, &host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heap_gives_out_each_word_once_and_refuses_only_when_full),
        cmocka_unit_test(a_sparse_grid_visits_the_items_of_a_region_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
