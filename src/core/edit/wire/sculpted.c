#include "core/edit/wire/sculpted.h"

#include "core/terrain/terrain.h"

#include <string.h>

void karst_put_sheet(karst_writer *writer, const karst_terrain *terrain) {
    const karst_terrain_info *info = &terrain->info;
    karst_put_double(writer, info->width);
    karst_put_double(writer, info->depth);
    const int32_t counts[] = {info->samples_x, info->samples_z, info->texels_x, info->texels_z};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        karst_put(writer, (uint32_t)counts[i], 4);
    }
    karst_put(writer, info->layer_count, 1);
    for (uint32_t layer = 0; layer < info->layer_count; layer++) {
        karst_put_text(writer, terrain->layer_names[layer]);
    }
}

static double take_size(karst_reader *reader) {
    const double metres = karst_take_double(reader);
    reader->failed |= !(metres >= 1e-6 && metres <= KARST_MAX_METRES);
    return metres;
}

static int32_t take_count(karst_reader *reader, uint32_t least) {
    const uint32_t count = karst_take_below(reader, 4, KARST_MAX_SAMPLES + 1);
    reader->failed |= count < least;
    return (int32_t)count;
}

void karst_take_sheet(karst_reader *reader, const karst_weights *layout, const char *const *names, karst_sheet *sheet) {
    *sheet = (karst_sheet){.layout = layout};
    karst_terrain_info *info = &sheet->info;
    info->width = take_size(reader);
    info->depth = take_size(reader);
    info->samples_x = take_count(reader, 2);
    info->samples_z = take_count(reader, 2);
    info->texels_x = take_count(reader, 1);
    info->texels_z = take_count(reader, 1);
    info->layer_count = (uint32_t)karst_take(reader, 1);
    for (uint32_t layer = 0; layer < info->layer_count; layer++) {
        sheet->names[layer] = karst_take_text(reader);
        sheet->layers[layer] = -1;
        for (uint32_t own = 0; own < layout->layer_count; own++) {
            sheet->layers[layer] = strcmp(names[own], sheet->names[layer]) == 0 ? (int32_t)own : sheet->layers[layer];
        }
    }
}

bool karst_sheet_has_grid(const karst_sheet *sheet, const karst_terrain_info *info, karst_channel channel) {
    const karst_region theirs = lattice_of(&sheet->info, channel).grid;
    const karst_region ours = lattice_of(info, channel).grid;
    return sheet->info.width == info->width && sheet->info.depth == info->depth && theirs.width == ours.width &&
           theirs.depth == ours.depth;
}

static void put_item(karst_writer *writer, const karst_weights *layout, karst_channel channel, const uint8_t *item) {
    if (channel == CHANNEL_HEIGHTS) {
        karst_sculpted_height height;
        memcpy(&height, item, sizeof height);
        karst_put_float(writer, height.set);
        karst_put_float(writer, height.under);
        return;
    }
    karst_put(writer, item[0], 1);
    if (channel == CHANNEL_PAINT) {
        const karst_shares shares = karst_texel_shares(layout, item + 1);
        karst_put(writer, shares.count, 1);
        for (uint32_t i = 0; i < shares.count; i++) {
            karst_put(writer, shares.layers[i], 1);
            karst_put(writer, shares.weights[i], 1);
        }
    }
}

void karst_put_block(karst_writer *writer, const karst_terrain *terrain, karst_channel channel, karst_region region,
                     const void *items) {
    const size_t item_bytes = terrain->stages.sculpted[channel].item_bytes;
    karst_put(writer, channel, 1);
    karst_put(writer, (uint32_t)region.x >> BLOCK_SHIFT, 2);
    karst_put(writer, (uint32_t)region.z >> BLOCK_SHIFT, 2);
    for (int32_t z = 0; z < region.depth; z++) {
        const uint8_t *row = (const uint8_t *)items + (size_t)z * (size_t)region.width * item_bytes;
        uint32_t present = 0;
        for (uint32_t x = 0; x < (uint32_t)region.width; x++) {
            present |= (uint32_t)!bytes_are_zero(row + x * item_bytes, item_bytes) << x;
        }
        karst_put(writer, present, 4);
        for (uint32_t x = 0; x < BLOCK_SIDE; x++) {
            if (present >> x & 1) {
                put_item(writer, &terrain->weights, channel, row + x * item_bytes);
            }
        }
    }
}

