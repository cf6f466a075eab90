/** A network as bytes, for a baked world's index. bytes.c has the layout. */
#ifndef KARST_CORE_WATER_BYTES_H
#define KARST_CORE_WATER_BYTES_H

#include "core/base/bytes.h"
#include "core/water/network.h"

void karst_put_water(karst_writer *writer, const karst_water_network *network);

/** What may follow those bytes. It is nothing for a flood with no squares. */
void karst_put_flood(karst_writer *writer, const karst_flood *flood);

/** Trusts nothing, and the reader fails for nonsense. NULL then, and when memory runs out. */
karst_water_network *karst_take_water(karst_reader *reader, const karst_terrain_info *info, double sea_level,
                                      const karst_host *host);

#endif
