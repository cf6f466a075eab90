/** A game's own things in a page: glTF whose files TypeScript has fetched, and the steps of a frame. */
#include "render.h"

#include "core/base/host.h"
#include "core/base/pixels.h"
#include "files/model/actor/reader.h"

#include <string.h>

/** From src/render/webgpu.ts. */
void script_call_step(const karst_step *step);

static void call_step(void *user, const karst_step *step) {
    (void)user;
    script_call_step(step);
}

uintptr_t web_step_callback(void) {
    return (uintptr_t)call_step;
}

static karst_status copy_image(const void *images, uint32_t index, karst_bytes embedded, karst_arena *arena,
                               karst_image *image, karst_error *error) {
    (void)embedded;
    *image = ((const karst_image *)images)[index];
    void *pixels = karst_arena_allocate(arena, karst_image_byte_count(image), 1);
    image->pixels = pixels ? memcpy(pixels, image->pixels, karst_image_byte_count(image)) : NULL;
    return pixels ? KARST_OK : KARST_FAIL_MEMORY(error);
}

karst_status web_actor_model_read(const void *text, size_t size, const karst_bytes *buffers, const karst_image *images,
                                  karst_actor_model **model, karst_error *error) {
    karst_host host;
    KARST_TRY(karst_host_read(&host, NULL, error));
    karst_json *root;
    KARST_TRY(karst_json_parse(text, size, &host, &root, error));
    const karst_status status =
        karst_actor_model_read(&(karst_gltf_source){root, buffers, copy_image, images}, &host, model, error);
    karst_json_release(root, &host);
    return status;
}
