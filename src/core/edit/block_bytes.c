/**
 * A block starts with these fields:
 *
 *     u8       The kind; in version 1, up to 2
 *     u16      From version 2, the tier. For voxels, 0 is the ground and n is the grid's n-th volume. For the other
 *              kinds it is the level, and level n has every 2^n-th item
 *     2 u32    Its X and Z among the blocks; 2 u16 in version 1
 *     u8       From version 2, 1 if it is written over a base, which is the sculpt file's block at that place
 *
 * Voxels, instances, and kinds 0 to 2 at level 0 are the edits themselves. The other blocks are worked out from those
 * for the coarse tiles of a world, and only a saved game has them.
 *
 * A block of heights, paint, holes, tops or marks covers 32 x 32 items, or fewer at the north and east edges. Each row
 * is a u32 whose bit n says that item n differs from the base's, or from nothing. Each such item follows:
 *
 *     0, heights   For a sample, f32 set and f32 under. On ground at g the result is set if g equals under, and
 *                  otherwise g + (set - under). Over a base, also the base's set - under as an f32, so that what
 *                  the base has gained since is added
 *     1, paint     For a texel, a u8 cover, of 255. Unless that is 0, a u8 count up to 8, and that many pairs of u8
 *                  layer and u8 weight, which total 255. Over a base, also a u8: 1 if the base had paint there,
 *                  which this replaces, and 0 if this lies over any that the base has gained
 *     2, holes     For a cell, a u8: 0 leaves it, 1 opens it, and 2 closes it
 *     4, tops      For a sample, f32 from and f32 to. Ground between these heights is at the second, for a pit or a
 *                  mound
 *     5, marks     For a square of 16 x 16 cells, a u8: 1 if there may be caves beneath, plus 2 if reshaped ground
 *
 * Voxels, kind 3, cover 16 x 16 upright columns, one on each sample. Block X starts at column 16 * (X - 1), and
 * likewise Z, as there is one column past each edge. Each of the 16 rows is a u16 whose bit n says that column n
 * differs. Each such column follows:
 *
 *     u8           Only over a base: 1 if the base had voxels in this column, which these replace, and 0 if these
 *                  apply after any that it has gained
 *     u8           The number of voxels in a run. Runs go upwards, and a 0 here ends the column
 *     u8           The run's bounds: 1 for lower ones, 2 for upper ones, 3 for both
 *     i32          The run's first layer
 *     1 or 2 i16   For each voxel, its lower bound and its upper
 *
 * On the ground, layer n lies at the height (n + 1/2) times the smaller spacing of the samples. The bounds clamp the
 * distance to the surface, which is above 0 in the air. Their unit is 1/256 of the larger spacing.
 *
 * Instances, kind 6, cover 32 x 32 cells. The block is a u32 count of the records that differ from the base's, and
 * those records by ascending entry and id:
 *
 *     u8           0 deletes the record; 1 is removed; 2 is placed on the ground; 3 is placed at a height
 *     u32          A hash of the entry's name, and of how many entries before it have that name
 *     u64          The id
 *     2 f64        Local X and Z. A removal counts only for an instance that stands exactly there
 *     f64, 2 f32   Only if it is placed: Y, yaw and scale
 */
#include "core/edit/block_bytes.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/brush/effect.h"
#include "core/edit/instances.h"
#include "karst/world.h"

/** Which bounds the voxels of a run have. */
enum { HAS_LOW = 1, HAS_HIGH = 2 };

static const uint8_t NO_ITEM[OVERLAY_MAX_BYTES];

static uint64_t hash_body_size(const karst_body_shape *body) {
    const karst_lattice *samples = &body->lattice.samples;
    return HASH_NUMBERS(0, samples->grid.width, body->lattice.layer_count, samples->grid.depth, samples->step.x);
}

static uint64_t hash_body_place(const karst_body_shape *body) {
    const karst_vec3 origin = body->lattice.origin;
    return HASH_NUMBERS(hash_body_size(body), origin.x, origin.y, origin.z, body->desc.rotation, body->desc.tilt.x,
                        body->desc.tilt.z);
}

