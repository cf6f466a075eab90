/** A terrain in OpenGL 3.3: a draw list, and the GPU objects that it fills. */
#ifndef SCENE_H
#define SCENE_H

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <karst/karst.h>
#include <karst/shading.h>

typedef enum program { GROUND, CAVES, WALLS, PLANTS, IMPOSTORS, WATER, PROGRAM_COUNT } program;

/** Texture units. The pools take those of their own numbers, and the material's textures come last. */
enum { SHADOW_UNIT = 0, PLANT_UNIT = 1, PLANT_VERTEX_UNIT = KARST_POOL_COUNT, MATERIAL_UNIT };

enum { SHADOW_SIDE = 1024 };

typedef struct plant {
    karst_prototype *prototype;
    GLuint vertices, indices, images, impostors;
} plant;

/** A buffer that follows one array of the draw list's frame, and the version of it that it holds. */
typedef struct mirror {
    GLuint buffer;
    uint32_t version;
} mirror;

typedef struct scene {
    const karst_environment_desc *environment;
    karst_terrain *terrain;
    karst_draw_list *list;
    karst_shading *shading;
    karst_scatter *scatter;
    plant plants[KARST_MAX_SCATTER_ENTRIES];
    GLuint programs[2][PROGRAM_COUNT]; /**< For the eye, and for the shadow map. */
    GLuint vertex_arrays[PROGRAM_COUNT];
    GLuint pools[KARST_POOL_COUNT]; /**< Index buffers, and then textures. */
    mirror patches[KARST_PATCH_KINDS], water_vertices, water_indices;
    mirror *instances; /**< One for each of the frame's batches, from the first update on. */
    GLuint sea_vertices;
    GLuint shadow_map, shadow_target;
    size_t uploaded_words;
    uint32_t draw_calls;
} scene;

/** Ends the program unless the call succeeds. Its last argument is `&error`. */
#define MUST(call)                                                                                                     \
    do {                                                                                                               \
        karst_error error;                                                                                             \
        check(call, &error);                                                                                           \
    } while (0)
void check(karst_status status, const karst_error *error);

/* In resources.c. */
void scene_create(scene *s, karst_terrain *terrain, const karst_document_info *document);
void scene_destroy(scene *s);
void upload_material_texture(const karst_shading_texture *texture, uint32_t index);

/* In draw.c. `view` has the camera, and the rest of it is filled in here. */
void scene_update(scene *s, karst_draw_view view);
void scene_draw(scene *s, const karst_draw_view *view, int width, int height);

#endif
