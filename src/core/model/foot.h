/** Measuring a karst_model_foot, and sinking an instance by it. */
#ifndef KARST_CORE_MODEL_FOOT_H
#define KARST_CORE_MODEL_FOOT_H

#include "karst/prototype.h"

karst_model_foot karst_model_find_foot(const karst_model *model, const karst_scatter_entry *entry);

/** Local metres by which to lower an instance at a local position. plant_sink() in plant_cull.wgsl does the same. */
double karst_foot_sink(karst_model_foot foot, const karst_terrain *terrain, karst_vec3 local, double scale);

#endif
