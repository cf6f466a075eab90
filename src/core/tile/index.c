/**
 * The index of a baked world, `world.karst`, is the only file of its folder that is ever replaced. Beside it lie:
 *
 *     heights/LEVEL/Z/X-ID.tile   Heights, holes and caves (tile.c)
 *     weights/LEVEL/Z/X-ID.tile   Layer weights; absent when the document has neither rules nor paint
 *     files/ID.karst.EXT          Textures, shaders, meshes and density maps, byte for byte
 *
 * ID is 16 hexadecimal digits: a hash of all that went into the tile, and of Karst's version. Readers treat it as
 * opaque. The index and the tiles are gzip files, which a browser's DecompressionStream undoes. They are not named
 * .gz, so that no server sends them with a Content-Encoding of its own. Unpacked, the index has the magic KARSTWLD:
 *
 *     4 u32             Samples along X and Z; weight texels along X and Z
 *     3 f64             Width, depth, and the most that a height is off (0 when lossless), in metres
 *     2 u8              The surface (0 triangles, 1 bilinear); 1 for ignifx's edges
 *     u32, u8, 2 f64    Chunk size, levels of detail, their distance, skirt depth
 *     u8                The fallback layer
 *     2 texts           The layers' names; the terrain's tags
 *     text              The document as JSON, less what is baked. Its addresses point into files/
 *     u16, volumes      Each is 11 f64 (position, size, rotation, tilt, fill height, smoothing), u32 resolution, u8
 *                       crumb size, u8 layer, and texts of tags
 *     u32, brushes      Those that paint, clear scatter or work in space, by id (brush/brush_bytes.c). Version 1 has
 *                       those that clear scatter or shape a volume, in the order in which they apply
 *                       From version 2, the fields below
 *     2 (link, bytes)   The top tile of heights and that of weights, unpacked (tile.c)
 *
 * Version 2 adds what an edit needs to build a tile again:
 *
 *     u64               The terrain's hash
 *     u32               How many brushes the document has
 *     u32 a brush       The id of each brush above, in ascending order
 *     u16, rules        Each is a u8 layer; low, high and feather as f64 for height, slope, aspect, curvature, flow,
 *                       sediment, water depth and water distance; 2 f64 for the noise and its scale; and a u8 that
 *                       is 1 if its mask follows, as an image (brush/brush_bytes.c)
 *     u32, bytes        A sculpt file with only the paint and the digs (commit/sculpt_file.c)
 *     f64               The sea's level, or minus infinity
 *     u32, bytes        The lakes and rivers (water/bytes.c); no bytes if there are none
 */
#include "core/tile/index.h"

#include "core/base/error.h"
#include "core/brush/brush.h"
#include "core/layers/rules.h"
#include "core/tile/check.h"

static const karst_envelope INDEX_FILE = {"KARSTWLD", 2, KARST_CODE_WORLD_INDEX, "world index"};

static void put_texts(karst_writer *writer, const char *const *texts, uint32_t count) {
    karst_put(writer, count, 1);
    for (uint32_t i = 0; i < count; i++) {
        karst_put_text(writer, texts[i]);
    }
}

/** NULL when memory runs out. */
static const char *const *take_texts(karst_reader *reader, karst_arena *arena, uint32_t *count) {
    *count = (uint32_t)karst_take(reader, 1);
    const char **texts = (const char **)karst_arena_allocate(arena, *count, sizeof(char *));
    for (uint32_t i = 0; texts && i < *count; i++) {
        texts[i] = karst_take_text(reader);
    }
    return texts;
}

enum { VOLUME_NUMBERS = 11 };

static double *volume_number(karst_volume_desc *volume, int index) {
    double *const numbers[VOLUME_NUMBERS] = {&volume->position.x,  &volume->position.y, &volume->position.z,
                                             &volume->size.x,      &volume->size.y,     &volume->size.z,
                                             &volume->rotation,    &volume->tilt.x,     &volume->tilt.z,
                                             &volume->fill_height, &volume->smoothing};
    return numbers[index];
}

