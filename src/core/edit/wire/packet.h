/** Edits as bytes, for other machines. */
#ifndef KARST_CORE_EDIT_WIRE_PACKET_H
#define KARST_CORE_EDIT_WIRE_PACKET_H

#include "core/edit/wire/bytes.h"
#include "karst/terrain.h"

/** Puts the edits that make the committed brushes and sculpting. Equal states give equal bytes. */
void karst_put_state(karst_writer *writer, const karst_terrain *terrain);

#endif
