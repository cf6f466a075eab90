/** Files of heights that can be read, but not as their authors meant. */
#include "core/document/sections/sections.h"

#include <math.h>

#define CODE_UNIT_RANGE "KST-0102"
#define CODE_BYTE_ORDER "KST-0103"

/** Byte order is judged from a run of samples in the middle of the file. */
enum { FEWEST_PROBED = 256, MOST_PROBED = 1 << 16 };

static void KARST_PRINTF(4, 5)
    warn(karst_document *document, const karst_document_file *file, const char *code, const char *format, ...) {
    karst_error warning;
    va_list arguments;
    va_start(arguments, format);
    karst_error_set_list(&warning, KARST_OK, code, format, arguments);
    va_end(arguments);
    karst_error_set_pointer(&warning, "%s", file->pointer);
    karst_document_warn(document, &warning);
}

/**
 * Terrain tools save floats from 0 to 1 as often as in metres. Returns the relief of values that lie within 1 above
 * `offset`, and 0 for any others. Where `size.height` is 1 or less, so little relief is what was meant.
 */
static double relief_in_unit_range(const karst_document *document, const karst_image *floats, double offset) {
    const float bottom = (float)offset, top = (float)(offset + 1);
    float low = top, high = bottom;
    for (size_t i = 0; i < (size_t)floats->width * floats->height && low >= bottom && high <= top; i++) {
        low = fminf(low, ((const float *)floats->pixels)[i * floats->channels]);
        high = fmaxf(high, ((const float *)floats->pixels)[i * floats->channels]);
    }
    return low >= bottom && high <= top && document->info.height > 1 ? high - low : 0;
}

/** The mean step between 16-bit samples, as a share of their range. `high_byte` is 1 for little-endian, or 0. */
static double roughness(const uint8_t *bytes, size_t count, size_t high_byte) {
    double steps = 0, low = INFINITY, high = -INFINITY, previous = 0;
    for (size_t i = 0; i < count; i++) {
        const double level = 256 * bytes[2 * i + high_byte] + bytes[2 * i + 1 - high_byte];
        steps += i > 0 ? fabs(level - previous) : 0;
        low = min_double(low, level);
        high = max_double(high, level);
        previous = level;
    }
    return steps / (double)count / max_double(high - low, 1);
}

static bool seems_big_endian(const karst_document_file *file) {
    const size_t total = file->size / 2, count = total < MOST_PROBED ? total : MOST_PROBED;
    const uint8_t *middle = (const uint8_t *)file->bytes + (total - count) / 2 * 2;
    return count >= FEWEST_PROBED && roughness(middle, count, 1) > 4 * roughness(middle, count, 0);
}

void karst_warn_of_heightmap(karst_document *document, const karst_document_file *file, const float *heights,
                             uint32_t count) {
    const bool has_floats =
        file->image.pixels ? file->image.type == KARST_PIXEL_F32 : karst_raw_sample_size(document, file->path) == 4;
    const karst_image metres = {count, 1, 1, KARST_PIXEL_F32, heights};
    const double relief = has_floats && !document->has_height_scale
                              ? relief_in_unit_range(document, &metres, document->height_offset)
                              : 0;
    if (relief > 0) {
        warn(document, file, CODE_UNIT_RANGE,
             "%s holds only values from 0 to 1, which as metres give %.2g m of relief; if 1 stands for size.height, "
             "add \"scale\": %.10g beside \"source\", or else \"scale\": 1",
             file->path, relief, document->info.height);
    } else if (file->image.pixels && file->image.type == KARST_PIXEL_U8) {
        warn(document, file, KARST_CODE_EIGHT_BITS,
             "%s has only 8 bits, so slopes show steps of %.3g m; use 16 bits, or karst import terrain --smooth-steps",
             file->path, document->height_scale * document->info.height / 255);
    } else if (!file->image.pixels && !has_floats && !document_is_ignifx(document) && seems_big_endian(file)) {
        warn(document, file, CODE_BYTE_ORDER,
             "%s is read as little-endian, but is far smoother as big-endian; convert it with karst import terrain "
             "--byte-order big",
             file->path);
    }
}

void karst_warn_of_stamp(karst_document *document, const karst_document_file *file) {
    const double relief = file->image.type == KARST_PIXEL_F32 ? relief_in_unit_range(document, &file->image, 0) : 0;
    if (relief > 0 && document_wants_warnings(document)) {
        warn(document, file, CODE_UNIT_RANGE,
             "%s holds only values from 0 to 1, which as metres give %.2g m of relief; give each stamp of it a "
             "\"height\", the metres that 1 stands for",
             file->path, relief);
    }
}
