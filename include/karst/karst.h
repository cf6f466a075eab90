/**
 * Includes all of karst::core, which needs only the C library. To load from disk, also include karst/files.h, and to
 * draw with WebGPU, karst/render.h. Start with base.h, which gives the conventions that every header follows.
 */
#ifndef KARST_KARST_H
#define KARST_KARST_H

#include "karst/actor.h"
#include "karst/adaptive.h"
#include "karst/brush.h"
#include "karst/caves.h"
#include "karst/character.h"
#include "karst/collider.h"
#include "karst/detail.h"
#include "karst/document.h"
#include "karst/draw.h"
#include "karst/edit.h"
#include "karst/environment.h"
#include "karst/erosion.h"
#include "karst/lod.h"
#include "karst/maps.h"
#include "karst/material.h"
#include "karst/mesh.h"
#include "karst/objects.h"
#include "karst/physics.h"
#include "karst/prototype.h"
#include "karst/query.h"
#include "karst/ray.h"
#include "karst/save.h"
#include "karst/scatter.h"
#include "karst/sculpt.h"
#include "karst/sweep.h"
#include "karst/terrain.h"
#include "karst/volume.h"
#include "karst/water.h"
#include "karst/world.h"

#endif
