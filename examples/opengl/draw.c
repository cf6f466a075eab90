// One frame: the draw list is updated, and then drawn twice, for the sun's shadow map and for the eye.
#include "scene.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

/** What the shaders of one pass need. Directions and matrices are in Karst's axes, from the eye. */
typedef struct pass {
    scene *s;
    const karst_draw_frame *frame;
    const karst_draw_view *view;
    bool for_shadows;
    mat4 to_clip, to_shadow;
    vec3 to_sun;
} pass;

static void follow(mirror *m, uint32_t version, const void *items, size_t size) {
    if (!m->buffer) {
        glGenBuffers(1, &m->buffer);
    } else if (m->version == version) {
        return;
    }
    m->version = version;
    glBindBuffer(GL_COPY_WRITE_BUFFER, m->buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, items, GL_DYNAMIC_DRAW);
}

/** Uploads those of the frame's arrays whose versions have changed. */
static void follow_frame(scene *s, const karst_draw_frame *frame) {
    for (int kind = 0; kind < KARST_PATCH_KINDS; kind++) {
        const karst_patch_batch *batch = &frame->patches[kind];
        follow(&s->patches[kind], frame->version, batch->patches, sizeof(karst_patch) * batch->shadow_count);
    }
    s->instances = s->instances ? s->instances : calloc(frame->instance_batch_count + 1, sizeof *s->instances);
    if (!s->instances) {
        abort();
    }
    for (uint32_t i = 0; i < frame->instance_batch_count; i++) {
        const karst_instance_batch *batch = &frame->instances[i];
        const size_t count = batch->shadow_count > 0 ? batch->shadow_count : batch->count;
        follow(&s->instances[i], batch->version, batch->instances, sizeof(karst_drawn_instance) * count);
    }
    const karst_water_batch *water = &frame->water;
    follow(&s->water_vertices, water->version, water->vertices, sizeof(karst_water_vertex) * water->vertex_count);
    follow(&s->water_indices, water->version, water->indices, sizeof(uint32_t) * water->index_count);
}

void scene_update(scene *s, karst_draw_view view) {
    const karst_shading_info *shading = karst_shading_get_info(s->shading);
    view.displacement = shading->displacement;
    view.vertex_spacing = shading->vertex_spacing;
    MUST(karst_draw_list_update(s->list, &view, &error));

    const karst_draw_frame *frame = karst_draw_list_get_frame(s->list);
    follow_frame(s, frame);
    karst_shading_view shaded = karst_shading_view_default();
    shaded.eye = frame->focus.position; // The eye, in Karst's own axes.
    shaded.focal_pixels = frame->focal_pixels;
    shaded.time = view.time;
    MUST(karst_shading_update(s->shading, &frame->uniforms, &shaded, &error));
    for (uint32_t i = 0; karst_shading_get_texture(s->shading, i); i++) {
        if (karst_shading_get_texture(s->shading, i)->follows_view) {
            upload_material_texture(karst_shading_get_texture(s->shading, i), i);
        }
    }
}

static GLint uniform(const pass *p, program kind, const char *name) {
    return glGetUniformLocation(p->s->programs[p->for_shadows][kind], name);
}

static void use_program(const pass *p, program kind) {
    const karst_shading_info *shading = karst_shading_get_info(p->s->shading);
    glUseProgram(p->s->programs[p->for_shadows][kind]);
    glBindVertexArray(p->s->vertex_arrays[kind]);
    glUniform4iv(uniform(p, kind, "karst_uniforms"), (GLsizei)shading->uniform_count, shading->uniforms);
    glUniformMatrix4fv(uniform(p, kind, "to_clip"), 1, GL_FALSE, p->for_shadows ? p->to_shadow[0] : p->to_clip[0]);
    glUniformMatrix4fv(uniform(p, kind, "to_shadow"), 1, GL_FALSE, p->to_shadow[0]);
    glUniform3fv(uniform(p, kind, "to_sun"), 1, p->to_sun);
    glUniform1f(uniform(p, kind, "time"), (float)p->view->time);
}

static const void *offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
}

/** Points `count` attributes of four words each, from `first`, at the bound buffer. */
static void set_attributes(GLuint first, GLuint count, GLenum type, size_t stride, size_t start, GLuint divisor) {
    for (GLuint i = 0; i < count; i++) {
        glEnableVertexAttribArray(first + i);
        glVertexAttribDivisor(first + i, divisor);
        if (type == GL_INT) {
            glVertexAttribIPointer(first + i, 4, type, (GLsizei)stride, offset(start + 16 * (size_t)i));
        } else {
            glVertexAttribPointer(first + i, 4, type, GL_FALSE, (GLsizei)stride, offset(start + 16 * (size_t)i));
        }
    }
}

static void draw_indexed(const pass *p, GLuint indices, uint32_t first, uint32_t count, uint32_t instances) {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)count, GL_UNSIGNED_INT, offset(4 * (size_t)first),
                            (GLsizei)instances);
    p->s->draw_calls += !p->for_shadows && instances > 0 && count > 0;
}

static void draw_ground(const pass *p) {
    for (int kind = 0; kind < KARST_PATCH_KINDS; kind++) {
        const karst_patch_batch *batch = &p->frame->patches[kind];
        const uint32_t count = p->for_shadows ? batch->shadow_count : batch->count;
        use_program(p, kind == KARST_PATCHES_WALLS ? WALLS : GROUND);
        glBindBuffer(GL_ARRAY_BUFFER, p->s->patches[kind].buffer);
        set_attributes(0, 3, GL_INT, sizeof(karst_patch), 0, 1);
        draw_indexed(p, p->s->pools[KARST_POOL_PATCH_INDICES], batch->first_index, batch->index_count, count);
    }
    use_program(p, CAVES);
    for (uint32_t i = 0; i < (p->for_shadows ? p->frame->cave_shadow_count : p->frame->cave_count); i++) {
        const karst_cave_draw *cave = &p->frame->caves[i];
        draw_indexed(p, p->s->pools[KARST_POOL_CAVE_INDICES], cave->first_index, cave->index_count, 1);
    }
}