static void put_ground_grid(karst_writer *writer, const karst_edit_grid *grid) {
    const karst_terrain_info *info = &grid->info;
    karst_put_double(writer, info->width);
    karst_put_double(writer, info->depth);
    const int32_t counts[] = {info->samples_x, info->samples_z, info->texels_x, info->texels_z};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        karst_put(writer, (uint32_t)counts[i], 4);
    }
    karst_put(writer, info->layer_count, 1);
    for (uint32_t layer = 0; layer < info->layer_count; layer++) {
        karst_put_text(writer, grid->layer_names[layer]);
    }
}

void karst_put_grid(karst_writer *writer, const karst_edit_grid *grid) {
    put_ground_grid(writer, grid);
    karst_put(writer, grid->body_count, 2);
    for (size_t i = 0; i < grid->body_count; i++) {
        karst_put(writer, hash_body_place(&grid->bodies[i]), 8);
        karst_put(writer, hash_body_size(&grid->bodies[i]), 8);
    }
}

uint32_t karst_grid_signature(const karst_edit_grid *grid, uint32_t version) {
    karst_writer writer = {0};
    (version < 2 ? put_ground_grid : karst_put_grid)(&writer, grid);
    // With many layers a texel does not name the fallback layer, so that is hashed too.
    karst_put(&writer, weights_are_dense(&grid->layout) ? 0 : grid->layout.fallback, 1);
    return (uint32_t)writer.hash;
}

void karst_block_reader_start(karst_block_reader *reader, const karst_edit_grid *own, const karst_host *host) {
    *reader = (karst_block_reader){.host = host, .own = own, .written = *own, .layer_count = own->info.layer_count};
    for (int16_t i = 0; i < KARST_MAX_LAYERS; i++) {
        reader->layers[i] = i;
    }
    for (int16_t i = 0; i <= KARST_MAX_VOLUMES; i++) {
        reader->tiers[i] = i;
    }
}

static double take_size(karst_reader *bytes) {
    const double metres = karst_take_double(bytes);
    bytes->failed |= !(metres >= 1e-6 && metres <= KARST_MAX_METRES);
    return metres;
}

static int32_t take_count(karst_reader *bytes, int32_t least) {
    const int32_t count = (int32_t)karst_take_below(bytes, 4, KARST_MAX_WORLD_SAMPLES + 1);
    bytes->failed |= count < least;
    return max_int(count, least);
}

static void take_bodies(karst_block_reader *reader) {
    const karst_edit_grid *own = reader->own;
    const uint32_t count = reader->bytes.version < 2 ? 0 : karst_take_below(&reader->bytes, 2, KARST_MAX_VOLUMES + 1);
    for (uint32_t i = 0; i < KARST_MAX_VOLUMES; i++) {
        reader->tiers[i + 1] = -1;
        const uint64_t place = i < count ? karst_take(&reader->bytes, 8) : 0;
        const uint64_t size = i < count ? karst_take(&reader->bytes, 8) : 0;
        if (i < count && count == own->body_count && size == hash_body_size(&own->bodies[i])) {
            reader->tiers[i + 1] = (int16_t)(i + 1); // It has only been moved, unless another is found in its place.
        }
        for (size_t k = 0; i < count && k < own->body_count; k++) {
            const bool is_better = reader->tiers[i + 1] < 0 || place != hash_body_place(&own->bodies[i]);
            if (is_better && place == hash_body_place(&own->bodies[k])) {
                reader->tiers[i + 1] = (int16_t)(k + 1);
                break;
            }
        }
    }
}

