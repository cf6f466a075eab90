/** The calls that objects.wasm exports in place of core.wasm: the character controller. */
#ifndef KARST_WEB_OBJECTS_H
#define KARST_WEB_OBJECTS_H

#include "karst/character.h"
#include "paging.h"

WEB_TAKE_OVER(karst_character_step);

#endif
