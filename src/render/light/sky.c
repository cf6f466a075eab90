#include "render/light/sky.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/pixels.h"
#include "core/base/vec3.h"
#include "karst/query.h"
#include "render/ground/windows.h"
#include "render/light/dome.h"
#include "render/renderer.h"

static karst_status check_environment(const karst_environment_desc *given, karst_error *error) {
    const double far = KARST_MAX_METRES;
    const struct {
        const char *pointer;
        double value, low, high;
    } checks[] = {{"sea/level", given->sea_level, -far, far},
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
    for (size_t i = 0; i < ARRAY_COUNT(checks); i++) {
        if (!(checks[i].value >= checks[i].low && checks[i].value <= checks[i].high)) {
            karst_error_set(error, KARST_INVALID, KARST_CODE_ARGUMENT, "%g is not from %.10g to %.10g", checks[i].value,
                            checks[i].low, checks[i].high);
            karst_error_set_pointer(error, "/environment/%s", checks[i].pointer);
            return KARST_INVALID;
        }
    }
    return KARST_OK;
}

/** WebGPU's rgb9e5ufloat: three mantissas that share an exponent. */
static uint32_t pack_light(karst_rgb light) {
    const karst_rgb color = vec3_min(light, (karst_rgb){6e4, 6e4, 6e4});
    int exponent;
    (void)frexp(max_double(max_double(color.x, color.y), max_double(color.z, 0x1p-16)) * (1 + 0x1p-9), &exponent);
    const karst_rgb scaled = vec3_scale(color, ldexp(1, 9 - exponent));
    return (uint32_t)lround(scaled.x) | (uint32_t)lround(scaled.y) << 9 | (uint32_t)lround(scaled.z) << 18 |
           (uint32_t)(exponent + 15) << 27;
}

/** As an eye adapts: most of the way, so that dusk is still dimmer than noon. */
static double automatic_exposure(const karst_dome *dome, const karst_rgb harmonics[9], bool physical) {
    const double from_sky = luminance(vec3_along(vec3_add(harmonics[0], harmonics[2]), harmonics[7], 2));
    const double on_slopes = mix(0.55, 1, max_double(karst_sin_degrees(dome->sun_elevation), 0));
    const double light = max_double(from_sky + on_slopes * luminance(dome->sunlight), 1e-12);
    return physical ? 5.6 / pow(light + 3e-3, 0.8) : 5.2 / light;
}

/** Returns the factor by which the dome's radiance is drawn. */
static double measure_light(karst_sky *sky, const karst_dome *dome) {
    const karst_environment_desc *environment = &sky->environment;
    karst_sky_uniforms *uniforms = &sky->uniforms;
    karst_rgb harmonics[9];
    karst_dome_harmonics(dome, harmonics);
    const double exposure = automatic_exposure(dome, harmonics, uniforms->physical != 0) * exp2(environment->exposure);
    const double brightness = exposure * environment->sky_intensity;
    for (int term = 0; term < 9; term++) {
        // Clouds send down white light, which the clear dome lacks.
        const double white = 0.9 * uniforms->clouds * luminance(harmonics[term]);
        const karst_rgb clouded = vec3_add(harmonics[term], (karst_rgb){white, white, white});
        store_vec3(uniforms->harmonics[term], vec3_scale(clouded, brightness));
    }
    karst_rgb horizon = {0, 0, 0};
    for (uint32_t column = 0; column < dome->width; column++) {
        horizon = vec3_add(horizon, dome_texel(dome, dome->height * 3 / 8 * dome->width + column));
    }
    store_vec3(uniforms->horizon, vec3_scale(horizon, brightness / dome->width));
    store_vec3(uniforms->sunlight, vec3_scale(dome->sunlight, exposure * environment->sun_intensity));
    store_vec3(uniforms->sun_direction, karst_compass_direction(dome->sun_azimuth, dome->sun_elevation));
    uniforms->bearing = (float)fmod(dome->bearing / 360, 1);
    return brightness;
}

static karst_status upload_dome(karst_sky *sky, karst_gpu *gpu, karst_dome *dome, karst_error *error) {
    const double brightness = measure_light(sky, dome);
    const karst_texture_desc desc = {.width = dome->width,
                                     .height = dome->height,
                                     .mip_levels = karst_mip_level_count(dome->height / 4, 1),
                                     .format = WGPUTextureFormat_RGB9E5Ufloat,
                                     .usage = WGPUTextureUsage_CopyDst};
    sky->uniforms.mip_levels = (float)desc.mip_levels;
    KARST_TRY(karst_texture_create(gpu, &desc, &sky->dome, error));
    uint32_t *texels = karst_allocate(&gpu->host, (size_t)dome->width * dome->height, sizeof *texels);
    if (!texels) {
        return KARST_FAIL_MEMORY(error);
    }
    for (uint32_t level = 0; level < desc.mip_levels; level++) {
        for (uint32_t i = 0; i < dome->width * dome->height; i++) {
            texels[i] = pack_light(vec3_scale(dome_texel(dome, i), brightness));
        }
        karst_gpu_write_texture(gpu, sky->dome.texture, level, 0, dome->width, dome->height, sizeof *texels, texels);
        karst_dome_halve(dome);
    }
    karst_release(&gpu->host, texels);
    return KARST_OK;
}

karst_status karst_sky_create(karst_sky *sky, karst_gpu *gpu, const karst_environment_desc *given, karst_error *error) {
    *sky = (karst_sky){0};
    karst_environment_desc *environment = &sky->environment;
    KARST_TRY(KARST_READ_DESC(karst_environment_desc, environment, given, error));
    KARST_TRY(check_environment(environment, error));
    const bool physical = !karst_image_is_usable(environment->sky_image);
    sky->uniforms = (karst_sky_uniforms){.sun_spread = (float)(environment->sun_size * KARST_PI / 360),
                                         .clouds = physical ? (float)environment->clouds : 0,
                                         .sea_clarity = (float)environment->sea_clarity,
                                         .has_sea = environment->sea,
                                         .sea_waves = (float)environment->sea_waves,
                                         .physical = physical};
    for (int channel = 0; channel < 3; channel++) {
        sky->uniforms.sea_color[channel] = (float)karst_srgb_to_linear(environment->sea_color[channel]);
    }
    karst_dome dome;
    karst_status status =
        (physical ? karst_dome_from_atmosphere : karst_dome_from_panorama)(&dome, environment, &gpu->host, error);
    if (status == KARST_OK) {
        status = upload_dome(sky, gpu, &dome, error);
    }
    environment->sky_image = NULL;
    environment->sun_azimuth = dome.sun_azimuth;
    environment->sun_elevation = dome.sun_elevation;
    karst_release(&gpu->host, dome.radiance);
    return status;
}

void karst_sky_destroy(karst_sky *sky, karst_gpu *gpu) {
    karst_texture_destroy(gpu, &sky->dome);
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
    // Real air would hide a wide terrain and not show on a small one, so its density meets them part of the way.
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

static karst_status prepare_sky(karst_frame *frame, karst_error *error) {
    (void)error;
    karst_scene *scene = &frame->renderer->scene;
    place_sky(&scene->sky, scene->ground.terrain, frame->lens.eye);
    frame->uniforms.sky = scene->sky.uniforms;
    return KARST_OK;
}

const karst_frame_pass karst_sky_pass = {.timed_as = KARST_PASS_LIGHT, .prepare = prepare_sky};
