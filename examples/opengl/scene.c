// Karst picks the chunks and their levels; this file keeps a mesh for each, and draws them.
#include "scene.h"

#include <karst/files.h>
#include <stdio.h>
#include <stdlib.h>

#define CONVENTIONS (KARST_RIGHT_HANDED | KARST_CLIP_MINUS_ONE_TO_ONE)

void check(karst_status status, const karst_error *error) {
    if (status != KARST_OK) {
        char text[KARST_ERROR_TEXT_SIZE];
        fprintf(stderr, "%s\n", karst_error_format(error, text, sizeof text));
        exit(EXIT_FAILURE);
    }
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (!memory) {
        fputs("out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

static void attach_shader(GLuint program, GLenum stage, const char *path) {
    karst_bytes source;
    karst_error error;
    check(karst_file_read(path, 1 << 20, NULL, &source, &error), &error);
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, (const GLchar *[]){(const GLchar *)source.data}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    karst_bytes_release(&source, NULL);
    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[2048];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fprintf(stderr, "%s: %s\n", path, log);
        exit(EXIT_FAILURE);
    }
}

void scene_create(scene *s, const karst_terrain *terrain, const karst_material_desc *material) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    *s = (scene){.terrain = terrain, .info = info, .program = glCreateProgram()};
    s->chunks = allocate((size_t)info->chunks_x * (size_t)info->chunks_z, sizeof *s->chunks);
    karst_error error;
    check(karst_chunk_view_create(terrain, &s->view, &error), &error);
    maps_create(s, material);

    attach_shader(s->program, GL_VERTEX_SHADER, SHADER_FOLDER "/terrain.vert");
    attach_shader(s->program, GL_FRAGMENT_SHADER, SHADER_FOLDER "/terrain.frag");
    glLinkProgram(s->program);
    glUseProgram(s->program);
    static const char *const names[MAP_COUNT] = {"heights", "normals", "holes", "layers",
                                                 "weights", "albedos", "looks"};
    for (int map = 0; map < MAP_COUNT; map++) {
        glUniform1i(glGetUniformLocation(s->program, names[map]), map);
    }
    glUniform2f(glGetUniformLocation(s->program, "size"), (float)info->width, (float)info->depth);
    glUniform1i(glGetUniformLocation(s->program, "fallback"), (GLint)info->fallback_layer);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
}

static void upload_chunk(const scene *s, karst_chunk chunk, chunk_mesh *mesh) {
    karst_chunk_buffers buffers = karst_chunk_buffers_default();
    const karst_chunk_size size = karst_chunk_mesh_size(s->terrain, chunk);
    buffers.conventions = CONVENTIONS;
    buffers.capacity = size;
    buffers.positions = allocate(size.vertex_count, 3 * sizeof(float));
    buffers.indices = allocate(size.index_count, sizeof(uint32_t));
    karst_error error;
    check(karst_chunk_mesh_write(s->terrain, chunk, &buffers, &error), &error);

    if (mesh->vertex_array == 0) {
        glGenVertexArrays(1, &mesh->vertex_array);
        glGenBuffers(2, mesh->buffers);
    }
    glBindVertexArray(mesh->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(3 * sizeof(float) * size.vertex_count), buffers.positions,
                 GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(sizeof(uint32_t) * size.index_count), buffers.indices,
                 GL_STATIC_DRAW);
    mesh->index_count = (GLsizei)size.index_count;
    mesh->level = chunk.level;
    free(buffers.positions);
    free(buffers.indices);
}

/** The first change that a new scene is told of covers everything. */
static void apply_change(void *user, const karst_terrain *terrain, const karst_change *change) {
    (void)terrain;
    scene *s = user;
    maps_update(s, change);
    for (int32_t z = change->chunks.z; z < change->chunks.z + change->chunks.depth; z++) {
        for (int32_t x = change->chunks.x; x < change->chunks.x + change->chunks.width; x++) {
            s->chunks[z * s->info->chunks_x + x].index_count = 0;
        }
    }
}

void scene_draw(scene *s, karst_vec3 eye, const float *view_projection) {
    s->revision = karst_terrain_changes(s->terrain, s->revision, apply_change, s);

    karst_chunk_camera camera = karst_chunk_camera_default();
    camera.conventions = CONVENTIONS;
    camera.eye = eye;
    camera.view_projection = view_projection;
    karst_error error;
    check(karst_chunk_view_update(s->view, &camera, &error), &error);

    glUniformMatrix4fv(glGetUniformLocation(s->program, "view_projection"), 1, GL_FALSE, view_projection);
    const karst_chunk_list *list = karst_chunk_view_get_list(s->view);
    for (const karst_chunk *chunk = list->visible; chunk < list->visible + list->visible_chunks; chunk++) {
        chunk_mesh *mesh = &s->chunks[chunk->z * s->info->chunks_x + chunk->x];
        if (mesh->index_count == 0 || mesh->level != chunk->level) {
            upload_chunk(s, *chunk, mesh);
        }
        glBindVertexArray(mesh->vertex_array);
        glDrawElements(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_INT, NULL);
    }
}

void scene_destroy(scene *s) {
    karst_chunk_view_destroy(s->view);
    free(s->chunks);
}
