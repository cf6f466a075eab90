/** The sculpt stage as bytes: the grid that it lies on, and its blocks. docs/sculpting.md has the layout. */
#ifndef KARST_CORE_EDIT_WIRE_SCULPTED_H
#define KARST_CORE_EDIT_WIRE_SCULPTED_H

#include "core/edit/stages.h"
#include "core/edit/wire/bytes.h"

enum { BLOCK_MAX_BYTES = BLOCK_AREA * COAT_MAX_BYTES };

/** The grid and the layers that the bytes were written for, and how they meet the reader's. */
typedef struct karst_sheet {
    karst_terrain_info info; /**< Only its size, samples, texels and layer count. */
    const char *names[KARST_MAX_LAYERS];
    int32_t layers[KARST_MAX_LAYERS]; /**< The reader's layer for each, or -1. */
    const char *lost_layer;           /**< One that has paint, and that the reader lacks. */
    const karst_weights *layout;      /**< The reader's. */
} karst_sheet;

/** A block, whose `items` are packed rows in the reader's layout. */
typedef struct karst_sheet_block {
    karst_channel channel;
    karst_region region;
    union {
        uint8_t bytes[BLOCK_MAX_BYTES];
        karst_sculpted_height heights[BLOCK_AREA];
    } items;
} karst_sheet_block;

void karst_put_sheet(karst_writer *writer, const karst_terrain *terrain);

/** `names` are those of the layout's layers. */
void karst_take_sheet(karst_reader *reader, const karst_weights *layout, const char *const *names, karst_sheet *sheet);

/** `region` is a whole block. */
void karst_put_block(karst_writer *writer, const karst_terrain *terrain, karst_channel channel, karst_region region,
                     const void *items);
void karst_take_block(karst_reader *reader, karst_sheet *sheet, karst_sheet_block *block);

/** Puts each committed block that holds anything, after the byte `prefix` unless that is negative. */
void karst_put_all_blocks(karst_writer *writer, const karst_terrain *terrain, int prefix);

bool karst_sheet_has_grid(const karst_sheet *sheet, const karst_terrain_info *info, karst_channel channel);

#endif
