#include "karst/render.h"
#include "cli/ground.h"
#include "cli/render/driver.h"
#include "karst/caves.h"
#include "karst/query.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct picture_job {
    cli_ground ground;
    karst_renderer *renderer;
    uint8_t *pixels;
} picture_job;

static bool is_over_terrain(const karst_terrain *terrain, karst_vec3 point) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const karst_vec3 local = karst_point_to_local(terrain, point);
    return fabs(local.x) <= info->width / 2 && fabs(local.z) <= info->depth / 2;
}

static karst_camera choose_camera(const cli_call *call, const karst_terrain *terrain,
                                  const karst_environment_desc *environment, double aspect) {
    karst_camera camera = karst_camera_default();
    camera.field_of_view = cli_number(call, "fov", camera.field_of_view);
    karst_camera_frame(&camera, terrain, environment, aspect);
    const double *eye = cli_numbers(call, "eye");
    const double *target = cli_numbers(call, "target");
    if (eye) {
        camera.eye = (karst_vec3){eye[0], eye[1], eye[2]};
        camera.target = (karst_vec3){0, karst_height_at(terrain, 0, 0), 0};
    }
    if (target) {
        camera.target = (karst_vec3){target[0], target[1], target[2]};
    }
    return camera;
}

static void warn_if_buried(const cli_call *call, const karst_terrain *terrain, karst_vec3 eye) {
    const double floor = karst_floor_at(terrain, eye);
    if (cli_given(call, "eye") && floor > eye.y && is_over_terrain(terrain, eye) && call->host->warn) {
        karst_error warning;
        cli_fail(&warning, CLI_CODE_USAGE, "--eye is under the ground, which is %.6g m high there", floor);
        call->host->warn(call->host->user, &warning);
    }
}

static karst_status load_what_shows(const cli_call *call, karst_world *world, karst_focus focus, double lod_bias,
                                    karst_error *error) {
    focus.radius *= lod_bias;
    karst_status status = karst_world_set_focus(world, &focus, 1, error);
    status = status == KARST_OK ? karst_world_wait(world, error) : status;
    if (status == KARST_OK && karst_world_get_info(world)->short_of_memory && call->host->warn) {
        karst_error warning;
        cli_fail(&warning, "KST-1204", "the picture is coarser than it could be; a larger --budget would show more");
        call->host->warn(call->host->user, &warning);
    }
    return status;
}

static karst_status draw(const cli_call *call, picture_job *job, const karst_target *target, karst_error *error) {
    const karst_document_info *about = karst_document_get_info(job->ground.document);
    karst_environment_desc environment = *about->environment;
    const double *sun = cli_numbers(call, "sun");
    if (sun) {
        environment.sun_azimuth = sun[0];
        environment.sun_elevation = sun[1];
    }
    if (sun && environment.sky_image && call->host->warn) {
        karst_error warning;
        cli_fail(&warning, "KST-0101",
                 "--sun does nothing under a panorama, which brings its own light; turn that with the document's "
                 "environment.sky.rotation");
        call->host->warn(call->host->user, &warning);
    }
    cli_quieten_driver();
    karst_renderer_desc desc = karst_renderer_desc_default();
    desc.host = call->host;
    karst_status status = karst_renderer_create(&desc, &job->renderer, error);
    if (status != KARST_OK) {
        return status;
    }
    status = karst_renderer_set_scene(job->renderer, job->ground.terrain, about->material, &environment, error);
    status = status == KARST_OK ? karst_renderer_set_scatter(job->renderer, about->scatter, error) : status;
    if (status != KARST_OK) {
        karst_document_locate(job->ground.document, error);
        return status;
    }
    const karst_camera camera =
        choose_camera(call, job->ground.terrain, &environment, (double)target->width / target->height);
    karst_frame_desc frame = karst_frame_desc_default();
    frame.view = (karst_view)cli_choice(call, "view", KARST_VIEW_SHADED);
    frame.lod_bias = cli_number(call, "lod-bias", frame.lod_bias);
    frame.lamp_reach = cli_number(call, "lamp", frame.lamp_reach);
    if (job->ground.world) {
        status =
            load_what_shows(call, job->ground.world, karst_camera_focus(&camera, job->ground.terrain, target->height),
                            frame.lod_bias, error);
    }
    if (status != KARST_OK) {
        return status;
    }
    warn_if_buried(call, job->ground.terrain, camera.eye);
    return karst_renderer_draw(job->renderer, &camera, target, &frame, error);
}

