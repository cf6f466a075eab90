/** A Karst terrain on the GPU, in OpenGL 3.3. */
#ifndef KARST_EXAMPLES_OPENGL_SCENE_H
#define KARST_EXAMPLES_OPENGL_SCENE_H

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

#include <karst/karst.h>

/** Each is bound to the texture unit of its number. */
enum { MAP_HEIGHTS, MAP_NORMALS, MAP_HOLES, MAP_LAYERS, MAP_WEIGHTS, MAP_ALBEDOS, MAP_LOOKS, MAP_COUNT };

typedef struct chunk_mesh {
    GLuint vertex_array, buffers[2];
    GLsizei index_count; /**< 0 when it must be made again. */
    uint32_t level;
} chunk_mesh;

typedef struct scene {
    const karst_terrain *terrain;
    const karst_terrain_info *info;
    uint64_t revision; /**< Of the terrain, as the GPU has it. */
    karst_chunk_view *view;
    chunk_mesh *chunks;
    GLuint program, maps[MAP_COUNT];
    size_t uploaded_texels;
} scene;

/* An example may simply stop when something fails. */
void check(karst_status status, const karst_error *error);
void *allocate(size_t count, size_t size);

void maps_create(scene *s, const karst_material_desc *material);
void maps_update(scene *s, const karst_change *change);

void scene_create(scene *s, const karst_terrain *terrain, const karst_material_desc *material);
/** Catches up with any edits, and draws. The eye is in OpenGL's right-handed space, where north is -Z. */
void scene_draw(scene *s, karst_vec3 eye, const float *view_projection);
/** What OpenGL holds goes with its context. */
void scene_destroy(scene *s);

#endif
