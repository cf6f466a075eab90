/** Radiance .hdr: a text header, then rows of red, green, blue and a shared exponent, plain or run-length coded. */
#include "files/image/codecs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 128, RUN = 128, EXPONENT_BIAS = 128 + 8 };

typedef struct byte_cursor {
    const uint8_t *next, *end;
} byte_cursor;

static size_t bytes_left(const byte_cursor *cursor) {
    return (size_t)(cursor->end - cursor->next);
}

/** Keeps the start of a long line. */
static bool read_line(byte_cursor *cursor, char line[LONGEST_LINE]) {
    const uint8_t *end = memchr(cursor->next, '\n', bytes_left(cursor));
    if (!end) {
        return false;
    }
    const size_t length = end - cursor->next < LONGEST_LINE ? (size_t)(end - cursor->next) : LONGEST_LINE - 1;
    memcpy(line, cursor->next, length);
    line[length] = '\0';
    cursor->next = end + 1;
    return true;
}

static bool read_header(byte_cursor *cursor, karst_image *layout) {
    char line[LONGEST_LINE];
    do {
        if (!read_line(cursor, line) || strcmp(line, "FORMAT=32-bit_rle_xyze") == 0) {
            return false;
        }
    } while (line[0]);
    if (!read_line(cursor, line) || strncmp(line, "-Y ", 3) != 0) {
        return false;
    }
    char *rest;
    const long height = strtol(line + 3, &rest, 10);
    const long width = strncmp(rest, " +X ", 4) == 0 ? strtol(rest + 4, NULL, 10) : 0;
    *layout =
        (karst_image){.width = (uint32_t)width, .height = (uint32_t)height, .channels = 3, .type = KARST_PIXEL_F32};
    return width > 0 && height > 0 && width <= INT32_MAX && height <= INT32_MAX;
}

static bool read_coded_channel(byte_cursor *cursor, size_t width, uint8_t *channel) {
    for (size_t x = 0; x < width;) {
        if (bytes_left(cursor) < 2) {
            return false;
        }
        const bool is_run = *cursor->next > RUN;
        const size_t count = *cursor->next++ - (is_run ? (size_t)RUN : 0), stored = is_run ? 1 : count;
        if (count == 0 || count > width - x || stored > bytes_left(cursor)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            channel[4 * x++] = cursor->next[is_run ? 0 : i];
        }
        cursor->next += stored;
    }
    return true;
}

static bool read_row(byte_cursor *cursor, size_t width, uint8_t *row) {
    const uint8_t *start = cursor->next;
    if (bytes_left(cursor) >= 4 && width >= 8 && start[0] == 2 && start[1] == 2 &&
        (size_t)(start[2] << 8 | start[3]) == width) {
        cursor->next += 4;
        return read_coded_channel(cursor, width, row) && read_coded_channel(cursor, width, row + 1) &&
               read_coded_channel(cursor, width, row + 2) && read_coded_channel(cursor, width, row + 3);
    }
    if (bytes_left(cursor) < 4 * width) {
        return false;
    }
    memcpy(row, start, 4 * width);
    cursor->next += 4 * width;
    return true;
}

/** From the row's end, as its floats take the place of its bytes. */
static void expand_row(uint8_t *row, size_t width) {
    for (size_t x = width; x-- > 0;) {
        const uint8_t *pixel = row + 4 * x;
        const float scale = pixel[3] ? ldexpf(1, pixel[3] - EXPONENT_BIAS) : 0;
        const float color[] = {(float)pixel[0] * scale, (float)pixel[1] * scale, (float)pixel[2] * scale};
        memcpy(row + x * sizeof color, color, sizeof color);
    }
}

karst_status karst_decode_radiance(karst_decoding *decoding) {
    byte_cursor cursor = {decoding->data, decoding->data + decoding->size};
    karst_image layout;
    if (!read_header(&cursor, &layout)) {
        return KARST_FAIL_DAMAGED(decoding, "Radiance", "its header is not that of RGB, top row first");
    }
    KARST_TRY(karst_decoding_allocate(decoding, layout));
    for (size_t y = 0; y < layout.height; y++) {
        uint8_t *row = decoding->pixels + y * decoding->row_size;
        if (!read_row(&cursor, layout.width, row)) {
            return KARST_FAIL_DAMAGED(decoding, "Radiance", "a row is unreadable");
        }
        expand_row(row, layout.width);
    }
    return KARST_OK;
}
