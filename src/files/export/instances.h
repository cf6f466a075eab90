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

typedef struct export_entry {
    uint32_t index; /**< Of its entry. */
    const karst_scatter_entry *entry;
    karst_model_shapes shapes;
    karst_model_foot foot;
    karst_bytes pngs[KARST_MAX_MODEL_PARTS]; /**< For the first of the parts that share an image. */
    export_instance *instances;
    size_t count, capacity;
} export_entry;

/** Start from all zero. */
typedef struct export_scatter {
    karst_scatter *scatter;
    export_entry *entries;
    uint32_t entry_count;
    uint64_t total; /**< Instances in the tiles so far. */
} export_scatter;

/** Picks the entries that the job exports, if any. Release it even when this fails. */
karst_status karst_export_scatter_start(export_scatter *selection, karst_export_job *job);

/** Replaces each entry's instances by those over these cells. */
karst_status karst_export_scatter_gather(export_scatter *selection, karst_export_job *job, karst_region cells);

void karst_export_scatter_release(export_scatter *selection, const karst_export_job *job);

#endif
