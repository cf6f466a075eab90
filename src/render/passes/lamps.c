/** A frame's point and spot lights: checked, culled, and sorted into the slices that lamps.wgsl looks up. */
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/vec3.h"
#include "render/passes/renderer.h"

#include <stdlib.h>

KARST_DEFINE_DEFAULT(karst_light, .color = {1, 1, 1}, .intensity = 10, .range = 20, .radius = 0.1,
                     .direction = {0, -1, 0}, .cone_angle = 180, .cone_softness = 0.3)

_Static_assert(MOST_LAMPS == KARST_MAX_VISIBLE_LIGHTS, "the header must state the shaders' limit");

typedef struct karst_visible_lamp {
    karst_lamp_uniforms uniforms;
    int32_t first[3], last[3]; /**< The slices that it reaches: across, up and ahead. */
    double importance;
} karst_visible_lamp;

static bool is_valid(const karst_light *light) {
    bool valid = vec3_is_finite(light->position) && light->intensity >= 0 && light->intensity <= 1e18 &&
                 light->range >= 0 && light->range <= 4 * KARST_MAX_METRES && light->radius >= 0 &&
                 light->radius <= KARST_MAX_METRES && light->cone_angle > 0 && light->cone_angle <= 180 &&
                 light->cone_softness >= 0 && light->cone_softness <= 1;
    for (int channel = 0; channel < 3; channel++) {
        valid &= light->color[channel] >= 0 && light->color[channel] <= 1;
    }
    return valid && (light->cone_angle == 180 || vec3_is_finite(vec3_normalize(light->direction)));
}

static int32_t slice_at(double slices) {
    return (int32_t)clamp_double(slices, 0, LAMP_SLICES - 1);
}

/** Finds the slices that a sphere covers along one axis of the picture. Returns false when it is out of view. */
static bool slice_across(karst_visible_lamp *lamp, int axis, const karst_lens *lens, karst_vec3 centre, double radius) {
    const double across = vec3_dot(centre, axis == 0 ? lens->right : lens->up);
    const double ahead = vec3_dot(centre, lens->forward);
    const double distance = hypot(across, ahead);
    const double spread = distance > radius ? asin(radius / distance) : 2 * KARST_PI;
    double ends[2];
    for (int end = 0; end < 2; end++) {
        const double angle = clamp_double(atan2(across, ahead) + (end ? spread : -spread), -1.57, 1.57);
        ends[end] = tan(angle) / (axis == 0 ? lens->half_width : lens->half_height) + lens->shift[axis];
    }
    lamp->first[axis] = slice_at((0.499 + 0.5 * ends[0]) * LAMP_SLICES);
    lamp->last[axis] = slice_at((0.501 + 0.5 * ends[1]) * LAMP_SLICES);
    return ends[0] <= 1 && ends[1] >= -1;
}

/** `light` is in Karst's space, from the eye. Returns false when it lights nothing in view. */
static bool place_lamp(karst_visible_lamp *lamp, const karst_light *light, const karst_frame *frame) {
    const karst_lens *lens = &frame->lens;
    const double ahead = vec3_dot(light->position, lens->forward);
    if (light->intensity == 0 || light->range == 0 || ahead < -light->range ||
        !slice_across(lamp, 0, lens, light->position, light->range) ||
        !slice_across(lamp, 1, lens, light->position, light->range)) {
        return false;
    }
    lamp->first[2] = slice_at(LAMP_SLICES_AN_OCTAVE * log2(max_double(ahead - light->range, 1)) - 0.01);
    lamp->last[2] = slice_at(LAMP_SLICES_AN_OCTAVE * log2(max_double(ahead + light->range, 1)) + 0.01);
    lamp->importance = light->range / max_double(vec3_length(light->position), 1e-3);

    karst_lamp_uniforms *uniforms = &lamp->uniforms;
    *uniforms = (karst_lamp_uniforms){
        .range = (float)light->range, .radius = (float)max_double(light->radius, 0.01), .cone_offset = 1};
    store_vec3(uniforms->position, light->position);
    for (int channel = 0; channel < 3; channel++) {
        uniforms->intensity[channel] = (float)(KARST_PI * karst_srgb_to_linear(light->color[channel]) *
                                               light->intensity * frame->uniforms.sky.exposure);
    }
    if (light->cone_angle < 180) {
        const double outer = karst_cos_degrees(light->cone_angle);
        const double inner = karst_cos_degrees(light->cone_angle * (1 - light->cone_softness));
        const double sharpness = 1 / max_double(inner - outer, 1e-4);
        store_vec3(uniforms->cone_axis, vec3_scale(vec3_normalize(light->direction), sharpness));
        uniforms->cone_offset = (float)(-outer * sharpness);
    }
    return true;
}

