#include "core/brush/stamps.h"

#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/heights.h"
#include "core/base/host.h"
#include "core/base/pixels.h"

#include <string.h>

/** Its pixels follow it. */
typedef struct shared_stamp {
    karst_image image;
    uint64_t hash;
    size_t references;
    struct shared_stamp *next;
} shared_stamp;

static bool are_same(const karst_image *a, const karst_image *b) {
    return a == b || (a->width == b->width && a->height == b->height && a->channels == b->channels &&
                      a->type == b->type && memcmp(a->pixels, b->pixels, karst_image_byte_count(a)) == 0);
}

karst_status karst_stamp_check_values(const karst_image *image, karst_error *error) {
    const karst_region values = {0, 0, (int32_t)(image->width * image->channels), (int32_t)image->height};
    return image->type == KARST_PIXEL_F32 ? karst_heights_check(image->pixels, values, error) : KARST_OK;
}

karst_status karst_stamps_retain(karst_stamps *stamps, const karst_host *host, const karst_image *image,
                                 const karst_image **copy, karst_error *error) {
    shared_stamp *held = stamps->first;
    while (held && !are_same(&held->image, image)) {
        held = held->next;
    }
    if (!held) {
        if (karst_stamp_check_values(image, error) != KARST_OK) {
            karst_error_set_pointer(error, "/stamp/source");
            return KARST_INVALID;
        }
        const size_t size = karst_image_byte_count(image);
        held = karst_allocate(host, 1, sizeof *held + size);
        if (!held) {
            return KARST_FAIL_MEMORY(error);
        }
        *held = (shared_stamp){.image = *image, .hash = karst_hash_image(0, image), .next = stamps->first};
        held->image.pixels = memcpy(held + 1, image->pixels, size);
        stamps->first = held;
        stamps->bytes += sizeof *held + size;
    }
    held->references++;
    *copy = &held->image;
    return KARST_OK;
}

uint64_t karst_stamp_hash(const karst_image *copy) {
    return ((const shared_stamp *)copy)->hash;
}

void karst_stamps_release(karst_stamps *stamps, const karst_host *host, const karst_image *copy) {
    for (shared_stamp **link = &stamps->first; copy && *link; link = &(*link)->next) {
        shared_stamp *held = *link;
        if (&held->image == copy && --held->references == 0) {
            *link = held->next;
            stamps->bytes -= sizeof *held + karst_image_byte_count(copy);
            karst_release(host, held);
            return;
        }
    }
}
