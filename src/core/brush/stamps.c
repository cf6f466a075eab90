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
    shared_stamp *stamp = stamps->first;
    while (stamp && !are_same(&stamp->image, image)) {
        stamp = stamp->next;
    }
    if (!stamp) {
        if (karst_stamp_check_values(image, error) != KARST_OK) {
            karst_error_set_pointer(error, "/stamp/source");
            return KARST_INVALID;
        }
        const size_t size = karst_image_byte_count(image);
        stamp = karst_allocate(host, 1, sizeof *stamp + size);
        if (!stamp) {
            return KARST_FAIL_MEMORY(error);
        }
        *stamp = (shared_stamp){.image = *image, .hash = karst_hash_image(0, image), .next = stamps->first};
        stamp->image.pixels = memcpy(stamp + 1, image->pixels, size);
        stamps->first = stamp;
        stamps->bytes += sizeof *stamp + size;
    }
    stamp->references++;
    *copy = &stamp->image;
    return KARST_OK;
}

uint64_t karst_stamp_hash(const karst_image *copy) {
    return ((const shared_stamp *)copy)->hash;
}

void karst_stamps_release(karst_stamps *stamps, const karst_host *host, const karst_image *copy) {
    for (shared_stamp **link = &stamps->first; copy && *link; link = &(*link)->next) {
        shared_stamp *stamp = *link;
        if (&stamp->image == copy && --stamp->references == 0) {
            *link = stamp->next;
            stamps->bytes -= sizeof *stamp + karst_image_byte_count(copy);
            karst_release(host, stamp);
            return;
        }
    }
}
