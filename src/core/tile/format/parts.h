/** The parts of a tile's bytes. Each `take` fails its reader on a value that is not allowed. */
#ifndef KARST_CORE_TILE_FORMAT_PARTS_H
#define KARST_CORE_TILE_FORMAT_PARTS_H

#include "core/tile/format/tile.h"

void karst_put_samples(karst_writer *writer, const karst_tile *tile);
void karst_take_samples(karst_reader *reader, karst_tile *tile);

void karst_put_texels(karst_writer *writer, const karst_weights *layout, const uint8_t *texels);
void karst_take_texels(karst_reader *reader, const karst_weights *layout, uint8_t *texels);

/** What the format allows for holding the stacks of a tile, which may be NULL. Their bytes are fewer. */
size_t karst_stacks_allowance(const karst_tile *tile);
void karst_put_stacks(karst_writer *writer, const karst_tile *tile);

/** It takes no more memory than the link's `cave_bytes`. False when memory runs out. */
bool karst_take_stacks(karst_reader *reader, const karst_terrain_info *info, karst_world_tile *tile,
                       const karst_host *host);

#endif
