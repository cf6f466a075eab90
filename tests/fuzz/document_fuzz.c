/**
 * A terrain document. What loads must build. It never reads the disk: a PNG that it names is a small picture, and any
 * other file holds what follows the input's first zero byte, which is how the Radiance reader is reached.
 */
#include "core/base/path.h"
#include "karst/brush.h"
#include "karst/detail.h"
#include "karst/volume.h"
#include "support/fuzzing.h"

#include <math.h>

enum { SIDE = 9, MOST_SAMPLES_BUILT = 40 * 40, MOST_VOXELS_ACROSS = 40, MOST_INSTANCES_PLACED = 5000 };

typedef struct byte_span {
    const uint8_t *data;
    size_t size;
} byte_span;

static karst_status read_named(void *user, const char *path, karst_bytes *bytes, karst_error *error) {
    const byte_span *tail = user;
    const karst_host *host = frugal_host();
    if (karst_path_ends_with(path, ".png")) {
        uint8_t pixels[SIDE * SIDE * 4];
        for (size_t i = 0; i < sizeof pixels; i++) {
            pixels[i] = (uint8_t)(i * 37);
        }
        return karst_png_encode(&(karst_image){SIDE, SIDE, 4, KARST_PIXEL_U8, pixels}, host, bytes, error);
    }
    // Other images and models are read by other projects' code.
    const karst_image_format format = karst_image_format_of(tail->data, tail->size);
    if ((format != KARST_IMAGE_UNKNOWN && format != KARST_IMAGE_RADIANCE) || karst_path_ends_with(path, ".sculpt")) {
        return KARST_IO_FAILED;
    }
    *bytes = (karst_bytes){host->allocate(NULL, tail->size), tail->size};
    promise(bytes->data);
    memcpy(bytes->data, tail->data, tail->size);
    return KARST_OK;
}

static bool is_no_model(void *user, const karst_document_file *file) {
    (void)user;
    return file->role != KARST_FILE_MODEL;
}

/** Larger ones are as valid, but would leave no time for other inputs. */
static bool is_quick_to_build(const karst_terrain_desc *desc) {
    double samples = (double)desc->samples_x * desc->samples_z;
    double spacing = fmin(desc->width / (desc->samples_x - 1), desc->depth / (desc->samples_z - 1));
    if (desc->detail) {
        const double widest = fmax(desc->width / (desc->samples_x - 1), desc->depth / (desc->samples_z - 1));
        const double refinement = fmax(1, 2 * widest / desc->detail->spacing);
        samples *= refinement * refinement;
        spacing /= refinement;
    }
    bool quick = samples <= MOST_SAMPLES_BUILT && desc->volume_count <= 2;
    for (uint32_t i = 0; i < desc->volume_count; i++) {
        quick = quick && desc->volumes[i].resolution <= 32;
    }
    for (const karst_brush_desc *brush = desc->brushes; brush && brush < desc->brushes + desc->brush_count; brush++) {
        double reach = brush->half_size.x + brush->half_size.z + brush->half_height + brush->top_half_width +
                       brush->inner_radius + brush->outer_radius + brush->blend + fabs(brush->noise.strength);
        for (uint32_t i = 0; i < brush->point_count; i++) {
            reach += fabs(brush->points[i].position.y) + brush->points[i].width;
        }
        quick = quick && (brush->mode < KARST_BRUSH_CARVE || reach < MOST_VOXELS_ACROSS * spacing);
    }
    return quick;
}

/** Only the built ground can tell that a lake does not hold. */
static bool builds(const karst_document *document, karst_terrain **terrain) {
    karst_error error;
    const karst_status status = karst_document_build(document, terrain, &error);
    return (succeeded(status, &error) || strcmp(error.code, "KST-1401") != 0) && had_room(status, &error);
}

static void grow(const karst_terrain *terrain, const karst_document_info *info) {
    double density = 0;
    for (uint32_t i = 0; i < info->scatter->entry_count; i++) {
        density += info->scatter->entries[i].density;
    }
    karst_scatter *scatter;
    karst_error error;
    if (density * (info->terrain->width + 1) * (info->terrain->depth + 1) < MOST_INSTANCES_PLACED &&
        succeeded(karst_scatter_create(terrain, info->scatter, &scatter, &error), &error)) {
        karst_instance first = {0};
        karst_scatter_query(scatter, KARST_ALL_ENTRIES, (karst_vec2){-1e9, -1e9}, (karst_vec2){1e9, 1e9}, &first, 1);
        promise(first.position.x >= -info->terrain->width && first.position.x <= info->terrain->width);
        karst_scatter_destroy(scatter);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const size_t length = strnlen((const char *)data, size), skipped = length + (length < size);
    byte_span tail = {data + skipped, size - skipped};
    karst_load_options options = karst_load_options_default();
    options.host = frugal_host();
    options.user = &tail;
    options.read = read_named;
    options.wants = is_no_model;
    karst_document *document;
    karst_error error;
    if (succeeded(karst_document_load_text("a/b.terrain.json", (const char *)data, length, &options, &document, &error),
                  &error)) {
        const karst_document_info *info = karst_document_get_info(document);
        karst_terrain *terrain;
        if (is_quick_to_build(info->terrain) && builds(document, &terrain)) {
            promise_sound_ground(terrain);
            promise_sound_water(terrain);
            grow(terrain, info);
            karst_terrain_destroy(terrain);
        }
        karst_document_destroy(document);
    }
    promise_no_leak();
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    return mutate_json(data, size, capacity, seed);
}
