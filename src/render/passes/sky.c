#include "render/passes/sky.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/pixels.h"
#include "core/base/vec3.h"
#include "core/material/wave_noise.h"
#include "karst/query.h"
#include "render/ground/windows.h"
#include "render/light/dome.h"
#include "render/passes/renderer.h"

#include <string.h>

/** The sky's picture follows the sun's elevation in steps of so many degrees, which are too small to see. */
#define DOME_STEP (1.0 / 32)
/** A kept shadow map waits for its turn once it lags the sun by the first angle, and is redrawn at once past the
 * second. */
#define SHADOW_LAG 0.04
#define MOST_SHADOW_LAG 3.0

static karst_status check_environment(const karst_environment_desc *given, karst_error *error) {
    const double far = KARST_MAX_METRES;
    const karst_bounded checks[] = {{"sea/level", given->sea_level, -far, far},
                                    {"sea/color/0", given->sea_color[0], 0, 1},
                                    {"sea/color/1", given->sea_color[1], 0, 1},
                                    {"sea/color/2", given->sea_color[2], 0, 1},
                                    {"sea/clarity", given->sea_clarity, 1e-3, far},
                                    {"sea/waves", given->sea_waves, 0, 4},
                                    {"sun/azimuth", given->sun_azimuth, -far, far},
                                    {"sun/elevation", given->sun_elevation, -90, 90},
                                    {"sun/intensity", given->sun_intensity, 0, 100},
                                    {"sun/size", given->sun_size, 0, 30},
                                    {"sky/rotation", given->sky_rotation, -far, far},
                                    {"sky/intensity", given->sky_intensity, 0, 100},
                                    {"sky/clouds", given->clouds, 0, 1},
                                    {"haze", given->haze, 0, 100},
                                    {"fog/visibility", given->fog_visibility, 0, far},
                                    {"fog/level", given->fog_level, -far, far},
                                    {"fog/thickness", given->fog_thickness, 1e-3, far},
                                    {"exposure", given->exposure, -20, 20}};
    const karst_bounded *bad = FIRST_OUT_OF_RANGE(checks);
    if (bad) {
        karst_error_set(error, KARST_INVALID, KARST_CODE_ARGUMENT, "%g is not from %.10g to %.10g", bad->value,
                        bad->low, bad->high);
        karst_error_set_pointer(error, "/environment/%s", bad->name);
        return KARST_INVALID;
    }
    return KARST_OK;
}

/** WebGPU's rgb9e5ufloat: three mantissas that share an exponent. */
static uint32_t pack_light(const float radiance[3], float brightness) {
    float color[3];
    for (int channel = 0; channel < 3; channel++) {
        color[channel] = min_float(radiance[channel] * brightness, 6e4F);
    }
    const float peak = max_float(max_float(color[0], color[1]), max_float(color[2], 0x1p-16F)) * (1 + 0x1p-9F);
    uint32_t bits;
    memcpy(&bits, &peak, sizeof bits);
    const uint32_t exponent = (bits >> 23) - 111; // With a bias of 15, for a mantissa below 1.
    bits = (127 + 24 - exponent) << 23;
    float scale;
    memcpy(&scale, &bits, sizeof scale);
    uint32_t packed = exponent << 27;
    for (int channel = 0; channel < 3; channel++) {
        packed |= (uint32_t)(2 * color[channel] * scale + 1) / 2 << 9 * channel;
    }
    return packed;
}

static karst_status upload_dome(karst_sky *sky, karst_gpu *gpu, karst_dome *dome, karst_error *error) {
    const karst_dome_light light = karst_dome_measure(dome, &sky->environment, sky->uniforms.physical != 0);
    memcpy(sky->harmonics, light.harmonics, sizeof sky->harmonics);
    store_vec3(sky->uniforms.horizon, light.horizon);
    store_vec3(sky->uniforms.sunlight, light.sunlight);
    const karst_texture_desc desc = {.width = dome->width,
                                     .height = dome->height,
                                     .mip_levels = karst_mip_level_count(dome->height / 4, 1),
                                     .format = WGPUTextureFormat_RGB9E5Ufloat,
                                     .usage = WGPUTextureUsage_CopyDst};
    sky->uniforms.mip_levels = (float)desc.mip_levels;
    KARST_TRY(sky->dome.texture ? KARST_OK : karst_texture_create(gpu, &desc, &sky->dome, error));
    uint32_t *texels = karst_allocate(&gpu->host, (size_t)dome->width * dome->height, sizeof *texels);
    if (!texels) {
        return KARST_FAIL_MEMORY(error);
    }
    for (uint32_t level = 0; level < desc.mip_levels; level++) {
        for (uint32_t i = 0; i < dome->width * dome->height; i++) {
            texels[i] = pack_light(dome->radiance + 3 * (size_t)i, (float)light.brightness);
        }
        karst_gpu_write_texture(gpu, sky->dome.texture, level, 0, dome->width, dome->height, sizeof *texels, texels);
        karst_dome_halve(dome);
    }
    karst_release(&gpu->host, texels);
    return KARST_OK;
}

