// Draws a terrain in plain OpenGL, for hosts that have a renderer of their own. README.md says how to run it.
#include "scene.h"

#include <cglm/cglm.h>
#include <karst/files.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 800, HEIGHT = 500 };

/** The camera looks down at 30 degrees on the middle of the terrain. */
typedef struct orbit {
    float turn, distance, target_height;
} orbit;

static karst_draw_view view_from(const scene *s, orbit camera, int width, int height) {
    const float level = camera.distance * cosf(glm_rad(30));
    vec3 eye = {level * sinf(camera.turn), camera.distance / 2, level * cosf(camera.turn)};
    const float ground = (float)karst_height_at(s->terrain, eye[0], -eye[2]) - camera.target_height;
    eye[1] = fmaxf(eye[1], ground + 1.8F);
    const float near_distance = fminf(camera.distance / 50, (eye[1] - ground) / 6);
    karst_draw_view view = karst_draw_view_default();
    view.conventions = KARST_RIGHT_HANDED;
    view.eye = (karst_vec3){eye[0], eye[1] + camera.target_height, eye[2]};
    view.far_distance = camera.distance + 2 * karst_terrain_get_info(s->terrain)->width;
    view.picture_height = (uint32_t)height;
    view.time = glfwGetTime();
    view.shadow_distance = 2 * camera.distance + 30;
    const double azimuth = glm_rad((float)s->environment->sun_azimuth),
                 up = glm_rad((float)s->environment->sun_elevation);
    view.to_sun = (karst_vec3){sin(azimuth) * cos(up), sin(up), -cos(azimuth) * cos(up)};

    // The matrix turns and projects, but does not move: all positions are from the eye, so floats are enough.
    mat4 turn, projection;
    glm_vec3_negate(eye);
    glm_lookat(GLM_VEC3_ZERO, eye, GLM_YUP, turn);
    glm_perspective(glm_rad(45), (float)width / (float)height, near_distance, (float)view.far_distance, projection);
    glm_mat4_mul(projection, turn, projection);
    memcpy(view.matrix, projection, sizeof view.matrix);
    return view;
}

/** With `patient`, a world's tiles are waited for. Otherwise they show as they come. */
static void draw(scene *s, orbit camera, int width, int height, bool patient) {
    karst_draw_view view = view_from(s, camera, width, height);
    view.time = patient ? 0 : view.time;
    scene_update(s, view);
    karst_world *world = karst_terrain_get_world(s->terrain);
    if (world) {
        MUST(karst_world_set_focus(world, &karst_draw_list_get_frame(s->list)->focus, 1, &error));
        MUST(patient ? karst_world_wait(world, &error) : karst_world_update(world, &error));
        scene_update(s, view);
    }
    scene_draw(s, &view, width, height);
}

static void dig(karst_terrain *terrain) {
    karst_dab_desc dab = karst_dab_desc_default();
    dab.tool = KARST_TOOL_DIG;
    dab.position.y = karst_floor_at(terrain, (karst_vec3){0, karst_terrain_get_info(terrain)->heights.high, 0});
    dab.radius = 6;
    MUST(karst_terrain_dab(terrain, &dab, &error));
    MUST(karst_terrain_commit(terrain, &error));
}

static void save_picture(scene *s, orbit camera, const char *path) {
    static uint8_t pixels[HEIGHT][WIDTH][3];
    s->uploaded_words = 0;
    draw(s, camera, WIDTH, HEIGHT, true);
    for (int row = 0; row < HEIGHT; row++) {
        glReadPixels(0, HEIGHT - 1 - row, WIDTH, 1, GL_RGB, GL_UNSIGNED_BYTE, pixels[row]);
    }
    MUST(karst_png_save(path, &(karst_image){WIDTH, HEIGHT, 3, KARST_PIXEL_U8, pixels}, NULL, &error));
    printf("%s: %u draw calls, %.0f triangles, %zu bytes uploaded\n", path, s->draw_calls,
           (double)karst_draw_list_get_frame(s->list)->triangles, 4 * s->uploaded_words);
}

static void run_window(GLFWwindow *window, scene *s, orbit camera) {
    glfwSwapInterval(1);
    glfwShowWindow(window);
    for (double last = glfwGetTime(); !glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE);) {
        const float seconds = (float)(glfwGetTime() - last);
        last += seconds;
        camera.turn += seconds * (float)(glfwGetKey(window, GLFW_KEY_RIGHT) - glfwGetKey(window, GLFW_KEY_LEFT));
        camera.distance *= expf(seconds * (float)(glfwGetKey(window, GLFW_KEY_DOWN) - glfwGetKey(window, GLFW_KEY_UP)));
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        if (width > 0 && height > 0) {
            draw(s, camera, width, height, false);
        }
        glfwSwapBuffers(window);
        const bool was_down = glfwGetKey(window, GLFW_KEY_SPACE);
        glfwPollEvents();
        if (glfwGetKey(window, GLFW_KEY_SPACE) && !was_down) {
            dig(s->terrain);
        }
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
    const bool asks_to_stream = count > 1 && strcmp(arguments[1], "--stream") == 0;
    count -= asks_to_stream, arguments += asks_to_stream;
    if (count != 2 && count != 4 && count != 5) {
        fputs("usage: opengl_example [--stream] DOC [BEFORE.png AFTER.png [METRES]]\n", stderr);
        return EXIT_FAILURE;
    }
    karst_document *document;
    karst_terrain *terrain;
    karst_world *world = NULL;
    if (asks_to_stream || karst_path_is_world(arguments[1])) {
        MUST(karst_world_load_with_document(arguments[1], NULL, NULL, &world, &document, &error));
        MUST(karst_world_wait_for_area(world, (karst_vec2){0, 0}, (karst_vec2){1, 1}, &error));
        terrain = karst_world_get_terrain(world);
    } else {
        MUST(karst_document_load(arguments[1], NULL, &document, &error));
        MUST(karst_document_build(document, &terrain, &error));
    }

    GLFWwindow *window = open_window();
    scene s;
    scene_create(&s, terrain, karst_document_get_info(document));
    const double distance = count == 5 ? strtod(arguments[4], NULL) : 0.75 * karst_terrain_get_info(terrain)->width;
    const orbit camera = {0, (float)distance, (float)karst_height_at(terrain, 0, 0)};
    if (count == 2) {
        run_window(window, &s, camera);
    } else {
        save_picture(&s, camera, arguments[2]);
        dig(terrain);
        save_picture(&s, camera, arguments[3]);
    }
    scene_destroy(&s);
    glfwTerminate();
    if (world) {
        karst_world_close(world);
    } else {
        karst_terrain_destroy(terrain);
    }
    karst_document_destroy(document);
    return EXIT_SUCCESS;
}
