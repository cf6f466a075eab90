/** The passes that work on the whole picture once everything opaque is in it: contact shadows and tones. */
#include "core/base/error.h"
#include "render/passes/renderer.h"

extern const char karst_contact_wgsl[], karst_tone_map_wgsl[];

/** Its own bindings start with the two of picture.wgsl. */
#define PICTURE_PROGRAM(entry, part, ...)                                                                              \
    {                                                                                                                  \
        .compute = (entry), .parts = {WGSL_GROUND, WGSL_CAVES, WGSL_LIGHT, karst_picture_wgsl, part},                  \
        .groups = {GROUP_FRAME, GROUP_GROUND, GROUP_OWN}, .bindings = {BIND_TEXELS, BIND_TEXELS, __VA_ARGS__},         \
    }

static const karst_program FIND_CONTACTS = PICTURE_PROGRAM("find_contacts", karst_contact_wgsl, BIND_OUTPUT_R32F);
static const karst_program APPLY_CONTACTS =
    PICTURE_PROGRAM("apply_contacts", karst_contact_wgsl, BIND_TEXELS, BIND_OUTPUT_RGBA16F);

#define TONE_PROGRAM(entry)                                                                                            \
    {                                                                                                                  \
        .compute = (entry), .parts = {karst_frame_wgsl, karst_sky_wgsl, karst_tone_map_wgsl},                          \
        .groups = {GROUP_SKY, GROUP_OWN},                                                                              \
        .bindings = {BIND_TEXELS, BIND_TEXELS, BIND_OUTPUT_RGBA16F, BIND_OUTPUT_STORAGE},                              \
    }

static const karst_program METER = TONE_PROGRAM("meter_light");
static const karst_program TONE_MAP = TONE_PROGRAM("map_tones");

static karst_status encode_contacts(karst_frame *frame, karst_error *error) {
    const karst_canvas *canvas = &frame->renderer->canvas;
    if (!frame->desc.receive_shadows) {
        return KARST_OK;
    }
    const karst_variant variant = {.program = &FIND_CONTACTS, .caves = frame->has_caves};
    const karst_binding bindings[] = {{.view = frame->picture},
                                      {.view = canvas->distance.view},
                                      {.view = canvas->scratch.view},
                                      {.view = frame->spare}};
    KARST_TRY(karst_frame_dispatch_pixels(frame, variant, bindings, error));
    swap_pictures(frame);
    return karst_frame_dispatch_pixels(frame, (karst_variant){.program = &APPLY_CONTACTS, .caves = frame->has_caves},
                                       bindings, error);
}

const karst_frame_pass karst_contact_pass = {
    .timed_as = KARST_PASS_CONTACT, .shaded_only = true, .encode = encode_contacts};

static karst_status prepare_tone_map(karst_frame *frame, karst_error *error) {
    karst_renderer *renderer = frame->renderer;
    frame->uniforms.adaptation = -1;
    if (!frame->desc.tone_map || !frame->desc.eye_adaptation || frame->desc.view != KARST_VIEW_SHADED) {
        return KARST_OK;
    }
    return karst_exposures_follow(&renderer->exposures, renderer->gpu, &frame->lens, frame->desc.time,
                                  &frame->uniforms.adaptation, error);
}

static karst_status encode_tone_map(karst_frame *frame, karst_error *error) {
    const bool has_transparent = frame->uniforms.has_transparent;
    if (!frame->desc.tone_map && !has_transparent) {
        return KARST_OK;
    }
    // Any buffer stands in for an exposure that the shader will not use.
    const bool adapts = frame->uniforms.adaptation >= 0;
    const karst_binding bindings[] = {
        {.view = frame->picture},
        {.view = has_transparent ? frame->renderer->canvas.transparent.view : frame->picture},
        {.view = frame->spare},
        {.buffer = adapts ? frame->renderer->exposures.recent[0].stops : frame->renderer->text}};
    swap_pictures(frame);
    if (adapts) {
        KARST_TRY(
            karst_frame_dispatch(frame, (karst_variant){.program = &METER}, bindings, (uint32_t[]){1, 1, 1}, error));
    }
    return karst_frame_dispatch_pixels(frame, (karst_variant){.program = &TONE_MAP}, bindings, error);
}

static void forget_metering(karst_renderer *renderer) {
    karst_exposures_destroy(&renderer->exposures, renderer->gpu);
}

const karst_frame_pass karst_tone_map_pass = {.timed_as = KARST_PASS_PRESENT,
                                              .shaded_only = true,
                                              .prepare = prepare_tone_map,
                                              .encode = encode_tone_map,
                                              .abandon = forget_metering};
