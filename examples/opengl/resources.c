// What is made once: the shaders, the material's textures, the plants' meshes, and the draw list with its pools.
#include "scene.h"

#include <karst/files.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void check(karst_status status, const karst_error *error) {
    if (status != KARST_OK) {
        char text[KARST_ERROR_TEXT_SIZE];
        fprintf(stderr, "%s\n", karst_error_format(error, text, sizeof text));
        exit(EXIT_FAILURE);
    }
}

/** Binds a new texture to a unit. */
static GLuint make_texture(GLenum target, GLuint unit, GLint filter, GLint wrap) {
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, wrap);
    return texture;
}

static GLuint make_buffer(size_t size, const void *data) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, data, GL_STATIC_DRAW);
    return buffer;
}

/* The draw list's two callbacks. The pools of indices are buffers, and the others textures. */

static karst_status resize_pool(void *user, karst_draw_pool pool, uint32_t rows, karst_error *error) {
    (void)error;
    GLuint *name = &((scene *)user)->pools[pool];
    if (pool <= KARST_POOL_CAVE_INDICES) {
        glDeleteBuffers(1, name);
        *name = make_buffer(sizeof(uint32_t) * KARST_POOL_WIDTH * rows, NULL);
    } else {
        glDeleteTextures(1, name);
        *name = make_texture(GL_TEXTURE_2D, pool, GL_NEAREST, GL_CLAMP_TO_EDGE);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R32UI, KARST_POOL_WIDTH, (GLsizei)rows, 0, GL_RED_INTEGER, GL_UNSIGNED_INT,
                     NULL);
    }
    return KARST_OK;
}

static void write_pool(void *user, const karst_upload *upload) {
    scene *s = user;
    s->uploaded_words += upload->count;
    if (upload->pool <= KARST_POOL_CAVE_INDICES) {
        glBindBuffer(GL_COPY_WRITE_BUFFER, s->pools[upload->pool]);
        glBufferSubData(GL_COPY_WRITE_BUFFER, 4 * (GLintptr)upload->first, 4 * (GLsizeiptr)upload->count,
                        upload->words);
    } else {
        glActiveTexture(GL_TEXTURE0 + upload->pool);
        glTexSubImage2D(GL_TEXTURE_2D, 0, (GLint)upload->x, (GLint)upload->y, (GLsizei)upload->width,
                        (GLsizei)upload->height, GL_RED_INTEGER, GL_UNSIGNED_INT, upload->words);
    }
}

/* The material and the plants */

static const GLenum TARGETS[] = {GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_3D};

static GLsizei mip_side(uint32_t side, uint32_t level) {
    return side >> level > 0 ? (GLsizei)(side >> level) : 1;
}

void upload_material_texture(const karst_shading_texture *texture, uint32_t index) {
    const GLint format = (GLint[]){GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGBA32F}[texture->format];
    const GLenum target = TARGETS[texture->dimension], type = format == GL_RGBA32F ? GL_FLOAT : GL_UNSIGNED_BYTE;
    const uint8_t *texels = texture->texels;
    glActiveTexture(GL_TEXTURE0 + MATERIAL_UNIT + index);
    glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, (GLint)texture->level_count - 1);
    for (uint32_t level = 0; level < texture->level_count; level++) {
        const GLsizei width = mip_side(texture->width, level), height = mip_side(texture->height, level);
        if (target == GL_TEXTURE_2D) {
            glTexImage2D(target, (GLint)level, format, width, height, 0, GL_RGBA, type, texels);
        } else {
            glTexImage3D(target, (GLint)level, format, width, height, (GLsizei)texture->depth, 0, GL_RGBA, type,
                         texels);
        }
        texels += (size_t)width * (size_t)height * texture->depth * 4;
    }
}

