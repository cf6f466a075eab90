/** An upright model stands on one point. On a slope it is drawn lower, so that its foot meets the ground all round. */
#ifndef KARST_CORE_MODEL_FOOT_H
#define KARST_CORE_MODEL_FOOT_H

#include "karst/scatter.h"

/** PlantFoot in plant.wgsl. Metres at a scale of 1. */
typedef struct karst_model_foot {
    float reach;   /**< From the axis to the points at which the ground is read; 0 when the model never sinks. */
    float depth;   /**< How far the foot already lies under the origin. */
    float deepest; /**< The most that it sinks, as at the edge of a cliff. */
} karst_model_foot;

karst_model_foot karst_model_find_foot(const karst_model *model, const karst_scatter_entry *entry);

/** Local metres by which to lower an instance at a local position. plant_sink() in plant_cull.wgsl does the same. */
double karst_foot_sink(karst_model_foot foot, const karst_terrain *terrain, karst_vec3 local, double scale);

#endif
