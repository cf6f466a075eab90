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
static const karst_program TONE_MAP = {.compute = "map_tones",
                                       .parts = {karst_frame_wgsl, karst_tone_map_wgsl},
                                       .groups = {GROUP_FRAME, GROUP_OWN},
                                       .bindings = {BIND_TEXELS, BIND_TEXELS, BIND_OUTPUT_RGBA16F}};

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

static karst_status encode_tone_map(karst_frame *frame, karst_error *error) {
    const bool has_transparent = frame->uniforms.has_transparent;
    if (!frame->desc.tone_map && !has_transparent) {
        return KARST_OK;
    }
    const karst_binding bindings[] = {
        {.view = frame->picture},
        {.view = has_transparent ? frame->renderer->canvas.transparent.view : frame->picture},
        {.view = frame->spare}};
    swap_pictures(frame);
    return karst_frame_dispatch_pixels(frame, (karst_variant){.program = &TONE_MAP}, bindings, error);
}

const karst_frame_pass karst_tone_map_pass = {
    .timed_as = KARST_PASS_PRESENT, .shaded_only = true, .encode = encode_tone_map};
