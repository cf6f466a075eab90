/**
 * A baked world's index and tiles. They are too large to be inputs, so an input is a list of changes to those of a
 * small world, whose checksums are then put right. Each change is a byte for the file, two for the place, one for a
 * length up to 8, and that many bytes. What opens must answer soundly, before its tiles have come and after, and
 * once it is edited.
 */
#include "core/base/host.h"
#include "core/tile/index.h"
#include "files/world/gzip.h"
#include "karst/bake.h"
#include "support/scratch.h"
#include "support/small_map.h"

#include <glob.h>

enum { FILE_COUNT = 3, CHANGE_HEADER_BYTES = 4, MOST_PLACES = 1 << 16, LONG_RUN = 64 };

static const char DOCUMENT[] =
    "{\"format\": \"karst.terrain\", \"size\": {\"width\": 259, \"depth\": 4}, \"resolution\": [260, 5],"
    " \"layers\": [{\"name\": \"a\"}, {\"name\": \"b\"}], \"volumes\": [{\"size\": 4, \"resolution\": 4}],"
    " \"brushes\": [{\"mode\": \"set\", \"halfSize\": [200, 9]},"
    "  {\"mode\": \"paint\", \"paint\": {\"layer\": \"b\"}, \"clearScatter\": true},"
    "  {\"mode\": \"carve\", \"position\": [8, 0, 0], \"innerRadius\": 1.2},"
    "  {\"mode\": \"set\", \"position\": [3, -3, 0], \"innerRadius\": 1, \"outerRadius\": 0.5},"
    "  {\"mode\": \"lower\", \"path\": [[12, -1, 0], [30, -2, 0]], \"innerRadius\": 1, \"outerRadius\": 0.5,"
    "   \"water\": {\"depth\": 0.5}}],"
    " \"water\": {\"lakes\": [{\"at\": [3, 0], \"level\": -0.5}]},"
    " \"splatRules\": [{\"layer\": \"b\", \"slope\": [30, 90]}]}";

typedef struct world_file {
    char name[TILE_NAME_SIZE];
    karst_bytes clean;
    uint8_t *changed; /**< NULL while it is clean. */
    /** Where changes go: everywhere but in the long runs of zeros that level ground is stored as. */
    uint32_t places[MOST_PLACES], place_count;
} world_file;

/** The index, and the first tile of each kind. The others are missing. */
static world_file files[FILE_COUNT];
static karst_bytes roots[TILE_KIND_COUNT];

static void take_file(world_file *file, const char *pattern) {
    glob_t found;
    promise(glob(pattern, 0, NULL, &found) == 0);
    snprintf(file->name, sizeof file->name, "%s", found.gl_pathv[0]);
    globfree(&found);
    karst_host host;
    promise(karst_host_read(&host, NULL, NULL) == KARST_OK &&
            karst_gunzip_file(file->name, KARST_MAX_INDEX_BYTES, "", &host, &file->clean, NULL) == KARST_OK);
    for (uint32_t at = 0, zeros = 0; at < file->clean.size && file->place_count < MOST_PLACES; at++) {
        zeros = file->clean.data[at] ? 0 : zeros + 1;
        if (zeros < LONG_RUN) {
            file->places[file->place_count++] = at;
        }
    }
}

static void bake(void) {
    promise(enter_scratch(NULL) == 0);
    write_text("a.terrain.json", DOCUMENT);
    karst_terrain *terrain;
    promise(karst_terrain_load("a.terrain.json", NULL, &terrain, NULL) == KARST_OK &&
            dab_small_map(terrain, NULL) == KARST_OK && karst_terrain_commit(terrain, NULL) == KARST_OK &&
            karst_sculpt_save(terrain, "a.terrain.sculpt", NULL, NULL) == KARST_OK);
    karst_terrain_destroy(terrain);
    karst_bake_desc desc = karst_bake_desc_default();
    desc.document = "a.terrain.json";
    desc.folder = ".";
    karst_error error;
    promise(had_room(karst_bake(&desc, NULL, &error), &error));
    take_file(&files[0], KARST_WORLD_INDEX);
    take_file(&files[1], "heights/0/0/0-*");
    take_file(&files[2], "weights/0/0/0-*");
    promise(leave_scratch(NULL) == 0);

    karst_world_index index;
    karst_arena arena = {.host = frugal_host()};
    promise(karst_index_decode(&index, files[0].clean.data, files[0].clean.size, &arena, NULL) == KARST_OK);
    for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        roots[kind] = (karst_bytes){(uint8_t *)index.root_bytes[kind], index.roots[kind].size};
    }
    karst_arena_release(&arena);
}

