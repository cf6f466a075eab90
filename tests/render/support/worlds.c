#include "render/support/worlds.h"

#include "files/world/gzip.h"
#include "karst/bake.h"
#include "support/scratch.h"

#include "core/base/host.h"

karst_world *bake_world(const char *keys, size_t budget) {
    write_text(WORLD_DOCUMENT, text_of("{\"format\": \"karst.terrain\", %s}", keys));
    karst_error error;
    karst_bake_desc bake = karst_bake_desc_default();
    bake.document = WORLD_DOCUMENT;
    bake.folder = "world";
    assert_ok(karst_bake(&bake, NULL, &error), &error);
    karst_host host;
    karst_bytes index;
    assert_ok(karst_host_read(&host, NULL, &error), &error);
    assert_ok(karst_gunzip_file("world/" KARST_WORLD_INDEX, 1 << 24, "", &host, &index, &error), &error);
    karst_world_desc desc = karst_world_desc_default();
    desc.index = index.data;
    desc.index_size = index.size;
    desc.budget = budget > 0 ? budget : desc.budget;
    karst_world *world;
    assert_ok(karst_world_open(&desc, &world, &error), &error);
    karst_bytes_release(&index, &host);
    return world;
}

int deliver_tiles(karst_world *world, int most) {
    karst_error error;
    karst_host host;
    assert_ok(karst_host_read(&host, NULL, &error), &error);
    karst_tile_request request;
    int count = 0;
    for (; count < most && karst_world_next_request(world, &request); count++) {
        karst_bytes tile;
        assert_ok(karst_gunzip_file(text_of("world/%s", request.name), request.size, "", &host, &tile, &error), &error);
        karst_world_give_tile(world, request.ticket, tile.data, tile.size);
        karst_bytes_release(&tile, &host);
    }
    assert_ok(karst_world_update(world, &error), &error);
    return count;
}

void focus_on(karst_world *world, karst_focus focus) {
    karst_error error;
    assert_ok(karst_world_set_focus(world, &focus, 1, &error), &error);
    assert_ok(karst_world_update(world, &error), &error);
}
