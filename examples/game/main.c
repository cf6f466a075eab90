/** Camp: swim, fell a tree, dig a cave and light a fire in it. This file has the window, the keys and the picture. */
#include "play.h"

#include <karst/files.h>
#include <karst/glfw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

static const double WALKING_SPEED = 4, RUNNING_SPEED = 9, DEGREES_A_PIXEL = 0.15, DEGREES_A_SECOND = 70;
static const double LONGEST_FRAME = 0.25;

typedef struct session {
    game game;
    double pointer[2];
    GLFWwindow *window;
    karst_world *world;
    karst_renderer *renderer;
    uint32_t flame_model;
} session;

static bool holds(const session *self, int key) {
    return glfwGetKey(self->window, key) == GLFW_PRESS;
}

static double axis(const session *self, int positive_key, int negative_key) {
    return holds(self, positive_key) - holds(self, negative_key);
}

static void turn(session *self, double right, double up) {
    self->game.progress.bearing += right;
    self->game.progress.pitch = fmin(fmax(self->game.progress.pitch + up, -89), 89);
}

/** A click takes the mouse, which then turns the head. */
static void follow_mouse(session *self) {
    double x, y;
    glfwGetCursorPos(self->window, &x, &y);
    if (glfwGetInputMode(self->window, GLFW_CURSOR) == GLFW_CURSOR_DISABLED) {
        turn(self, (x - self->pointer[0]) * DEGREES_A_PIXEL, (self->pointer[1] - y) * DEGREES_A_PIXEL);
    } else if (glfwGetMouseButton(self->window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) {
        glfwSetInputMode(self->window, GLFW_CURSOR, GLFW_CURSOR_DISABLED);
    }
    glfwGetCursorPos(self->window, &self->pointer[0], &self->pointer[1]);
}

static void step(session *self) {
    turn(self, axis(self, GLFW_KEY_RIGHT, GLFW_KEY_LEFT) * DEGREES_A_SECOND * STEP_SECONDS,
         axis(self, GLFW_KEY_UP, GLFW_KEY_DOWN) * DEGREES_A_SECOND * STEP_SECONDS);
    const double forward = axis(self, GLFW_KEY_W, GLFW_KEY_S), right = axis(self, GLFW_KEY_D, GLFW_KEY_A);
    const double pace = holds(self, GLFW_KEY_LEFT_SHIFT) ? RUNNING_SPEED : WALKING_SPEED;
    const double speed = pace / fmax(hypot(forward, right), 1);
    const karst_vec3 way = karst_compass_direction(self->game.progress.bearing, 0);
    const controls input = {
        .walk = {speed * (forward * way.x + right * way.z), speed * (forward * way.z - right * way.x)},
        .jumps = holds(self, GLFW_KEY_SPACE),
        .chops = holds(self, GLFW_KEY_E),
        .digs = holds(self, GLFW_KEY_G),
        .lights = holds(self, GLFW_KEY_F),
    };
    game_step(&self->game, &input);
}

/** Each fire is a flame, which is an actor, and a light that flickers with it. */
static void show_fires(const session *self, double time, karst_actor *flames, karst_light *lights) {
    const double flicker = 1 + 0.15 * sin(13 * time) * sin(7.3 * time);
    for (int i = 0; i < self->game.progress.fire_count; i++) {
        flames[i] = karst_actor_default();
        flames[i].model = self->flame_model;
        flames[i].position = self->game.progress.fires[i];
        flames[i].scale.y = flicker;
        flames[i].yaw = 200 * time;
        lights[i] = karst_light_default();
        lights[i].position = above(flames[i].position, 0.8);
        lights[i].color[1] = 0.65;
        lights[i].color[2] = 0.3;
        lights[i].intensity = 3 * flicker;
    }
}

static void draw(session *self, double time) {
    int width, height;
    glfwGetFramebufferSize(self->window, &width, &height);
    karst_target target = karst_target_default();
    target.width = (uint32_t)width;
    target.height = (uint32_t)height;
    must(karst_renderer_acquire(self->renderer, &target, &error));
    if (!target.color) {
        glfwWaitEventsTimeout(0.05);
        return;
    }
    karst_camera camera = karst_camera_default();
    const karst_ray aim = game_aim(&self->game);
    camera.eye = aim.origin;
    camera.target = along(aim.origin, aim.direction, 1);
    camera.field_of_view = 65;

    const karst_focus focus = karst_camera_focus(&camera, self->game.terrain, target.height);
    must(karst_world_set_focus(self->world, &focus, 1, &error));
    must(karst_world_update(self->world, &error));

    char text[100];
    snprintf(text, sizeof text, "%s. Wood: %d\nE fell  G dig  F fire", self->game.activity, self->game.progress.wood);
    karst_actor flames[MOST_FIRES];
    karst_light lights[MOST_FIRES];
    show_fires(self, time, flames, lights);
    karst_frame_desc frame = karst_frame_desc_default();
    frame.time = time;
    frame.text = text;
    frame.actors = flames;
    frame.lights = lights;
    frame.actor_count = frame.light_count = (uint32_t)self->game.progress.fire_count;
    must(karst_renderer_draw(self->renderer, &camera, &target, &frame, &error));
    must(karst_renderer_present(self->renderer, &error));
}

static void play(session *self) {
    double played = glfwGetTime();
    while (!glfwWindowShouldClose(self->window) && !holds(self, GLFW_KEY_ESCAPE)) {
        follow_mouse(self);
        const double now = glfwGetTime();
        played = fmax(played, now - LONGEST_FRAME);
        while (played < now) {
            step(self);
            played += STEP_SECONDS;
        }
        draw(self, now);
        glfwPollEvents();
    }
}

static void open_window(session *self, int width, int height) {
    if (glfwInit()) {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        self->window = glfwCreateWindow(width, height, "Camp", NULL, NULL);
    }
    if (!self->window) {
        fprintf(stderr, "cannot open a window of %d by %d; it needs a desktop\n", width, height);
        exit(EXIT_FAILURE);
    }
    // A tap that falls between two frames still counts.
    glfwSetInputMode(self->window, GLFW_STICKY_KEYS, true);
    glfwSetInputMode(self->window, GLFW_STICKY_MOUSE_BUTTONS, true);

    karst_glfw_surface surface;
    karst_renderer_desc desc = karst_renderer_desc_default();
    desc.window = karst_glfw_describe(self->window, &surface);
    must(karst_renderer_create(&desc, &self->renderer, &error));
}

int main(int argc, char **argv) {
    if (argc != 3 && argc != 5) {
        fprintf(stderr, "usage: camp ASSET_FOLDER NAME.save [WIDTH HEIGHT]\n");
        return EXIT_FAILURE;
    }
    session self = {0};
    karst_document *document;
    char path[4096];
    snprintf(path, sizeof path, "%s/island.terrain.json", argv[1]);
    must(karst_world_load_with_document(path, NULL, NULL, &self.world, &document, &error));
    karst_terrain *terrain = karst_world_get_terrain(self.world);
    must(karst_save_open(terrain, argv[2], KARST_SAVE_WRITE, &error));

    open_window(&self, argc == 5 ? (int)strtol(argv[3], NULL, 10) : 1280,
                argc == 5 ? (int)strtol(argv[4], NULL, 10) : 720);
    must(karst_renderer_set_document(self.renderer, terrain, document, &error));
    karst_actor_model *flame;
    snprintf(path, sizeof path, "%s/flame.gltf", argv[1]);
    must(karst_actor_model_load(path, NULL, &flame, &error));
    must(karst_renderer_add_model(self.renderer, flame, &self.flame_model, &error));
    karst_actor_model_destroy(flame);

    game_start(&self.game, terrain, karst_document_get_info(document)->scatter);
    play(&self);
    game_save(&self.game);

    karst_objects_destroy(self.game.objects);
    karst_renderer_destroy(self.renderer);
    karst_world_close(self.world);
    karst_document_destroy(document);
    glfwTerminate();
    return EXIT_SUCCESS;
}