void karst_put_all_blocks(karst_writer *writer, const karst_terrain *terrain, int prefix) {
    for (karst_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        const karst_blocks *blocks = &terrain->stages.sculpted[channel];
        for (int32_t i = 0; blocks->count > 0 && i < block_part_count(blocks->grid); i++) {
            const karst_region whole = block_part(blocks->grid, i);
            const void *block = blocks_at(blocks, whole.x, whole.z);
            if (block && !bytes_are_zero(block, BLOCK_AREA * blocks->item_bytes)) {
                uint8_t items[BLOCK_MAX_BYTES];
                karst_blocks_read(blocks, whole, items);
                if (prefix >= 0) {
                    karst_put(writer, (uint8_t)prefix, 1);
                }
                karst_put_block(writer, terrain, channel, whole, items);
            }
        }
    }
}

/** Where a layer is lost, what lay under its paint shows. */
static void take_coat(karst_reader *reader, karst_sheet *sheet, uint8_t *coat) {
    const uint32_t cover = (uint32_t)karst_take(reader, 1);
    const uint32_t count = karst_take_below(reader, 1, DENSE_LAYERS + 1);
    karst_shares shares = {0};
    uint32_t total = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t layer = karst_take_below(reader, 1, sheet->info.layer_count);
        const uint8_t weight = (uint8_t)karst_take(reader, 1);
        total += weight;
        if (sheet->layers[layer] < 0) {
            sheet->lost_layer = sheet->names[layer];
        } else {
            kept += weight;
            shares.layers[shares.count] = (uint8_t)sheet->layers[layer];
            shares.weights[shares.count++] = weight;
        }
    }
    reader->failed |= total != 255;
    karst_coat_make(sheet->layout, reader->failed ? 0 : (uint8_t)((cover * kept + 127) / 255), &shares, coat);
}

static void take_item(karst_reader *reader, karst_sheet *sheet, karst_sheet_block *block, size_t index) {
    if (block->channel == CHANNEL_HEIGHTS) {
        const float set = karst_take_float(reader);
        const float under = karst_take_float(reader);
        reader->failed |= !(fabsf(set) <= KARST_MAX_METRES && fabsf(under) <= KARST_MAX_METRES);
        block->items.heights[index] = sculpted_height(set, under);
    } else if (block->channel == CHANNEL_PAINT) {
        take_coat(reader, sheet, &block->items.bytes[index * coat_bytes(sheet->layout)]);
    } else {
        block->items.bytes[index] = (uint8_t)karst_take_below(reader, 1, HOLE_CLOSED + 1);
    }
}

void karst_take_block(karst_reader *reader, karst_sheet *sheet, karst_sheet_block *block) {
    block->channel = (karst_channel)karst_take_below(reader, 1, CHANNEL_COUNT);
    const int32_t x = (int32_t)karst_take(reader, 2) * BLOCK_SIDE;
    const int32_t z = (int32_t)karst_take(reader, 2) * BLOCK_SIDE;
    block->region =
        region_intersect(lattice_of(&sheet->info, block->channel).grid, (karst_region){x, z, BLOCK_SIDE, BLOCK_SIDE});
    reader->failed |= region_is_empty(block->region);
    memset(&block->items, 0, sizeof block->items);
    for (int32_t row = 0; row < block->region.depth; row++) {
        const uint64_t present = karst_take(reader, 4);
        reader->failed |= present >> block->region.width != 0;
        for (int32_t column = 0; column < block->region.width && !reader->failed; column++) {
            if (present >> column & 1) {
                take_item(reader, sheet, block, region_index(block->region, x + column, z + row));
            }
        }
    }
}