static void put_volume(karst_writer *writer, karst_volume_desc volume) {
    for (int i = 0; i < VOLUME_NUMBERS; i++) {
        karst_put_double(writer, *volume_number(&volume, i));
    }
    karst_put(writer, volume.resolution, 4);
    karst_put(writer, volume.crumb_size, 1);
    karst_put(writer, volume.layer, 1);
    put_texts(writer, volume.tags, volume.tag_count);
}

static bool take_volume(karst_reader *reader, karst_arena *arena, karst_volume_desc *volume) {
    *volume = karst_volume_desc_default();
    for (int i = 0; i < VOLUME_NUMBERS; i++) {
        *volume_number(volume, i) = karst_take_double(reader);
    }
    volume->resolution = (uint32_t)karst_take(reader, 4);
    volume->crumb_size = (uint32_t)karst_take(reader, 1);
    volume->layer = (uint32_t)karst_take(reader, 1);
    volume->tags = take_texts(reader, arena, &volume->tag_count);
    return volume->tags != NULL;
}

enum { RULE_NUMBERS = 3 * MEASURE_COUNT + 2 };

static double *rule_number(karst_rule_desc *rule, int index) {
    karst_band *const bands[MEASURE_COUNT] = {&rule->height,      &rule->slope,         &rule->aspect,
                                              &rule->curvature,   &rule->flow,          &rule->sediment,
                                              &rule->water_depth, &rule->water_distance};
    if (index >= 3 * MEASURE_COUNT) {
        return index == 3 * MEASURE_COUNT ? &rule->noise : &rule->noise_scale;
    }
    karst_band *band = bands[index / 3];
    return index % 3 == 0 ? &band->low : index % 3 == 1 ? &band->high : &band->feather;
}

/** What version 2 adds, so that the ground can be edited. */
static void put_recipe(karst_writer *writer, const karst_world_index *index) {
    const karst_terrain_desc *terrain = &index->terrain;
    karst_put(writer, index->hash, 8);
    karst_put(writer, index->brush_count, 4);
    for (uint32_t i = 0; i < terrain->brush_count; i++) {
        karst_put(writer, index->brush_ids[i], 4);
    }
    karst_put(writer, terrain->rule_count, 2);
    for (uint32_t i = 0; i < terrain->rule_count; i++) {
        karst_rule_desc rule = terrain->rules[i];
        karst_put(writer, rule.layer, 1);
        for (int k = 0; k < RULE_NUMBERS; k++) {
            karst_put_double(writer, *rule_number(&rule, k));
        }
        karst_put(writer, rule.mask != NULL, 1);
        karst_put_pixels(writer, rule.mask);
    }
    karst_put(writer, terrain->sculpt_size, 4);
    karst_put_bytes(writer, terrain->sculpt, terrain->sculpt_size);
    karst_put_double(writer, terrain->sea_level);
    karst_put(writer, index->water_size, 4);
    karst_put_bytes(writer, index->water_bytes, index->water_size);
}