static void make_changes(const uint8_t *data, size_t size) {
    for (size_t at = 0; at + CHANGE_HEADER_BYTES < size;) {
        world_file *file = &files[data[at] % FILE_COUNT];
        const size_t place = file->places[(data[at + 1] | (uint32_t)data[at + 2] << 8) % file->place_count];
        const size_t length = 1 + data[at + 3] % 8U;
        file->changed = file->changed ? file->changed : exact_copy(file->clean.data, file->clean.size, 0);
        at += CHANGE_HEADER_BYTES;
        for (size_t i = 0; i < length && at + i < size && place + i < file->clean.size; i++) {
            file->changed[place + i] = data[at + i];
        }
        at += length;
    }
    for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT && files[0].changed; kind++) {
        put_checksum_right(files[0].changed + (roots[kind].data - files[0].clean.data), roots[kind].size);
    }
    for (world_file *file = files; file < files + FILE_COUNT; file++) {
        if (file->changed) {
            put_checksum_right(file->changed, file->clean.size);
        }
    }
}

static karst_status read_tile(void *user, const karst_host *host, const char *path, void *bytes, size_t size,
                              karst_error *error) {
    (void)user, (void)host, (void)error;
    for (const world_file *file = files; file < files + FILE_COUNT; file++) {
        if (strcmp(path, file->name) == 0 && size == file->clean.size) {
            memcpy(bytes, file->changed ? file->changed : file->clean.data, size);
            return KARST_OK;
        }
    }
    return KARST_IO_FAILED;
}

static void explore(karst_world *world) {
    const karst_terrain *terrain = karst_world_get_terrain(world);
    promise_sound_ground(terrain);
    karst_error error;
    succeeded(karst_world_wait_for_area(world, (karst_vec2){4, -1}, (karst_vec2){12, 1}, &error), &error);
    promise_sound_ground(terrain);
    for (int x = 6; x <= 10; x++) {
        karst_hit hit;
        float weights[KARST_MAX_LAYERS];
        if (karst_raycast(terrain, &(karst_ray){{x, 3, 0.2}, {0.1, -1, 0}, INFINITY}, &hit)) {
            karst_surface_weights_at(terrain, hit.point, weights);
        }
        karst_solid_at(terrain, (karst_vec3){x, -1, 0});
        promise(karst_layer_at(terrain, x, 0.2) < karst_terrain_get_info(terrain)->layer_count);
    }
    karst_collider_desc around_cave = karst_collider_desc_default();
    around_cave.samples = (karst_region){132, 0, 12, 5};
    karst_mesh *mesh;
    if (succeeded(karst_collider_mesh(terrain, &around_cave, &mesh, &error), &error)) {
        for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
            promise(mesh->indices[i] < mesh->vertex_count);
        }
        karst_mesh_destroy(mesh);
    }
}

/** An edit runs the rules, brushes and water that the index holds. */
static void edit(karst_terrain *terrain) {
    karst_error error;
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    if (fmin(info->spacing_x, info->spacing_z) > 0.2 && succeeded(dab_small_map(terrain, &error), &error) &&
        succeeded(karst_terrain_commit(terrain, &error), &error)) {
        promise_sound_ground(terrain);
    }
    promise_sound_water(terrain);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!files[0].clean.data) {
        bake();
    }
    make_changes(data, size);
    karst_world_desc desc = karst_world_desc_default();
    desc.thread_count = 0;
    desc.host = frugal_host();
    desc.read = read_tile;
    desc.index = files[0].changed ? files[0].changed : files[0].clean.data;
    desc.index_size = files[0].clean.size;
    karst_world *world;
    karst_error error;
    if (succeeded(karst_world_open(&desc, &world, &error), &error)) {
        explore(world);
        promise(size > CHANGE_HEADER_BYTES || karst_height_at(karst_world_get_terrain(world), 8, 0) < -0.5);
        edit(karst_world_get_terrain(world));
        karst_world_close(world);
    }
    for (world_file *file = files; file < files + FILE_COUNT; file++) {
        free(file->changed);
        file->changed = NULL;
    }
    promise_no_leak();
    return 0;
}