static karst_status save(const cli_call *call, picture_job *job, const karst_target *target, karst_error *error) {
    const size_t count = (size_t)target->width * target->height;
    job->pixels = malloc(4 * count);
    if (!job->pixels) {
        return cli_fail(error, "KST-0002", "out of memory; ask for a smaller --size");
    }
    const karst_status status = karst_renderer_read_color(job->renderer, job->pixels, error);
    if (status != KARST_OK) {
        return status;
    }
    // The picture is opaque, so its alpha is dropped.
    for (size_t i = 0; i < 3 * count; i++) {
        job->pixels[i] = job->pixels[i + i / 3];
    }
    const karst_image image = {target->width, target->height, 3, KARST_PIXEL_U8, job->pixels};
    return karst_png_save(cli_text(call, "output", NULL), &image, call->host, error);
}

static bool names_another_format(const char *path) {
    const char *dot = strrchr(path, '.');
    if (!dot || strpbrk(dot, "/\\")) {
        return false;
    }
    return strlen(dot) != 4 || tolower((unsigned char)dot[1]) != 'p' || tolower((unsigned char)dot[2]) != 'n' ||
           tolower((unsigned char)dot[3]) != 'g';
}

static karst_status run(const cli_call *call, karst_error *error) {
    if (names_another_format(cli_text(call, "output", ""))) {
        return cli_fail(error, CLI_CODE_USAGE, "the picture is a PNG; give -o a name that ends in .png");
    }
    karst_target target = karst_target_default();
    const double *size = cli_numbers(call, "size");
    if (size) {
        target.width = (uint32_t)size[0];
        target.height = (uint32_t)size[1];
    }
    const karst_load_options options = karst_load_options_default();
    picture_job job = {0};
    karst_status status = cli_ground_open(call, CLI_NEEDS_A_VIEW, &options, &job.ground, error);
    const char *output = cli_text(call, "output", "");
    if (status == KARST_OK && karst_document_uses_file(job.ground.document, output)) {
        status = cli_fail(error, "KST-0453", "%s is one of the terrain's own files; give -o another name", output);
    }
    if (status == KARST_OK) {
        status = draw(call, &job, &target, error);
    }
    if (status == KARST_OK) {
        status = save(call, &job, &target, error);
    }
    free(job.pixels);
    karst_renderer_destroy(job.renderer);
    cli_ground_close(&job.ground);
    return status;
}

static const cli_option options[] = {
    {"output", CLI_TEXT, "OUT.png", "The picture to write", .required = true, .letter = 'o'},
    {"size", CLI_INTEGER, "WxH", "Pixels; default 1280x720", .range = {1, KARST_MAX_PICTURE_SIDE}},
    {"eye", CLI_NUMBER, "X,Y,Z", "Where the camera is, in metres east, up and north", .range = {0, 0}},
    {"target", CLI_NUMBER, "X,Y,Z", "What it looks at; with --eye alone, the terrain's centre", .range = {0, 0}},
    {"fov", CLI_NUMBER, "DEGREES", "The vertical field of view; default 50", .range = {1, 179}},
    {"sun", CLI_NUMBER, "AZIMUTH,ELEVATION", "The sun's place in degrees, in place of the document's",
     .range = {-360, 360}},
    {"view", CLI_CHOICE, "shaded|layers|lod|wireframe", "What to show; default shaded", .range = {0, 0}},
    {"lod-bias", CLI_NUMBER, "FACTOR", "Above 1 keeps more of the mesh's detail; default 1", .positive = true},
    {"lamp", CLI_NUMBER, "M", "Lights what is this near the eye, as in a cave; try 30", .positive = true},
    CLI_READ_SAVE_OPTION,
    CLI_BUDGET_OPTION,
    {0}};

const cli_command cli_render = {
    .summary = "Draw a terrain to a PNG, with no display needed",
    .operands = "DOC",
    .min_operands = 1,
    .max_operands = 1,
    .options = options,
    .details = "By default the camera frames the whole terrain.",
    .example = "karst render island.terrain.json -o island.png --eye 0,40,-400 --target 0,30,0 --sun 270,8",
    .run = run};