static karst_status follow_sun(karst_sky *sky, karst_gpu *gpu, karst_error *error) {
    const double elevation = round(sky->environment.sun_elevation / DOME_STEP) * DOME_STEP;
    if (sky->atmosphere && elevation != sky->dome_elevation) {
        karst_dome dome = karst_atmosphere_dome(sky->atmosphere, elevation);
        KARST_TRY(upload_dome(sky, gpu, &dome, error));
        sky->dome_elevation = elevation;
    }
    return KARST_OK;
}

karst_status karst_sky_create(karst_sky *sky, karst_gpu *gpu, const karst_environment_desc *given, karst_error *error) {
    *sky = (karst_sky){.dome_elevation = NAN, .last_time = INFINITY};
    karst_environment_desc *environment = &sky->environment;
    KARST_TRY(KARST_READ_DESC(karst_environment_desc, environment, given, error));
    KARST_TRY(check_environment(environment, error));
    const bool physical = !karst_image_is_usable(environment->sky_image);
    sky->uniforms = (karst_sky_uniforms){.sun_spread = (float)(environment->sun_size * KARST_PI / 360),
                                         .clouds = physical ? (float)environment->clouds : 0,
                                         .sea_clarity = (float)environment->sea_clarity,
                                         .has_sea = environment->sea,
                                         .sea_waves = (float)environment->sea_waves,
                                         .physical = physical,
                                         .exposure = (float)exp2(environment->exposure)};
    for (int channel = 0; channel < 3; channel++) {
        sky->uniforms.sea_color[channel] = (float)karst_srgb_to_linear(environment->sea_color[channel]);
    }
    if (physical) {
        environment->sky_image = NULL;
        sky->atmosphere = karst_atmosphere_create(&gpu->host);
        return sky->atmosphere ? follow_sun(sky, gpu, error) : KARST_FAIL_MEMORY(error);
    }
    karst_dome dome;
    karst_status status = karst_dome_from_panorama(&dome, environment, &gpu->host, error);
    if (status == KARST_OK) {
        status = upload_dome(sky, gpu, &dome, error);
    }
    environment->sky_image = NULL;
    sky->dome_bearing = dome.bearing;
    environment->sun_azimuth = dome.sun_azimuth;
    environment->sun_elevation = dome.sun_elevation;
    karst_release(&gpu->host, dome.radiance);
    return status;
}

karst_status karst_noise_texture_create(karst_texture *texture, karst_gpu *gpu, karst_error *error) {
    const karst_texture_desc desc = {.width = WAVE_NOISE_SIDE,
                                     .height = WAVE_NOISE_SIDE,
                                     .mip_levels = WAVE_NOISE_LEVELS,
                                     .format = WGPUTextureFormat_RGBA8Unorm,
                                     .usage = WGPUTextureUsage_CopyDst};
    KARST_TRY(karst_texture_create(gpu, &desc, texture, error));
    uint8_t *texels = karst_allocate(&gpu->host, WAVE_NOISE_BYTES, 1);
    const bool is_filled = texels && karst_wave_noise_fill(&gpu->host, texels);
    size_t start = 0;
    for (uint32_t level = 0, side = WAVE_NOISE_SIDE; is_filled && side > 0; level++, side /= 2) {
        karst_gpu_write_texture(gpu, texture->texture, level, 0, side, side, 4, texels + start);
        start += 4 * (size_t)side * side;
    }
    karst_release(&gpu->host, texels);
    return is_filled ? KARST_OK : KARST_FAIL_MEMORY(error);
}

void karst_sky_destroy(karst_sky *sky, karst_gpu *gpu) {
    karst_texture_destroy(gpu, &sky->dome);
    karst_release(&gpu->host, sky->atmosphere);
}

karst_status karst_renderer_set_sun(karst_renderer *renderer, double azimuth, double elevation, karst_error *error) {
    KARST_TRY(karst_require_scene(renderer, error));
    karst_sky *sky = &renderer->scene.sky;
    if (!sky->atmosphere) {
        return KARST_FAIL_ARGUMENT(error, "a panorama brings its own sun; turn it with the environment's sky_rotation");
    }
    karst_environment_desc moved = sky->environment;
    moved.sun_azimuth = azimuth;
    moved.sun_elevation = elevation;
    KARST_TRY(check_environment(&moved, error));
    sky->environment = moved;
    return KARST_OK;
}

