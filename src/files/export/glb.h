/** A binary glTF file while it is put together. Each function that adds something returns its index. */
#ifndef KARST_FILES_EXPORT_GLB_H
#define KARST_FILES_EXPORT_GLB_H

#include "files/export/instances.h"
#include "files/export/json.h"

#define GLB_INSTANCING "EXT_mesh_gpu_instancing"
#define GLB_SPECULAR "KHR_materials_specular"

enum {
    GL_UNSIGNED_INT = 5125,
    GL_FLOAT = 5126,
    GL_LINEAR = 9729,
    GL_LINEAR_MIPMAP_LINEAR = 9987,
    GL_CLAMP_TO_EDGE = 33071,
    GL_ARRAY_BUFFER = 34962,
    GL_ELEMENT_ARRAY_BUFFER = 34963
};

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

/** `low` and `high` are taken, and may be NULL. */
int karst_glb_add_vectors(glb *g, const float *values, uint32_t count, uint32_t width, json_t *low, json_t *high);
int karst_glb_add_positions(glb *g, const float *positions, uint32_t count);
int karst_glb_add_indices(glb *g, const uint32_t *indices, size_t count);
int karst_glb_add_image(glb *g, const karst_bytes *png);

/** The node of a stand that has instances, which has them as its children or repeats its mesh by GLB_INSTANCING. */
int karst_glb_add_stand(glb *g, const export_stand *stand);

#endif
