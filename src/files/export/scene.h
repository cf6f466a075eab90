/** What a mesh file holds, whatever its format. Space is right-handed, and V runs up a texture. */
#ifndef KARST_FILES_EXPORT_SCENE_H
#define KARST_FILES_EXPORT_SCENE_H

#include "files/export/instances.h"
#include "karst/mesh.h"

/** A run of triangles, and their material. */
typedef struct export_surface {
    const char *name;
    uint32_t first_triangle, triangle_count;
    karst_vec3 color;                  /**< Linear. */
    karst_bytes color_png, normal_png; /**< Both for baked ground, the first for a cave, or neither. */
    double repeat;                     /**< Metres between the repeats of a cave's image; otherwise 0. */
    double aspect;                     /**< That image's width over its height. */
    bool is_water;                     /**< It is smooth, and lets the ground show through. */
} export_surface;

/** One object of the file. */
typedef struct export_part {
    const char *name;
    const karst_mesh *mesh; /**< With its origin at zero. */
    const export_surface *surfaces;
    uint32_t surface_count;
} export_part;

typedef struct export_scene {
    const export_part *parts;
    uint32_t part_count;
    const export_scatter *selection;
} export_scene;

/** Each writes `stem` with the job's extension. */
karst_status karst_export_glb(karst_export_job *job, const char *stem, const export_scene *scene);
karst_status karst_export_obj(karst_export_job *job, const char *stem, const export_scene *scene);

#endif
