/** A binary glTF file while it is put together. Each function that adds something returns its index. */
#ifndef KARST_FILES_EXPORT_GLB_H
#define KARST_FILES_EXPORT_GLB_H

#include "files/export/instances.h"
#include "files/export/job.h"
#include "files/model/actor/gltf_enums.h"

#define GLB_INSTANCING "EXT_mesh_gpu_instancing"
#define GLB_SPECULAR "KHR_materials_specular"

typedef enum gltf_list { MESHES, MATERIALS, TEXTURES, IMAGES, SAMPLERS, ACCESSORS, VIEWS, NODES, LIST_COUNT } gltf_list;

typedef struct binary_piece {
    const void *data;
    size_t size;
    struct binary_piece *next;
} binary_piece;

typedef struct glb {
    karst_export_job *job;
    karst_arena arena;
    json_t *lists[LIST_COUNT];
    binary_piece *pieces, **last_link;
    uint64_t binary_size;
    bool uses_instancing, uses_specular;
    /** Instances are nodes that follow all those of `lists`, and are too many to hold as JSON values. */
    char *instance_text;
    size_t instance_text_size, instance_text_capacity;
    json_int_t next_instance_node;
} glb;

/** Lives until the file is written. Running out of memory fails the job. */
void *karst_glb_allocate(glb *g, size_t count, size_t size);

int karst_glb_add(glb *g, gltf_list list, json_t *item);

/** `target` is 0 for what is neither vertices nor indices. */
int karst_glb_add_view(glb *g, const void *data, size_t size, int target);

/** It takes ownership of `low` and `high`, which may be NULL. */
int karst_glb_add_vectors(glb *g, const float *values, uint32_t count, uint32_t width, json_t *low, json_t *high);
int karst_glb_add_positions(glb *g, const float *positions, uint32_t count);
int karst_glb_add_indices(glb *g, const uint32_t *indices, size_t count);
int karst_glb_add_image(glb *g, const karst_bytes *png);

/** Adds the node of a scatter entry. Its instances are its children, or repeat its mesh through GLB_INSTANCING. */
int karst_glb_add_entry(glb *g, const export_entry *group);

#endif
