// Draws a terrain in plain OpenGL, for hosts that have a renderer of their own.
//
//     opengl_example DOC                        a window: the arrow keys orbit and zoom, and Space raises a volcano
//     opengl_example DOC BEFORE.png AFTER.png   two pictures, before and after the volcano
#include "scene.h"

#include <cglm/cglm.h>
#include <karst/files.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 800, HEIGHT = 500 };

/** The camera looks down at 30 degrees on the middle of the terrain. */
typedef struct orbit {
    float turn, distance;
} orbit;

static karst_region middle_of(int32_t columns, int32_t rows, int32_t fraction) {
    const int32_t width = columns / fraction + 1;
    const int32_t depth = rows / fraction + 1;
    return (karst_region){(columns - width) / 2, (rows - depth) / 2, width, depth};
}

/** 1 in the middle of a region, falling to 0 at its sides. */
static double cone(karst_region region, int32_t index) {
    const int32_t row = index / region.width;
    return fmax(1 - hypot((2 * (index % region.width) + 1.0) / region.width - 1, (2 * row + 1.0) / region.depth - 1),
                0);
}

/** Changes every kind of map: a cone of the last layer, with a hole in its top. */
static void raise_volcano(karst_terrain *terrain) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const karst_region samples = middle_of(info->samples_x, info->samples_z, 4);
    const karst_region texels = middle_of(info->texels_x, info->texels_z, 6);
    const karst_region cells = middle_of(info->samples_x - 1, info->samples_z - 1, 24);
    float *heights = allocate((size_t)samples.width * (size_t)samples.depth, sizeof *heights);
    uint8_t *weights = allocate((size_t)texels.width, (size_t)texels.depth);
    uint8_t *holes = allocate((size_t)cells.width, (size_t)cells.depth);
    karst_read_heights(terrain, samples, 1, heights);
    for (int32_t i = 0; i < samples.width * samples.depth; i++) {
        heights[i] += (float)(cone(samples, i) * info->width / 8);
    }
    for (int32_t i = 0; i < texels.width * texels.depth; i++) {
        weights[i] = (uint8_t)fmin(cone(texels, i) * 1024, 255);
    }
    for (int32_t i = 0; i < cells.width * cells.depth; i++) {
        holes[i] = cone(cells, i) > 0;
    }
    karst_error error;
    check(karst_terrain_set_heights(terrain, samples, heights, &error), &error);
    check(karst_terrain_set_weights(terrain, info->layer_count - 1, texels, weights, &error), &error);
    check(karst_terrain_set_holes(terrain, cells, holes, &error), &error);
    check(karst_terrain_commit(terrain, &error), &error);
    free(heights);
    free(weights);
    free(holes);
}

static void draw(scene *s, orbit camera, float target_height, int width, int height) {
    const float level = camera.distance * cosf(glm_rad(30));
    vec3 target = {0, target_height, 0};
    vec3 eye = {level * sinf(camera.turn), target_height + camera.distance / 2, level * cosf(camera.turn)};
    mat4 view, projection, view_projection;
    glm_lookat(eye, target, GLM_YUP, view);
    glm_perspective(glm_rad(45), (float)width / (float)height, camera.distance / 100,
                    camera.distance + (float)(s->info->width + s->info->depth), projection);
    glm_mat4_mul(projection, view, view_projection);
    glViewport(0, 0, width, height);
    glClearColor(0.6F, 0.8F, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    scene_draw(s, (karst_vec3){eye[0], eye[1], eye[2]}, view_projection[0]);
}

static void save_picture(const scene *s, const char *path) {
    uint8_t *pixels = allocate((size_t)WIDTH * HEIGHT, 3);
    for (int row = 0; row < HEIGHT; row++) {
        glReadPixels(0, HEIGHT - 1 - row, WIDTH, 1, GL_RGB, GL_UNSIGNED_BYTE, pixels + (size_t)row * WIDTH * 3);
    }
    karst_error error;
    check(karst_png_save(path, &(karst_image){WIDTH, HEIGHT, 3, KARST_PIXEL_U8, pixels}, NULL, &error), &error);
    free(pixels);
    const karst_chunk_list *list = karst_chunk_view_get_list(s->view);
    uint32_t coarse = 0;
    for (uint32_t i = 0; i < list->visible_chunks; i++) {
        coarse += list->visible[i].level > 0;
    }
    printf("%s: %u of %u chunks drawn, %u of them coarse; %zu texels uploaded\n", path, list->visible_chunks,
           list->chunk_count, coarse, s->uploaded_texels);
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode, (void)modifiers;
    if (action == GLFW_PRESS && key == GLFW_KEY_SPACE) {
        raise_volcano(glfwGetWindowUserPointer(window));
    } else if (key == GLFW_KEY_ESCAPE) {
        glfwSetWindowShouldClose(window, GLFW_TRUE);
    }
}

static void run_window(GLFWwindow *window, scene *s, orbit camera, float target_height) {
    glfwSetKeyCallback(window, on_key);
    glfwSwapInterval(1);
    glfwShowWindow(window);
    while (!glfwWindowShouldClose(window)) {
        const float seconds = (float)glfwGetTime();
        glfwSetTime(0);
        camera.turn += seconds * (float)(glfwGetKey(window, GLFW_KEY_RIGHT) - glfwGetKey(window, GLFW_KEY_LEFT));
        camera.distance *= expf(seconds * (float)(glfwGetKey(window, GLFW_KEY_DOWN) - glfwGetKey(window, GLFW_KEY_UP)));
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        draw(s, camera, target_height, width, height);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

static GLFWwindow *open_window(void) {
    GLFWwindow *window = NULL;
    if (glfwInit()) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        window = glfwCreateWindow(WIDTH, HEIGHT, "Karst in OpenGL", NULL, NULL);
    }
    if (!window) {
        fputs("This example needs a display with OpenGL 3.3; without one, run it under xvfb-run.\n", stderr);
        exit(EXIT_FAILURE);
    }
    glfwMakeContextCurrent(window);
    return window;
}

int main(int count, char **arguments) {
    if (count != 2 && count != 4) {
        fputs("usage: opengl_example DOC [BEFORE.png AFTER.png]\n", stderr);
        return EXIT_FAILURE;
    }
    karst_document *document;
    karst_terrain *terrain;
    karst_error error;
    check(karst_document_load(arguments[1], NULL, &document, &error), &error);
    check(karst_document_build(document, &terrain, &error), &error);

    GLFWwindow *window = open_window();
    glfwSetWindowUserPointer(window, terrain);
    scene s;
    scene_create(&s, terrain, karst_document_get_info(document)->material);
    const orbit camera = {0, (float)(0.75 * s.info->width)};
    const float target_height = (float)(s.info->heights.low + s.info->heights.high) / 2;
    if (count == 2) {
        run_window(window, &s, camera, target_height);
    } else {
        draw(&s, camera, target_height, WIDTH, HEIGHT);
        save_picture(&s, arguments[2]);
        raise_volcano(terrain);
        s.uploaded_texels = 0;
        draw(&s, camera, target_height, WIDTH, HEIGHT);
        save_picture(&s, arguments[3]);
    }
    scene_destroy(&s);
    glfwTerminate();
    karst_terrain_destroy(terrain);
    karst_document_destroy(document);
    return EXIT_SUCCESS;
}