void karst_take_grid(karst_block_reader *reader) {
    karst_reader *bytes = &reader->bytes;
    karst_terrain_info *info = &reader->written.info;
    info->width = take_size(bytes);
    info->depth = take_size(bytes);
    info->samples_x = take_count(bytes, 2);
    info->samples_z = take_count(bytes, 2);
    info->texels_x = take_count(bytes, 1);
    info->texels_z = take_count(bytes, 1);
    reader->layer_count = (uint32_t)karst_take(bytes, 1);
    for (uint32_t layer = 0; layer < reader->layer_count; layer++) {
        reader->names[layer] = karst_take_text(bytes);
        reader->layers[layer] = -1;
        for (uint32_t own = 0; own < reader->own->info.layer_count; own++) {
            if (strcmp(reader->own->layer_names[own], reader->names[layer]) == 0) {
                reader->layers[layer] = (int16_t)own;
            }
        }
    }
    take_bodies(reader);
}

bool karst_reader_has_own_grid(const karst_block_reader *reader, karst_block_kind kind) {
    const karst_region written = karst_whole_range(&reader->written, kind, 0).items;
    const karst_region own = karst_whole_range(reader->own, kind, 0).items;
    return reader->written.info.width == reader->own->info.width &&
           reader->written.info.depth == reader->own->info.depth && written.width == own.width &&
           written.depth == own.depth;
}

void karst_warn_of_losses(const karst_block_reader *reader, const char *path) {
    karst_error warning;
    if (reader->lost_layer) {
        KARST_SET_IN_FILE(&warning, path, 0, KARST_OK, KARST_CODE_REFITTED,
                          "paint of the layer \"%.200s\" is left out, as the terrain has no layer of that name",
                          reader->lost_layer);
        karst_warn(reader->host, &warning);
    }
    if (reader->lost_volume) {
        KARST_SET_IN_FILE(&warning, path, 0, KARST_OK, KARST_CODE_REFITTED,
                          "digs in a free-standing volume are left out, as the terrain has none of its size any more");
        karst_warn(reader->host, &warning);
    }
}

static karst_sculpted_height height_item(const uint8_t *item) {
    karst_sculpted_height height;
    memcpy(&height, item, sizeof height);
    return height;
}

/** `base` is NULL for a block that has none. */
static void put_item(karst_writer *writer, const karst_weights *layout, karst_block_kind kind, const uint8_t *item,
                     const uint8_t *base) {
    if (kind == BLOCK_HEIGHTS || kind == BLOCK_TOPS) {
        karst_put_float(writer, height_item(item).set);
        karst_put_float(writer, height_item(item).under);
    } else {
        karst_put(writer, item[0], 1);
    }
    if (kind == BLOCK_PAINT && item[0] > 0) {
        const karst_shares shares = karst_texel_shares(layout, item + 1);
        karst_put(writer, shares.count, 1);
        for (uint32_t i = 0; i < shares.count; i++) {
            karst_put(writer, shares.layers[i], 1);
            karst_put(writer, shares.weights[i], 1);
        }
    }
    if (base && kind == BLOCK_HEIGHTS) {
        karst_put_float(writer, (float)sculpted_lift(height_item(base)));
    } else if (base && kind == BLOCK_PAINT) {
        karst_put(writer, base[0] > 0, 1);
    }
}

static void put_items(karst_writer *writer, const karst_edit_grid *grid, karst_block_place place, const uint8_t *items,
                      const uint8_t *base) {
    const size_t item_bytes = karst_item_bytes(&grid->layout, place.kind);
    const karst_region region =
        region_intersect(place_items(place), karst_whole_range(grid, place.kind, place.tier).items);
    for (size_t row = 0; row < (size_t)region.depth * BLOCK_SIDE; row += BLOCK_SIDE) {
        uint32_t differing = 0;
        for (uint32_t x = 0; x < (uint32_t)region.width; x++) {
            const size_t at = (row + x) * item_bytes;
            differing |= (uint32_t)(memcmp(items ? items + at : NO_ITEM, base ? base + at : NO_ITEM, item_bytes) != 0)
                         << x;
        }
        karst_put(writer, differing, 4);
        for (uint32_t x = 0; x < BLOCK_SIDE; x++) {
            const size_t at = (row + x) * item_bytes;
            if (differing >> x & 1) {
                put_item(writer, &grid->layout, place.kind, items ? items + at : NO_ITEM, base ? base + at : NULL);
            }
        }
    }
}