/** The lamp of `lamp_reach`, from the eye. It is held a little aside, which shows the rock's shape. */
static karst_light head_lamp(const karst_frame *frame) {
    const double reach = clamp_double(frame->desc.lamp_reach, 0, KARST_MAX_METRES);
    return (karst_light){.position = vec3_scale(vec3_along(frame->lens.right, frame->lens.up, 0.5), 0.03 * reach),
                         .color = {1, 0.935, 0.84},
                         .intensity = 0.18 * reach * reach,
                         .range = 4 * reach,
                         .radius = 0.316 * reach,
                         .cone_angle = 180};
}

static int by_importance(const void *a, const void *b) {
    return compare_doubles(&((const karst_visible_lamp *)b)->importance, &((const karst_visible_lamp *)a)->importance);
}

static void fill_slices(karst_frame_uniforms *uniforms, const karst_visible_lamp *lamps, uint32_t count) {
    uniforms->lamp_count = count;
    for (uint32_t i = 0; i < count; i++) {
        uniforms->lamps[i] = lamps[i].uniforms;
        for (int32_t axis = 0; axis < 3; axis++) {
            for (int32_t slice = lamps[i].first[axis]; slice <= lamps[i].last[axis]; slice++) {
                const uint32_t row = (uint32_t)(axis * LAMP_SLICES + slice) * (MOST_LAMPS / 128);
                uniforms->lamp_masks[row + i / 128][i / 32 % 4] |= 1U << i % 32;
            }
        }
    }
}

static karst_status prepare_lamps(karst_frame *frame, karst_error *error) {
    karst_renderer *renderer = frame->renderer;
    const karst_frame_desc *desc = &frame->desc;
    if (desc->light_count > 0 && !desc->lights) {
        return KARST_FAIL_ARGUMENT(error, "the frame has a light_count, and no lights");
    }
    if (!karst_reserve(&renderer->gpu->host, (void *)&renderer->lamps, &renderer->lamp_capacity,
                       (size_t)desc->light_count + 1, sizeof *renderer->lamps)) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_light light = head_lamp(frame);
    uint32_t count = place_lamp(renderer->lamps, &light, frame);
    for (uint32_t i = 0; i < desc->light_count; i++) {
        KARST_TRY(KARST_READ_DESC_AT(karst_light, &light, desc->lights, i, error));
        if (!is_valid(&light)) {
            return KARST_FAIL_ARGUMENT(error,
                                       "light %u needs finite numbers, none below 0, a colour and a softness up to 1, "
                                       "and for a cone a direction and an angle above 0 and up to 180",
                                       (unsigned)i);
        }
        light.position = vec3_subtract(in_convention(light.position, frame->lens.conventions), frame->lens.eye);
        light.direction = in_convention(light.direction, frame->lens.conventions);
        count += place_lamp(&renderer->lamps[count], &light, frame);
    }
    if (count > MOST_LAMPS) {
        qsort(renderer->lamps, count, sizeof *renderer->lamps, by_importance);
        count = MOST_LAMPS;
    }
    fill_slices(&frame->uniforms, renderer->lamps, count);
    renderer->stats.lights = count;
    return KARST_OK;
}

const karst_frame_pass karst_lamp_pass = {.timed_as = KARST_PASS_LIGHT, .prepare = prepare_lamps};