/** False when memory runs out. */
static bool take_recipe(karst_reader *reader, karst_world_index *index, karst_brush_id *ids, karst_arena *arena) {
    karst_terrain_desc *terrain = &index->terrain;
    index->hash = karst_take(reader, 8);
    index->brush_count = karst_take_below(reader, 4, KARST_MAX_BRUSHES + 1);
    for (uint32_t i = 0; i < terrain->brush_count; i++) {
        ids[i] = karst_take_below(reader, 4, (uint32_t)index->brush_count + 1);
        reader->failed |= ids[i] <= (i > 0 ? ids[i - 1] : 0);
    }
    terrain->rule_count = karst_take_below(reader, 2, KARST_MAX_RULES + 1);
    karst_rule_desc *rules = karst_arena_allocate(arena, terrain->rule_count, sizeof *rules);
    terrain->rules = rules;
    for (uint32_t i = 0; rules && i < terrain->rule_count; i++) {
        rules[i] = karst_rule_desc_default();
        rules[i].layer = (uint32_t)karst_take(reader, 1);
        for (int k = 0; k < RULE_NUMBERS; k++) {
            *rule_number(&rules[i], k) = karst_take_double(reader);
        }
        if (karst_take_below(reader, 1, 2) && !karst_take_pixels(reader, arena, &rules[i].mask)) {
            return false;
        }
    }
    terrain->sculpt_size = (size_t)karst_take(reader, 4);
    terrain->sculpt = terrain->sculpt_size > 0 ? karst_take_bytes(reader, terrain->sculpt_size) : NULL;
    terrain->sea_level = karst_take_double(reader);
    index->water_size = (size_t)karst_take(reader, 4);
    index->water_bytes = index->water_size > 0 ? karst_take_bytes(reader, index->water_size) : NULL;
    return rules != NULL;
}

/** Version 1 has its brushes only to clear scatter and to shape volumes. Their paint is in its tiles for good. */
static void adapt_first_version(karst_world_index *index, karst_brush_desc *brushes, karst_brush_id *ids) {
    index->brush_count = index->terrain.brush_count;
    for (uint32_t i = 0; i < index->terrain.brush_count; i++) {
        ids[i] = i + 1;
        brushes[i].paint.strength = brush_is_3d(&brushes[i]) ? brushes[i].paint.strength : 0;
    }
}

size_t karst_index_encode(const karst_world_index *index, void *bytes, size_t capacity) {
    const karst_terrain_desc *terrain = &index->terrain;
    karst_writer writer = karst_writer_open(&INDEX_FILE, bytes, capacity);
    karst_put(&writer, terrain->samples_x, 4);
    karst_put(&writer, terrain->samples_z, 4);
    karst_put(&writer, (uint32_t)index->texels_x, 4);
    karst_put(&writer, (uint32_t)index->texels_z, 4);
    karst_put_double(&writer, terrain->width);
    karst_put_double(&writer, terrain->depth);
    karst_put_double(&writer, index->precision);
    karst_put(&writer, terrain->surface, 1);
    karst_put(&writer, terrain->ignifx_edges, 1);
    karst_put(&writer, terrain->chunking.size, 4);
    karst_put(&writer, terrain->chunking.lod_levels, 1);
    karst_put_double(&writer, terrain->chunking.lod_distance);
    karst_put_double(&writer, terrain->chunking.skirt_depth);
    karst_put(&writer, terrain->fallback_layer, 1);
    put_texts(&writer, terrain->layer_names, terrain->layer_count);
    put_texts(&writer, terrain->tags, terrain->tag_count);
    karst_put_text(&writer, index->document);
    karst_put(&writer, terrain->volume_count, 2);
    for (uint32_t i = 0; i < terrain->volume_count; i++) {
        put_volume(&writer, terrain->volumes[i]);
    }
    karst_put(&writer, terrain->brush_count, 4);
    for (uint32_t i = 0; i < terrain->brush_count; i++) {
        karst_put_brush(&writer, &terrain->brushes[i]);
    }
    put_recipe(&writer, index);
    for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        karst_put_link(&writer, index->roots[kind]);
        karst_put_bytes(&writer, index->root_bytes[kind], index->roots[kind].size);
    }
    return karst_writer_close(&writer);
}