static int bounds_of(karst_voxel voxel) {
    return (voxel.low != NO_LOW ? HAS_LOW : 0) | (voxel.high != NO_HIGH ? HAS_HIGH : 0);
}

/** As runs of neighbouring voxels that have the same bounds, and then a run of none. */
static void put_span(karst_writer *writer, karst_voxel_span span) {
    for (size_t first = 0, end = 0; first < span.count; first = end) {
        const int bounds = bounds_of(span.voxels[first]);
        do {
            end++;
        } while (end < span.count && end - first < UINT8_MAX && bounds_of(span.voxels[end]) == bounds &&
                 span.voxels[end].layer == span.voxels[end - 1].layer + 1);
        karst_put(writer, end - first, 1);
        karst_put(writer, (uint32_t)bounds, 1);
        karst_put(writer, (uint32_t)span.voxels[first].layer, 4);
        for (size_t i = first; i < end; i++) {
            karst_put(writer, (uint16_t)span.voxels[i].low, bounds & HAS_LOW ? 2 : 0);
            karst_put(writer, (uint16_t)span.voxels[i].high, bounds & HAS_HIGH ? 2 : 0);
        }
    }
    karst_put(writer, 0, 1);
}

static void put_columns(karst_writer *writer, const karst_voxel_columns *columns, const karst_voxel_columns *base) {
    for (int32_t z = 0; z < COLUMNS_SIDE; z++) {
        uint32_t differing = 0;
        for (int32_t x = 0; x < COLUMNS_SIDE; x++) {
            differing |= (uint32_t)!spans_are_equal(column_span(columns, x, z), column_span(base, x, z)) << x;
        }
        karst_put(writer, differing, 2);
        for (int32_t x = 0; x < COLUMNS_SIDE; x++) {
            if (differing >> x & 1) {
                karst_put(writer, column_span(base, x, z).count > 0, base ? 1 : 0);
                put_span(writer, column_span(columns, x, z));
            }
        }
    }
}

void karst_put_block(karst_writer *writer, const karst_edit_grid *grid, const karst_edit_block *block,
                     const karst_edit_block *base) {
    const karst_block_place place = place_of_key(block->key);
    karst_put(writer, place.kind, 1);
    karst_put(writer, (uint32_t)place.tier, 2);
    karst_put(writer, (uint32_t)place.x, 4);
    karst_put(writer, (uint32_t)place.z, 4);
    karst_put(writer, block_data(base) != NULL, 1);
    if (place.kind == BLOCK_VOXELS) {
        put_columns(writer, block_data(block), block_data(base));
    } else if (place.kind == BLOCK_INSTANCES) {
        karst_put_records(writer, block, base);
    } else {
        put_items(writer, grid, place, block_data(block), block_data(base));
    }
}

/** Where a layer is lost, what lay under its paint shows. */
static void take_overlay(karst_block_reader *reader, uint8_t *overlay) {
    karst_reader *bytes = &reader->bytes;
    const uint32_t cover = (uint32_t)karst_take(bytes, 1);
    const uint32_t count = cover > 0 ? karst_take_below(bytes, 1, DENSE_LAYERS + 1) : 0;
    karst_shares shares = {0};
    uint32_t total = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t layer = karst_take_below(bytes, 1, reader->layer_count);
        const uint8_t weight = (uint8_t)karst_take(bytes, 1);
        total += weight;
        if (reader->layers[layer] < 0) {
            reader->lost_layer = reader->names[layer];
        } else {
            kept += weight;
            shares.layers[shares.count] = (uint8_t)reader->layers[layer];
            shares.weights[shares.count++] = weight;
        }
    }
    bytes->failed |= cover > 0 && total != 255;
    karst_overlay_make(&reader->own->layout, bytes->failed ? 0 : (uint8_t)((cover * kept + 127) / 255), &shares,
                       overlay);
}

static float take_height(karst_reader *bytes, double most) {
    const float height = karst_take_float(bytes);
    bytes->failed |= !(fabsf(height) <= most);
    return bytes->failed ? 0 : height;
}

