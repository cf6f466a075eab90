/** One renderer for a whole test program, since shaders compile slowly on the CPU, and small pictures from it. */
#ifndef KARST_TESTS_RENDER_SUPPORT_STAGE_H
#define KARST_TESTS_RENDER_SUPPORT_STAGE_H

#include "karst/render.h"
#include "karst/water.h"
#include "support/testing.h"

enum { SHOT_WIDTH = 96, SHOT_HEIGHT = 64, SHOT_PIXELS = SHOT_WIDTH * SHOT_HEIGHT };

#define SHOT_ASPECT ((double)SHOT_WIDTH / SHOT_HEIGHT)

typedef struct shot {
    karst_camera camera;
    uint8_t rgba[SHOT_HEIGHT][SHOT_WIDTH][4];
    float depth[SHOT_HEIGHT][SHOT_WIDTH];
} shot;

/** What the next shot shows. Tests change the environment and the frame freely. */
typedef struct test_stage {
    karst_renderer *renderer;
    karst_terrain *terrain;
    karst_material_desc material; /**< As it was set; changing it does nothing. */
    karst_environment_desc environment;
    karst_frame_desc frame;
} test_stage;

extern test_stage stage;

/** `cmocka_run_group_tests(tests, open_stage, close_stage)` */
int open_stage(void **state);
int close_stage(void **state);

/** Takes over the terrain, in plain grey under a clear default sky, with no anti-aliasing, and a fixed exposure. */
void stage_terrain(karst_terrain *terrain);

karst_terrain *make_terrain(const karst_terrain_desc *desc);
karst_terrain *make_rough_terrain(uint32_t samples_x, uint32_t samples_z, uint32_t seed);
/** 129 by 129 samples, 2 m apart, at the heights that a function of local metres gives. */
karst_terrain *make_shaped_terrain(double (*height)(double x, double z));
/** The same with lakes or rivers. */
karst_terrain *make_watered_terrain(double (*height)(double x, double z), const karst_water_desc *water);

karst_camera look_from(karst_vec3 eye, karst_vec3 target);

/** Draws the stage. The shot is good until eight more have been taken. */
const shot *take_shot(karst_camera camera);

karst_ray pixel_ray(const shot *picture, int x, int y);

/** The pixel that shows a world point. */
const uint8_t *color_at(const shot *picture, karst_vec3 point);

/** CIELAB: lightness from 0 to 100, green to red, and blue to yellow. A distance of 2.3 is just noticeable. */
karst_vec3 perceived(const uint8_t *rgba);
double color_difference(const uint8_t *a, const uint8_t *b);
double mean_difference(const shot *a, const shot *b);
double largest_difference(const shot *a, const shot *b);

static inline double lightness_at(const shot *picture, karst_vec3 point) {
    return perceived(color_at(picture, point)).x;
}

#endif
