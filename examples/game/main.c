/** Stones: walk an island, dig, and land stones in a ring. This file has the window, the keys and the loop. */
#include "balls.h"
#include "play.h"
#include "vectors.h"

#include <karst/files.h>
#include <karst/glfw.h>
#include <stdio.h>
#include <stdlib.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

static const double WALKING_SPEED = 4, RUNNING_SPEED = 10, DEGREES_A_PIXEL = 0.15, DEGREES_A_SECOND = 70;
static const double LONGEST_FRAME = 0.25;

typedef struct session {
    game game;
    double bearing, pitch, pointer[2];
    karst_vec3 sun;
    GLFWwindow *window;
    karst_renderer *renderer;
    karst_target target;
    ball_painter painter;
} session;

static karst_error error;

static void print_error(void) {
    char text[KARST_ERROR_TEXT_SIZE];
    fprintf(stderr, "%s\n", karst_error_format(&error, text, sizeof text));
}

static void must(karst_status status) {
    if (status != KARST_OK) {
        print_error();
        exit(EXIT_FAILURE);
    }
}

static karst_vec3 look_of(const session *self) {
    return karst_compass_direction(self->bearing, self->pitch);
}

static void on_key(GLFWwindow *window, int key, int scan_code, int action, int modifiers) {
    (void)scan_code, (void)modifiers;
    session *self = glfwGetWindowUserPointer(window);
    if (action != GLFW_PRESS) {
        return;
    }
    if (key == GLFW_KEY_F) {
        game_throw(&self->game, look_of(self));
    } else if (key == GLFW_KEY_G && game_dig(&self->game, look_of(self), &error) != KARST_OK) {
        print_error();
    } else if (key == GLFW_KEY_ESCAPE) {
        glfwSetWindowShouldClose(window, true);
    }
}

static bool has_mouse(GLFWwindow *window) {
    return glfwGetInputMode(window, GLFW_CURSOR) == GLFW_CURSOR_DISABLED;
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    if (has_mouse(window)) {
        on_key(window, button == GLFW_MOUSE_BUTTON_LEFT ? GLFW_KEY_F : GLFW_KEY_G, 0, action, modifiers);
    } else {
        glfwSetInputMode(window, GLFW_CURSOR, GLFW_CURSOR_DISABLED);
    }
}

static void turn(session *self, double right, double up) {
    self->bearing += right;
    self->pitch = fmin(fmax(self->pitch + up, -89), 89);
}

static void on_move(GLFWwindow *window, double x, double y) {
    session *self = glfwGetWindowUserPointer(window);
    if (has_mouse(window)) {
        turn(self, (x - self->pointer[0]) * DEGREES_A_PIXEL, (self->pointer[1] - y) * DEGREES_A_PIXEL);
    }
    self->pointer[0] = x;
    self->pointer[1] = y;
}

static void open_window(session *self, int width, int height) {
    if (glfwInit()) {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        self->window = glfwCreateWindow(width, height, "Stones", NULL, NULL);
    }
    if (!self->window) {
        fprintf(stderr, "cannot open a window of %d by %d; it needs a desktop\n", width, height);
        exit(EXIT_FAILURE);
    }
    glfwSetWindowUserPointer(self->window, self);
    glfwSetKeyCallback(self->window, on_key);
    glfwSetMouseButtonCallback(self->window, on_button);
    glfwSetCursorPosCallback(self->window, on_move);
    glfwGetCursorPos(self->window, &self->pointer[0], &self->pointer[1]);

    karst_glfw_surface surface;
    karst_renderer_desc desc = karst_renderer_desc_default();
    desc.window = karst_glfw_describe(self->window, &surface);
    must(karst_renderer_create(&desc, &self->renderer, &error));
    self->target = karst_target_default();
    self->target.depth_format = WGPUTextureFormat_Depth32Float;
    self->painter = ball_painter_create(karst_renderer_get_gpu(self->renderer), self->target.depth_format);
}

static bool holds(const session *self, int key) {
    return glfwGetKey(self->window, key) == GLFW_PRESS;
}

static double axis(const session *self, int positive_key, int negative_key) {
    return holds(self, positive_key) - holds(self, negative_key);
}