/** Takes whether an item includes what its base had. If so it replaces today's base, and otherwise it lies over that.
 */
static bool take_replaces(karst_block_reader *reader, bool had_base, size_t column, size_t row) {
    const bool replaces = had_base && karst_take_below(&reader->bytes, 1, 2);
    reader->replaces[row] |= (uint32_t)replaces << column;
    return replaces;
}

/** `item` comes in as the base's, as that is now. `index` is its place in the block. */
static void take_item(karst_block_reader *reader, karst_block_kind kind, bool had_base, size_t index, uint8_t *item) {
    karst_reader *bytes = &reader->bytes;
    if (kind == BLOCK_TOPS) {
        karst_column_top top;
        top.from = take_height(bytes, INFINITY);
        top.to = take_height(bytes, 2 * KARST_MAX_METRES);
        memcpy(item, &top, sizeof top);
    } else if (kind == BLOCK_HEIGHTS) {
        // Whatever the base has gained since is added to the height.
        const float set = take_height(bytes, KARST_MAX_METRES);
        const float under = take_height(bytes, KARST_MAX_METRES);
        const float base_lift = had_base ? take_height(bytes, 2 * KARST_MAX_METRES) : 0;
        const double gain = (double)(float)sculpted_lift(height_item(item)) - base_lift;
        const karst_sculpted_height height = sculpted_height(gain == 0 ? set : bounded_height(set + gain), under);
        memcpy(item, &height, sizeof height);
    } else if (kind == BLOCK_PAINT) {
        uint8_t overlay[OVERLAY_MAX_BYTES];
        take_overlay(reader, overlay);
        if (take_replaces(reader, had_base, index % BLOCK_SIDE, index / BLOCK_SIDE) || item[0] == 0) {
            memcpy(item, overlay, overlay_bytes(&reader->own->layout));
        } else {
            karst_overlay_stack(&reader->own->layout, item, overlay);
        }
    } else {
        item[0] = (uint8_t)karst_take_below(bytes, 1, kind == BLOCK_HOLES ? HOLE_CLOSED + 1 : 4);
    }
}

static karst_edit_block *take_items(karst_block_reader *reader, karst_block_place place, karst_region region,
                                    bool had_base, const karst_edit_block *base) {
    const size_t item_bytes = karst_item_bytes(&reader->own->layout, place.kind);
    uint8_t items[BLOCK_AREA * OVERLAY_MAX_BYTES] = {0};
    if (block_data(base)) {
        memcpy(items, base->data, base->size);
    }
    for (size_t row = 0; row < (size_t)region.depth; row++) {
        const uint64_t present = karst_take(&reader->bytes, 4);
        reader->bytes.failed |= present >> region.width != 0;
        for (size_t column = 0; present >> column != 0 && !reader->bytes.failed; column++) {
            if (present >> column & 1) {
                const size_t index = row * BLOCK_SIDE + column;
                take_item(reader, place.kind, had_base, index, &items[index * item_bytes]);
            }
        }
    }
    return karst_block_make(reader->host, key_of_place(place), items, BLOCK_AREA * item_bytes);
}

static void take_span(karst_reader *bytes, karst_column_writer *writer) {
    int32_t next_layer = -2 * FARTHEST_LAYER;
    for (uint64_t count; (count = karst_take(bytes, 1)) > 0;) {
        const uint32_t bounds = karst_take_below(bytes, 1, (HAS_LOW | HAS_HIGH) + 1);
        const int32_t layer = (int32_t)karst_take(bytes, 4);
        bytes->failed |= bounds == 0 || layer < next_layer || layer > 2 * FARTHEST_LAYER;
        for (next_layer = layer; count > 0 && !bytes->failed; count--) {
            karst_voxel voxel = {next_layer++, NO_LOW, NO_HIGH};
            voxel.low = (int16_t)(bounds & HAS_LOW ? (int16_t)karst_take(bytes, 2) : NO_LOW);
            voxel.high = (int16_t)(bounds & HAS_HIGH ? (int16_t)karst_take(bytes, 2) : NO_HIGH);
            bytes->failed |= voxel.low > voxel.high || voxel.low == NO_HIGH || voxel.high == NO_LOW;
            karst_write_voxel(writer, voxel);
        }
    }
}

