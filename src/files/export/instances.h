/** Scatter for a mesh file: each entry's model, and where its instances stand in one tile of the export. */
#ifndef KARST_FILES_EXPORT_INSTANCES_H
#define KARST_FILES_EXPORT_INSTANCES_H

#include "core/model/foot.h"
#include "core/model/shapes.h"
#include "files/export/job.h"

/** In local space, right-handed. */
typedef struct export_instance {
    float translation[3], rotation[4], scale[3];
    uint32_t shape;
} export_instance;

typedef struct export_stand {
    uint32_t index; /**< Of its entry. */
    const karst_scatter_entry *entry;
    karst_model_shapes shapes;
    karst_model_foot foot;
    karst_bytes pngs[KARST_MAX_MODEL_PARTS]; /**< For the first of the parts that share an image. */
    export_instance *instances;
    size_t count, capacity;
} export_stand;

/** Start from all zero. */
typedef struct export_forest {
    karst_scatter *scatter;
    export_stand *stands;
    uint32_t stand_count;
    uint64_t total; /**< Instances in the tiles so far. */
} export_forest;

/** Picks the entries that the job exports, if any. Release the forest even when this fails. */
karst_status karst_export_forest_start(export_forest *forest, karst_export_job *job);

/** Replaces each stand's instances by those over these cells. */
karst_status karst_export_forest_gather(export_forest *forest, karst_export_job *job, karst_region cells);

void karst_export_forest_release(export_forest *forest, const karst_export_job *job);

#endif