static void step(session *self) {
    turn(self, axis(self, GLFW_KEY_RIGHT, GLFW_KEY_LEFT) * DEGREES_A_SECOND * STEP_SECONDS,
         axis(self, GLFW_KEY_UP, GLFW_KEY_DOWN) * DEGREES_A_SECOND * STEP_SECONDS);
    karst_vec3 way = scaled(karst_compass_direction(self->bearing, 0), axis(self, GLFW_KEY_W, GLFW_KEY_S));
    way = along(way, karst_compass_direction(self->bearing + 90, 0), axis(self, GLFW_KEY_D, GLFW_KEY_A));
    const double speed = holds(self, GLFW_KEY_LEFT_SHIFT) ? RUNNING_SPEED : WALKING_SPEED;
    game_step(&self->game, scaled(way, speed / fmax(length(way), 1)), holds(self, GLFW_KEY_SPACE));
}

/** The stones, a marker over the ring, and a dot where the spade would dig. */
static uint32_t list_balls(const session *self, ball *balls) {
    uint32_t count = 0;
    for (int i = 0; i < self->game.throw_count && i < MOST_STONES; i++) {
        balls[count++] = (ball){self->game.stones[i].position, STONE_RADIUS, {1, 0.3F, 0.15F}};
    }
    balls[count++] = (ball){along(self->game.ring, (karst_vec3){0, 1, 0}, 3), 0.3, {1, 0.9F, 0.2F}};
    karst_hit hit;
    if (game_aim(&self->game, look_of(self), &hit)) {
        balls[count++] = (ball){hit.point, 0.01 * hit.distance, {1, 1, 1}};
    }
    return count;
}

static void draw(session *self, double time) {
    int width, height;
    glfwGetFramebufferSize(self->window, &width, &height);
    self->target.width = (uint32_t)width;
    self->target.height = (uint32_t)height;
    must(karst_renderer_acquire(self->renderer, &self->target, &error));
    if (!self->target.color) {
        glfwWaitEventsTimeout(0.05);
        return;
    }
    karst_camera camera = karst_camera_default();
    camera.eye = game_eye(&self->game);
    camera.target = along(camera.eye, look_of(self), 1);
    camera.field_of_view = 65;

    char text[200];
    snprintf(text, sizeof text,
             "%d of %d stones in the ring\nWASD walk  Space jump  F throw  G dig  Click for the mouse",
             self->game.score, self->game.throw_count);
    karst_frame_desc frame = karst_frame_desc_default();
    frame.time = time;
    frame.text = text;
    frame.cursor = self->game.ring;
    frame.cursor_radius = RING_RADIUS;
    must(karst_renderer_draw(self->renderer, &camera, &self->target, &frame, &error));

    ball balls[MOST_BALLS];
    paint_balls(&self->painter, &camera, &self->target, self->sun, balls, list_balls(self, balls));
    must(karst_renderer_present(self->renderer, &error));
}

static void play(session *self) {
    double played = glfwGetTime();
    while (!glfwWindowShouldClose(self->window)) {
        glfwPollEvents();
        const double now = glfwGetTime();
        played = fmax(played, now - LONGEST_FRAME);
        while (played < now) {
            step(self);
            played += STEP_SECONDS;
        }
        draw(self, now);
    }
}

int main(int argc, char **argv) {
    if (argc != 2 && argc != 4) {
        fprintf(stderr, "usage: stones NAME.terrain.json [WIDTH HEIGHT]\n");
        return EXIT_FAILURE;
    }
    karst_document *document;
    karst_terrain *terrain;
    must(karst_document_load(argv[1], NULL, &document, &error));
    must(karst_document_build(document, &terrain, &error));
    const karst_environment_desc *environment = karst_document_get_info(document)->environment;
    session self = {.game = game_start(terrain, environment),
                    .sun = karst_compass_direction(environment->sun_azimuth, environment->sun_elevation)};
    open_window(&self, argc == 4 ? (int)strtol(argv[2], NULL, 10) : 1280,
                argc == 4 ? (int)strtol(argv[3], NULL, 10) : 720);
    must(karst_renderer_set_document(self.renderer, terrain, document, &error));
    karst_document_destroy(document);

    play(&self);

    ball_painter_destroy(&self.painter);
    karst_renderer_destroy(self.renderer);
    karst_terrain_destroy(terrain);
    glfwTerminate();
    return EXIT_SUCCESS;
}