static void draw_plants(const pass *p, const karst_instance_batch *batch, uint32_t count) {
    const plant *drawn = &p->s->plants[batch->entry];
    const program kind = batch->level < KARST_MESH_LEVELS ? PLANTS : IMPOSTORS;
    use_program(p, kind);
    glUniform4iv(uniform(p, kind, "karst_plant_uniforms"), sizeof *batch->uniforms / 16,
                 (const GLint *)batch->uniforms);
    glActiveTexture(GL_TEXTURE0 + PLANT_UNIT);
    glBindTexture(GL_TEXTURE_2D_ARRAY, kind == PLANTS ? drawn->images : drawn->impostors);
    glBindBuffer(GL_ARRAY_BUFFER, p->s->instances[batch - p->frame->instances].buffer);
    set_attributes(0, 2, GL_FLOAT, sizeof(karst_drawn_instance), 0, 1);
    if (kind == PLANTS) {
        glActiveTexture(GL_TEXTURE0 + PLANT_VERTEX_UNIT);
        glBindTexture(GL_TEXTURE_2D, drawn->vertices);
        draw_indexed(p, drawn->indices, batch->first_index, batch->index_count, count);
    } else {
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
        p->s->draw_calls += !p->for_shadows;
    }
}

/** `karst_water_uniforms` in the water library. */
typedef struct water_uniforms {
    float origin[3], time, wave_origin[2], pixel_angle, padding;
    float sea_color[3], sea_clarity, has_sea, sea_height, sea_waves, sea_reach;
    karst_terrain_uniforms ground;
} water_uniforms;

static void set_water_uniforms(const pass *p) {
    const karst_environment_desc *sea = p->s->environment;
    const karst_vec3 eye = p->frame->focus.position;
    water_uniforms u = {.time = (float)p->view->time,
                        .wave_origin = {(float)fmod(eye.x, 8192), (float)fmod(eye.z, 8192)},
                        .pixel_angle = (float)(1 / p->frame->focal_pixels),
                        .sea_clarity = (float)sea->sea_clarity,
                        .has_sea = sea->sea,
                        .sea_height = (float)(sea->sea_level - eye.y),
                        .sea_waves = (float)sea->sea_waves,
                        .sea_reach = (float)(2 * p->view->far_distance),
                        .ground = p->frame->uniforms};
    for (int i = 0; i < 3; i++) {
        u.origin[i] = p->frame->origin_offset[i];
        u.sea_color[i] = (float)pow(sea->sea_color[i], 2.2);
    }
    glUniform4iv(uniform(p, WATER, "karst_water_uniforms"), sizeof u / 16, (const GLint *)&u);
}

static void use_water_vertices(GLuint buffer) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    set_attributes(0, 2, GL_FLOAT, sizeof(karst_water_vertex), 0, 0);
    set_attributes(2, 1, GL_FLOAT, sizeof(karst_water_vertex), offsetof(karst_water_vertex, slope), 0);
}

static void draw_water(const pass *p) {
    use_program(p, WATER);
    set_water_uniforms(p);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    if (p->s->environment->sea) {
        use_water_vertices(p->s->sea_vertices);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        p->s->draw_calls++;
    }
    use_water_vertices(p->s->water_vertices.buffer);
    draw_indexed(p, p->s->water_indices.buffer, 0, p->frame->water.index_count, 1);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

static void draw_pass(const pass *p, GLuint target, int width, int height) {
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glActiveTexture(GL_TEXTURE0 + SHADOW_UNIT);
    glBindTexture(GL_TEXTURE_2D, p->for_shadows ? 0 : p->s->shadow_map);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    (p->for_shadows ? glDisable : glEnable)(GL_CULL_FACE);
    draw_ground(p);
    glDisable(GL_CULL_FACE);
    for (uint32_t i = 0; i < p->frame->instance_batch_count; i++) {
        const karst_instance_batch *batch = &p->frame->instances[i];
        const uint32_t count = p->for_shadows ? batch->shadow_count : batch->count;
        if (count > 0) {
            draw_plants(p, batch, count);
        }
    }
}

void scene_draw(scene *s, const karst_draw_view *view, int width, int height) {
    const float reach = (float)view->shadow_distance;
    pass p = {.s = s, .frame = karst_draw_list_get_frame(s->list), .view = view, .for_shadows = true};
    glm_vec3_copy((vec3){(float)view->to_sun.x, (float)view->to_sun.y, (float)view->to_sun.z}, p.to_sun);
    mat4 turn;
    glm_lookat(p.to_sun, GLM_VEC3_ZERO, (vec3){0.01F, 0, 1}, turn);
    glm_ortho(-reach, reach, -reach, reach, -2 * reach, 2 * reach, p.to_shadow);
    glm_mat4_mul(p.to_shadow, turn, p.to_shadow);
    memcpy(p.to_clip, view->matrix, sizeof p.to_clip);
    // OpenGL's axes are right-handed, and Karst's shaders give positions in Karst's own.
    glm_scale(p.to_shadow, (vec3){1, 1, -1});
    glm_scale(p.to_clip, (vec3){1, 1, -1});
    p.to_sun[2] = -p.to_sun[2];

    s->draw_calls = 0;
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.6F, 0.8F, 1, 1);
    draw_pass(&p, s->shadow_target, SHADOW_SIDE, SHADOW_SIDE);
    p.for_shadows = false;
    draw_pass(&p, 0, width, height);
    draw_water(&p);
}