/** Sets the uniforms that depend on the terrain's size and place, and on the eye. */
static void place_sky(karst_sky *sky, const karst_terrain *terrain, karst_vec3 eye) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const karst_environment_desc *environment = &sky->environment;
    const karst_vec3 scale = info->transform.scale;
    const double origin = info->transform.position.y - eye.y;
    karst_sky_uniforms *uniforms = &sky->uniforms;
    uniforms->extent = (float)max_double(info->width * scale.x, info->depth * scale.z);
    uniforms->sea_height = (float)(origin + environment->sea_level * scale.y);
    // Real air would hide a wide terrain and not show on a small one, so its density partly follows the terrain's size.
    // It also thins as the eye draws back, so that the whole terrain can be seen from afar.
    const double extent = karst_scenery_extent(terrain, -origin / scale.y);
    const karst_box bounds = karst_terrain_bounds(terrain);
    const double away = vec3_length(vec3_subtract(eye, vec3_min(vec3_max(eye, bounds.min), bounds.max)));
    uniforms->haze = (float)(environment->haze * pow(extent / 14000, -0.42) / (1 + 5 * away / extent));
    const double valleys = mix(info->heights.low, info->heights.high, 0.4);
    uniforms->haze_height = environment->sea ? uniforms->sea_height : (float)(origin + valleys * scale.y);
    uniforms->haze_thickness = (float)(1500 * sqrt(extent / 20000));
    // Visibility is where 5% of the contrast is left.
    uniforms->fog_density =
        environment->fog_visibility > 0 ? (float)(3 / max_double(environment->fog_visibility, 1e-3)) : 0;
    uniforms->fog_height = (float)(origin + environment->fog_level * scale.y);
    uniforms->fog_thickness = (float)(environment->fog_thickness * scale.y);
}

static void turn_sky(karst_sky *sky, karst_sun sun) {
    const double bearing = sky->atmosphere ? sun.azimuth : sky->dome_bearing;
    karst_rgb harmonics[9];
    memcpy(harmonics, sky->harmonics, sizeof harmonics);
    karst_harmonics_turn(harmonics, bearing);
    for (int term = 0; term < 9; term++) {
        store_vec3(sky->uniforms.harmonics[term], harmonics[term]);
    }
    sky->uniforms.bearing = (float)fmod(bearing / 360, 1);
    store_vec3(sky->uniforms.sun_direction, sun_direction(sun));
}

/** In degrees, and nearly exact for small angles. */
static double angle_between(karst_sun a, karst_sun b) {
    return vec3_length(vec3_subtract(sun_direction(a), sun_direction(b))) * 180 / KARST_PI;
}

/** Coarse maps may lag further, as a step moves their shadows by less than a texel or than their soft edge. */
static void aim_shadows(karst_sky *sky, karst_sun sun, double time) {
    static const double LAG_FACTORS[KEPT_SHADOWS] = {3, 2, 1, 2, 4, 8};
    int next = -1;
    double most = angle_between(sun, sky->last_sun) > 0 ? SHADOW_LAG : 0;
    for (int i = 0; i < KEPT_SHADOWS; i++) {
        const double lag = angle_between(sun, sky->shadow_suns[i]);
        if (lag > MOST_SHADOW_LAG || !(time > sky->last_time)) {
            sky->shadow_suns[i] = sun;
        } else if (lag / LAG_FACTORS[i] > most) {
            most = lag / LAG_FACTORS[i];
            next = i;
        }
    }
    if (next >= 0) {
        sky->shadow_suns[next] = sun;
    }
    sky->last_sun = sun;
    sky->last_time = time;
}

static karst_status prepare_sky(karst_frame *frame, karst_error *error) {
    karst_scene *scene = &frame->renderer->scene;
    const karst_sun sun = {scene->sky.environment.sun_azimuth, scene->sky.environment.sun_elevation};
    KARST_TRY(follow_sun(&scene->sky, frame->renderer->gpu, error));
    turn_sky(&scene->sky, sun);
    aim_shadows(&scene->sky, sun, frame->desc.time);
    place_sky(&scene->sky, scene->ground.terrain, frame->lens.eye);
    frame->uniforms.sky = scene->sky.uniforms;
    return KARST_OK;
}

const karst_frame_pass karst_sky_pass = {.timed_as = KARST_PASS_LIGHT, .prepare = prepare_sky};