static void create_material(scene *s, const karst_material_desc *material) {
    MUST(karst_shading_create(material, karst_terrain_get_info(s->terrain)->layer_count, NULL, &s->shading, &error));
    if (karst_shading_get_info(s->shading)->surface_wgsl) {
        fputs("The document's surface file is left out: docs/drawing.md says how to translate it.\n", stderr);
    }
    const karst_shading_texture *texture;
    for (uint32_t i = 0; (texture = karst_shading_get_texture(s->shading, i)); i++) {
        const bool is_filtered = texture->format != KARST_SHADING_RGBA32F;
        make_texture(TARGETS[texture->dimension], MATERIAL_UNIT + i, is_filtered ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST,
                     texture->repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
        // A software driver would take minutes over a frame with it.
        if (texture->level_count > 1 && !strstr((const char *)glGetString(GL_RENDERER), "llvmpipe")) {
            glTexParameteri(TARGETS[texture->dimension], GL_TEXTURE_MAX_ANISOTROPY, 16);
        }
        upload_material_texture(texture, i);
    }
}

static GLuint make_image_array(const karst_image_array *images) {
    const GLuint texture = make_texture(GL_TEXTURE_2D_ARRAY, PLANT_UNIT, GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, (GLint)images->level_count - 1);
    for (uint32_t level = 0; level < images->level_count; level++) {
        glTexImage3D(GL_TEXTURE_2D_ARRAY, (GLint)level, GL_RGBA8, mip_side(images->width, level),
                     mip_side(images->height, level), (GLsizei)images->layer_count, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     images->levels[level]);
    }
    return texture;
}

/** The shaders read a plant's vertices from a texture, so that one call draws all its shapes. */
static GLuint make_vertex_table(const karst_prototype *prototype) {
    enum { ROW = 512, TEXELS = sizeof(karst_prototype_vertex) / 16 };
    const GLsizei count = (GLsizei)(prototype->vertex_count * prototype->shape_count), rows = count / ROW;
    const GLuint texture = make_texture(GL_TEXTURE_2D, PLANT_VERTEX_UNIT, GL_NEAREST, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, TEXELS * ROW, rows + 1, 0, GL_RGBA_INTEGER, GL_UNSIGNED_INT, NULL);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, TEXELS * ROW, rows, GL_RGBA_INTEGER, GL_UNSIGNED_INT, prototype->vertices);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows, TEXELS * (count % ROW), 1, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                    prototype->vertices + (size_t)rows * ROW);
    return texture;
}

static void create_plants(scene *s, karst_scatter_desc desc) {
    desc.on_demand = true; // The draw list keeps those near the eye.
    MUST(karst_scatter_create(s->terrain, &desc, &s->scatter, &error));
    const karst_prototype *prototypes[KARST_MAX_SCATTER_ENTRIES] = {0};
    for (uint32_t i = 0; i < desc.entry_count; i++) {
        const karst_scatter_entry *entry = karst_scatter_get_info(s->scatter, i)->entry;
        karst_prototype *made;
        if (entry->model || entry->mesh) {
            MUST(karst_prototype_create(entry, NULL, &made, &error));
            prototypes[i] = made;
            s->plants[i] = (plant){
                made, make_vertex_table(made),
                make_buffer(sizeof *made->indices * (made->index_counts[0] + made->index_counts[1]), made->indices),
                make_image_array(&made->images), make_image_array(&made->impostors)};
        }
    }
    MUST(karst_draw_list_set_scatter(s->list, s->scatter, prototypes, &error));
}

/* Shaders */

/** One stage: Karst's library of functions, and then this example's own text, which picks its part by `#if`. */
static void attach_stage(GLuint linked, program kind, bool for_shadows, bool is_vertex) {
    static const char *const NAMES[] = {"GROUND", "CAVES", "WALLS", "PLANTS", "IMPOSTORS", "WATER"};
    static const char *const LIBRARIES[] = {"ground", "ground", "ground", "plants", "plants", "water"};
    char header[100], library[1024];
    snprintf(header, sizeof header, "#version 330\n#define %s\n#define %s\n#define FOR_SHADOWS %d\n", NAMES[kind],
             is_vertex ? "VERTEX" : "FRAGMENT", for_shadows);
    snprintf(library, sizeof library, "%s/%s.%s.330.glsl", LIBRARY_FOLDER, LIBRARIES[kind],
             is_vertex ? "vertex" : "fragment");
    karst_bytes files[2];
    MUST(karst_file_read(library, 1 << 24, NULL, &files[0], &error));
    MUST(karst_file_read(EXAMPLE_FOLDER "/scene.glsl", 1 << 24, NULL, &files[1], &error));
    const GLuint shader = glCreateShader(is_vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    glShaderSource(shader, 3, (const GLchar *[]){header, (const GLchar *)files[0].data, (const GLchar *)files[1].data},
                   NULL);
    glCompileShader(shader);
    glAttachShader(linked, shader);
    karst_bytes_release(&files[0], NULL);
    karst_bytes_release(&files[1], NULL);
    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[2048];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fprintf(stderr, "%s: %s\n", NAMES[kind], log);
        exit(EXIT_FAILURE);
    }
}

