/**
 * A Radiance image, or a TIFF, whose strips and tiles Karst lays out itself. What is decoded must keep to the limit on
 * its size, and have every pixel written: it is decoded twice, into memory that held different bytes.
 */
#include "core/base/pixels.h"
#include "support/fuzzing.h"

enum { MAX_SIDE = 64 };

static void *allocate_filled(void *user, size_t size) {
    void *memory = frugal_host()->allocate(NULL, size);
    return memory ? memset(memory, *(int *)user, size) : NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const karst_image_format format = karst_image_format_of(data, size);
    if (format != KARST_IMAGE_RADIANCE && format != KARST_IMAGE_TIFF) {
        return 0;
    }
    int filling;
    karst_host host = *frugal_host();
    host.allocate = allocate_filled;
    host.user = &filling;
    karst_image images[2] = {0};
    karst_error error;
    bool is_decoded = true;
    for (filling = 0; is_decoded && filling < 2; filling++) {
        is_decoded = succeeded(karst_image_decode(data, size, MAX_SIDE, &host, &images[filling], &error), &error);
    }
    if (is_decoded) {
        promise(karst_image_is_usable(images) && images->width <= MAX_SIDE && images->height <= MAX_SIDE);
        promise(memcmp(images[0].pixels, images[1].pixels, karst_image_byte_count(images)) == 0);
    }
    karst_image_release(&images[0], &host);
    karst_image_release(&images[1], &host);
    promise_no_leak();
    return 0;
}
