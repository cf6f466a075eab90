#include "render/support/endless.h"

#include "core/base/host.h"
#include "core/tile/format/squares.h"
#include "core/tile/index.h"
#include "support/testing.h"

enum { PERIOD = 64, HILL_METRES = 6 };

/** Of a tile, by its kind and whether it is coarse. */
static uint32_t sizes[TILE_KIND_COUNT][2];

static void shape_hills(karst_world_tile *tile) {
    const int32_t level = tile->page.level;
    float wave[TILE_STORED];
    for (int32_t i = 0; i < TILE_STORED; i++) {
        wave[i] = (float)sin(((i - 1 + PERIOD) << level) % PERIOD * 2 * M_PI / PERIOD);
    }
    for (int32_t i = 0; i < TILE_STORED * TILE_STORED; i++) {
        tile->page.tile->samples[i / TILE_STORED * TILE_PITCH + i % TILE_STORED] =
            HILL_METRES * wave[i / TILE_STORED] * wave[i % TILE_STORED];
    }
    karst_range ranges[TILE_SQUARES];
    for (int32_t square = 0; square < TILE_SQUARES; square++) {
        ranges[square] = (karst_range){-HILL_METRES, HILL_METRES};
        tile->errors[square] = (float)fmin(0.03 * (1 << 2 * level), 2 * HILL_METRES);
    }
    const karst_terrain_info widest = {.samples_x = KARST_MAX_WORLD_SAMPLES, .samples_z = KARST_MAX_WORLD_SAMPLES};
    karst_squares_write(&widest, &tile->page, ranges);
}

static uint8_t *make_tile(const karst_host *host, karst_tile_place place, karst_tile_link *link) {
    static uint8_t texels[TILE_TEXELS][4];
    karst_world_tile tile = tile_at_place(place, 1);
    for (int32_t quarter = 0; quarter < 4; quarter++) {
        tile.children[quarter] = (karst_tile_link){1, sizes[place.kind][place.level > 1], 0};
    }
    if (place.kind == TILE_OF_HEIGHTS) {
        tile.page.tile = karst_tile_allocate(host);
        shape_hills(&tile);
    }
    for (int32_t i = 0; i < TILE_TEXELS; i++) {
        texels[i][0] = place.level > 0 ? 128 : (i + i / TILE_CELLS) % 2 * 255;
        texels[i][1] = 255 - texels[i][0];
    }
    tile.page.texels = texels[0];
    uint8_t *bytes = karst_tile_encode(&tile, &(karst_weights){.layer_count = 2, .texel_bytes = 4}, host);
    *link = tile.link;
    tile.page.texels = NULL;
    karst_tile_empty(&tile, host);
    return bytes;
}

static karst_status read_tile(void *user, const karst_host *host, const char *path, void *bytes, size_t size,
                              karst_error *error) {
    (void)user, (void)error;
    karst_tile_place place = {.kind = path[0] == 'h' ? TILE_OF_HEIGHTS : TILE_OF_WEIGHTS};
    char *rest = strchr(path, '/');
    place.level = (int32_t)strtol(rest + 1, &rest, 10);
    place.z = (int32_t)strtol(rest + 1, &rest, 10);
    place.x = (int32_t)strtol(rest + 1, NULL, 10);
    karst_tile_link link;
    uint8_t *made = make_tile(host, place, &link);
    assert_int_equal(link.size, size);
    memcpy(bytes, made, size);
    karst_release(host, made);
    return KARST_OK;
}

karst_world *open_endless_world(int32_t top_level) {
    static uint8_t encoded[3 * TILE_PLAIN_BYTES];
    karst_error error;
    karst_host host;
    assert_ok(karst_host_read(&host, NULL, &error), &error);
    const int32_t cells = TILE_CELLS << top_level;
    karst_world_index index = {
        .terrain = karst_terrain_desc_default(), .texels_x = cells, .texels_z = cells, .document = "{}"};
    index.terrain.samples_x = index.terrain.samples_z = (uint32_t)cells + 1;
    index.terrain.width = index.terrain.depth = cells;
    index.terrain.layer_names = (const char *const[]){"moss", "clay"};
    index.terrain.layer_count = 2;
    for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        for (int32_t level = 0; level < 2; level++) {
            karst_release(&host, make_tile(&host, (karst_tile_place){kind, level, 0, 0}, &index.roots[kind]));
            sizes[kind][level] = index.roots[kind].size;
        }
        index.root_bytes[kind] = make_tile(&host, (karst_tile_place){kind, top_level, 0, 0}, &index.roots[kind]);
    }
    karst_world_desc desc = karst_world_desc_default();
    desc.index = encoded;
    desc.index_size = karst_index_encode(&index, encoded, sizeof encoded);
    desc.read = read_tile;
    desc.thread_count = 0;
    karst_release(&host, index.root_bytes[TILE_OF_HEIGHTS]);
    karst_release(&host, index.root_bytes[TILE_OF_WEIGHTS]);
    karst_world *world;
    assert_ok(karst_world_open(&desc, &world, &error), &error);
    return world;
}