static GLuint make_program(const scene *s, program kind, bool for_shadows) {
    const GLuint linked = glCreateProgram();
    attach_stage(linked, kind, for_shadows, true);
    attach_stage(linked, kind, for_shadows, false);
    glLinkProgram(linked);
    glUseProgram(linked);
    glUniform1i(glGetUniformLocation(linked, "karst_cave_pool"), KARST_POOL_CAVE_VERTICES);
    glUniform1i(glGetUniformLocation(linked, "karst_height_pool"), KARST_POOL_HEIGHTS);
    glUniform1i(glGetUniformLocation(linked, "karst_blend_pool"), KARST_POOL_BLENDS);
    glUniform1i(glGetUniformLocation(linked, "plant_images"), PLANT_UNIT);
    glUniform1i(glGetUniformLocation(linked, "plant_impostors"), PLANT_UNIT);
    glUniform1i(glGetUniformLocation(linked, "plant_vertex_table"), PLANT_VERTEX_UNIT);
    for (uint32_t i = 0; karst_shading_get_texture(s->shading, i); i++) {
        glUniform1i(glGetUniformLocation(linked, karst_shading_get_texture(s->shading, i)->name),
                    (GLint)(MATERIAL_UNIT + i));
    }
    return linked;
}

static void create_shadow_map(scene *s) {
    s->shadow_map = make_texture(GL_TEXTURE_2D, SHADOW_UNIT, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SHADOW_SIDE, SHADOW_SIDE, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 NULL);
    glGenFramebuffers(1, &s->shadow_target);
    glBindFramebuffer(GL_FRAMEBUFFER, s->shadow_target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, s->shadow_map, 0);
    glDrawBuffer(GL_NONE);
}

void scene_create(scene *s, karst_terrain *terrain, const karst_document_info *document) {
    *s = (scene){.terrain = terrain, .environment = document->environment};
    karst_draw_list_desc desc = karst_draw_list_desc_default();
    desc.resize = resize_pool;
    desc.write = write_pool;
    desc.user = s;
    MUST(karst_draw_list_create(terrain, &desc, &s->list, &error));
    // The water library takes vertices of no kind for the sea's, and spreads them around the eye.
    const karst_water_vertex sea[] = {
        {.position = {-1, 0, 0}}, {.position = {0, 0, -1}}, {.position = {0, 0, 1}}, {.position = {1, 0, 0}}};
    s->sea_vertices = make_buffer(sizeof sea, sea);
    create_material(s, document->material);
    create_plants(s, *document->scatter);
    create_shadow_map(s);
    glGenVertexArrays(PROGRAM_COUNT, s->vertex_arrays);
    for (int kind = 0; kind < PROGRAM_COUNT; kind++) {
        s->programs[false][kind] = make_program(s, kind, false);
        s->programs[true][kind] = make_program(s, kind, true);
    }
}

/** OpenGL's objects go with their context. */
void scene_destroy(scene *s) {
    free(s->instances);
    karst_draw_list_destroy(s->list);
    for (int i = 0; i < KARST_MAX_SCATTER_ENTRIES; i++) {
        karst_prototype_destroy(s->plants[i].prototype);
    }
    karst_scatter_destroy(s->scatter);
    karst_shading_destroy(s->shading);
}
