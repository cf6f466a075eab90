#include "files/image/codecs.h"

#include <webp/decode.h>

karst_status karst_decode_webp(karst_decoding *decoding) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(decoding->data, decoding->size, &features) != VP8_STATUS_OK) {
        return KARST_FAIL_DAMAGED(decoding, "WebP", "its header is unreadable");
    }
    if (features.has_animation) {
        return KARST_FAIL(decoding->error, KARST_INVALID, KARST_CODE_IMAGE,
                          "the WebP image is an animation; save one frame of it");
    }
    const karst_image layout = {
        .width = (uint32_t)features.width, .height = (uint32_t)features.height, .channels = features.has_alpha ? 4 : 3};
    KARST_TRY(karst_decoding_allocate(decoding, layout));
    const uint8_t *pixels = (features.has_alpha ? WebPDecodeRGBAInto : WebPDecodeRGBInto)(
        decoding->data, decoding->size, decoding->pixels, decoding->row_size * layout.height, (int)decoding->row_size);
    return pixels ? KARST_OK : KARST_FAIL_DAMAGED(decoding, "WebP", "its pixels are unreadable");
}