static karst_edit_block *take_columns(karst_block_reader *reader, karst_block_place place, bool had_base,
                                      const karst_voxel_columns *base) {
    karst_column_writer writer = {.host = reader->host};
    karst_column_writer taken = {.host = reader->host};
    uint64_t present = 0;
    for (int32_t i = 0; i < COLUMN_COUNT; i++, present >>= 1) {
        present = i % COLUMNS_SIDE == 0 ? karst_take(&reader->bytes, 2) : present;
        const bool replaces =
            present & 1 && take_replaces(reader, had_base, (size_t)i % COLUMNS_SIDE, (size_t)i / COLUMNS_SIDE);
        taken.count = 0;
        if (present & 1) {
            take_span(&reader->bytes, &taken);
        }
        karst_write_stacked(&writer, column_span(replaces ? NULL : base, i % COLUMNS_SIDE, i / COLUMNS_SIDE),
                            (karst_voxel_span){taken.voxels, taken.count});
        writer.starts[i + 1] = (uint32_t)writer.count;
    }
    karst_edit_block *block = taken.failed ? NULL : karst_block_make_columns(&writer, key_of_place(place));
    karst_release(reader->host, writer.voxels);
    karst_release(reader->host, taken.voxels);
    return block;
}

static karst_edit_block *take_instances(karst_block_reader *reader, uint64_t key, const karst_edit_block *base) {
    karst_edit_block *differences = karst_take_records(&reader->bytes, &reader->written.info, key, reader->host);
    if (!differences || reader->is_foreign) {
        return differences;
    }
    karst_edit_block *block =
        karst_block_with_records(reader->host, key, base, block_records(differences), block_record_count(differences));
    karst_block_release(differences, reader->host);
    return block;
}

bool karst_take_block(karst_block_reader *reader, const karst_map *bases, karst_edit_block **block) {
    karst_reader *bytes = &reader->bytes;
    const bool is_first_version = bytes->version < 2;
    karst_block_place place = {0};
    place.kind = (karst_block_kind)karst_take_below(bytes, 1, is_first_version ? BLOCK_VOXELS : BLOCK_KIND_COUNT);
    place.tier = (int32_t)karst_take_below(bytes, is_first_version ? 0 : 2, KARST_MAX_VOLUMES + 1);
    place.x = (int32_t)karst_take_below(bytes, is_first_version ? 2 : 4, KARST_MAX_WORLD_SAMPLES);
    place.z = (int32_t)karst_take_below(bytes, is_first_version ? 2 : 4, KARST_MAX_WORLD_SAMPLES);
    const bool had_base = karst_take_below(bytes, is_first_version ? 0 : 1, 2);
    const bool is_lost = place.kind == BLOCK_VOXELS && reader->tiers[place.tier] < 0;
    place.tier = place.kind == BLOCK_VOXELS && !is_lost ? reader->tiers[place.tier] : place.tier;
    const karst_region region =
        region_intersect(place_items(place), karst_whole_range(&reader->written, place.kind, place.tier).items);
    bytes->failed |= region_is_empty(region) && !is_lost;
    reader->is_foreign = place.tier == 0 && !karst_reader_has_own_grid(reader, place.kind);
    memset(reader->replaces, 0, sizeof reader->replaces);
    const karst_edit_block *base = bases && !reader->is_foreign ? karst_map_get(bases, key_of_place(place)) : NULL;
    *block = place.kind == BLOCK_VOXELS      ? take_columns(reader, place, had_base, block_data(base))
             : place.kind == BLOCK_INSTANCES ? take_instances(reader, key_of_place(place), base)
                                             : take_items(reader, place, region, had_base, base);
    const bool has_memory = *block != NULL;
    reader->lost_volume |= is_lost;
    if (bytes->failed || is_lost) {
        karst_block_release(*block, reader->host);
        *block = NULL;
    }
    return has_memory;
}