static void take_grid(karst_reader *reader, karst_world_index *index) {
    karst_terrain_desc *terrain = &index->terrain;
    terrain->samples_x = (uint32_t)karst_take(reader, 4);
    terrain->samples_z = (uint32_t)karst_take(reader, 4);
    index->texels_x = (int32_t)karst_take_below(reader, 4, KARST_MAX_WORLD_SAMPLES);
    index->texels_z = (int32_t)karst_take_below(reader, 4, KARST_MAX_WORLD_SAMPLES);
    terrain->width = karst_take_double(reader);
    terrain->depth = karst_take_double(reader);
    index->precision = karst_take_double(reader);
    terrain->surface = (karst_surface)karst_take_below(reader, 1, 2);
    terrain->ignifx_edges = karst_take_below(reader, 1, 2);
    terrain->chunking.size = (uint32_t)karst_take(reader, 4);
    terrain->chunking.lod_levels = (uint32_t)karst_take(reader, 1);
    terrain->chunking.lod_distance = karst_take_double(reader);
    terrain->chunking.skirt_depth = karst_take_double(reader);
    terrain->fallback_layer = (uint32_t)karst_take(reader, 1);
    reader->failed |= index->texels_x == 0 || index->texels_z == 0 || !isfinite(index->precision);
}

/** False when memory runs out. */
static bool take_lists(karst_reader *reader, karst_world_index *index, karst_arena *arena) {
    karst_terrain_desc *terrain = &index->terrain;
    terrain->layer_names = take_texts(reader, arena, &terrain->layer_count);
    terrain->tags = take_texts(reader, arena, &terrain->tag_count);
    index->document = karst_take_text(reader);
    terrain->volume_count = karst_take_below(reader, 2, KARST_MAX_VOLUMES + 1);
    karst_volume_desc *volumes = karst_arena_allocate(arena, terrain->volume_count, sizeof *volumes);
    terrain->volumes = volumes;
    for (uint32_t i = 0; volumes && i < terrain->volume_count; i++) {
        if (!take_volume(reader, arena, &volumes[i])) {
            return false;
        }
    }
    terrain->brush_count = karst_take_below(reader, 4, KARST_MAX_BRUSHES + 1);
    karst_brush_desc *brushes = karst_arena_allocate(arena, terrain->brush_count, sizeof *brushes);
    terrain->brushes = brushes;
    for (uint32_t i = 0; brushes && i < terrain->brush_count && !reader->failed; i++) {
        if (!karst_take_brush(reader, arena, &brushes[i])) {
            return false;
        }
    }
    karst_brush_id *ids = karst_arena_allocate(arena, terrain->brush_count, sizeof *ids);
    index->brush_ids = ids;
    if (!terrain->layer_names || !terrain->tags || !volumes || !brushes || !ids) {
        return false;
    }
    if (reader->version < 2) {
        adapt_first_version(index, brushes, ids);
    }
    return reader->version < 2 || take_recipe(reader, index, ids, arena);
}

karst_status karst_index_decode(karst_world_index *index, const void *bytes, size_t size, karst_arena *arena,
                                karst_error *error) {
    karst_reader reader;
    KARST_TRY(karst_reader_open(&reader, &INDEX_FILE, bytes, size, error));
    *index = (karst_world_index){.terrain = karst_terrain_desc_default(), .version = reader.version};
    take_grid(&reader, index);
    if (!take_lists(&reader, index, arena)) {
        return KARST_FAIL_MEMORY(error);
    }
    for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        index->roots[kind] = karst_take_link(&reader);
        index->root_bytes[kind] = karst_take_bytes(&reader, index->roots[kind].size);
    }
    if (index->version < 2) {
        index->hash = hash_with(index->roots[TILE_OF_HEIGHTS].id, index->roots[TILE_OF_WEIGHTS].id);
    }
    const karst_terrain_desc *terrain = &index->terrain;
    const bool has_texel_a_cell =
        (uint32_t)index->texels_x + 1 == terrain->samples_x && (uint32_t)index->texels_z + 1 == terrain->samples_z;
    const bool is_sound = !reader.failed && reader.next == reader.end && index->roots[TILE_OF_HEIGHTS].size > 0 &&
                          (terrain->rule_count == 0 || has_texel_a_cell) &&
                          karst_terrain_check(terrain, KARST_MAX_WORLD_SAMPLES, NULL) == KARST_OK;
    return is_sound ? KARST_OK : karst_reader_refuse(&INDEX_FILE, error);
}
