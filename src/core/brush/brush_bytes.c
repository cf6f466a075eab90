/**
 * A brush as bytes. The names, units and enumerations are those of karst_brush_desc, and a u8 flag is 0 or 1.
 *
 *     u32             mode
 *     14 f64          position (3), half_size (2), rotation, tilt (2), inner_radius, outer_radius, falloff,
 *                     sharpness, strength, blur
 *     i32, u32, u8    priority, point_count, closed
 *     2 u8, 3 f64     follow: enabled, downhill, offset, max_grade, smoothing
 *     3 u32, 4 f64    noise: type, seed, octaves, strength, wavelength, edge, warp
 *     u32, 2 f64      paint: layer, outer_radius, strength
 *     f64, u32        stamp: height, blend
 *     u32, u8         tag_count, clear_scatter
 *     3 f64           half_height, top_half_width, blend
 *     u8, fields      From version 2, the first so many of u32 curve, u32 follow_ground, f64 water_depth and u32
 *                     cleared_entry_count. The rest are 0
 *     5 f64 a point   Its position, width and bank
 *     text a tag
 *     text a name     cleared_entries
 *     an image        For a stamp only
 *
 * An image is 2 u32 for its width and height, 2 u8 for its channels and type (0 is u8, 1 is u16, 2 is f32), and its
 * values row by row.
 */
#include "core/brush/brush.h"

#include "core/base/pixels.h"
#include "karst/scatter.h"

#include <string.h>

/** A member that is sent as an unsigned number of its own size. */
typedef struct member {
    size_t offset, size;
} member;

#define MEMBER(type, name)                                                                                             \
    { offsetof(type, name), sizeof(((type *)0)->name) }
#define BRUSH(name) MEMBER(karst_brush_desc, name)

static const member BRUSH_MEMBERS[] = {
    BRUSH(mode),
    BRUSH(position.x),
    BRUSH(position.y),
    BRUSH(position.z),
    BRUSH(half_size.x),
    BRUSH(half_size.z),
    BRUSH(rotation),
    BRUSH(tilt.x),
    BRUSH(tilt.z),
    BRUSH(inner_radius),
    BRUSH(outer_radius),
    BRUSH(falloff),
    BRUSH(sharpness),
    BRUSH(strength),
    BRUSH(blur),
    BRUSH(priority),
    BRUSH(point_count),
    BRUSH(closed),
    BRUSH(follow.enabled),
    BRUSH(follow.downhill),
    BRUSH(follow.offset),
    BRUSH(follow.max_grade),
    BRUSH(follow.smoothing),
    BRUSH(noise.type),
    BRUSH(noise.seed),
    BRUSH(noise.octaves),
    BRUSH(noise.strength),
    BRUSH(noise.wavelength),
    BRUSH(noise.edge),
    BRUSH(noise.warp),
    BRUSH(paint.layer),
    BRUSH(paint.outer_radius),
    BRUSH(paint.strength),
    BRUSH(stamp.height),
    BRUSH(stamp.blend),
    BRUSH(tag_count),
    BRUSH(clear_scatter),
    BRUSH(half_height),
    BRUSH(top_half_width),
    BRUSH(blend),
};
enum { BRUSH_MEMBER_COUNT = sizeof BRUSH_MEMBERS / sizeof *BRUSH_MEMBERS };

/**
 * What version 2 adds; append new members here. They are sent after a count, up to the last that is not at its
 * default. The count is not hashed, so a new member changes no hash of a brush that does not use it.
 */
static const member OPTIONAL_MEMBERS[] = {
    BRUSH(curve),
    BRUSH(follow_ground),
    BRUSH(water_depth),
    BRUSH(cleared_entry_count),
};
enum { OPTIONAL_MEMBER_COUNT = sizeof OPTIONAL_MEMBERS / sizeof *OPTIONAL_MEMBERS };

_Static_assert(sizeof(karst_brush_mode) == 4 && sizeof(bool) == 1, "the bytes must be the same on every machine");
_Static_assert(sizeof(karst_path_point) == 5 * sizeof(double), "a point is sent as five doubles");

/** In the machine's byte order. */
typedef union number {
    uint8_t byte;
    uint16_t half;
    uint32_t word;
    uint64_t whole;
} number;

static void put_numbers(karst_writer *writer, const void *numbers, size_t count, size_t size) {
    for (size_t i = 0; i < count; i++) {
        number value = {0};
        memcpy(&value, (const char *)numbers + i * size, size);
        karst_put(writer, size == 1 ? value.byte : size == 2 ? value.half : size == 4 ? value.word : value.whole, size);
    }
}

static void take_numbers(karst_reader *reader, void *numbers, size_t count, size_t size) {
    for (size_t i = 0; i < count; i++) {
        const uint64_t taken = karst_take(reader, size);
        const number value = size == 1   ? (number){.byte = (uint8_t)taken}
                             : size == 2 ? (number){.half = (uint16_t)taken}
                             : size == 4 ? (number){.word = (uint32_t)taken}
                                         : (number){.whole = taken};
        memcpy((char *)numbers + i * size, &value, size);
    }
}

static size_t value_count(const karst_image *image) {
    return (size_t)image->width * image->height * image->channels;
}

static void put_members(karst_writer *writer, const karst_brush_desc *desc, const member *members, size_t count) {
    for (const member *at = members; at < members + count; at++) {
        put_numbers(writer, (const char *)desc + at->offset, 1, at->size);
    }
}

static void take_members(karst_reader *reader, karst_brush_desc *desc, const member *members, size_t count) {
    for (const member *at = members; at < members + count; at++) {
        if (at->size == sizeof(bool)) {
            *((bool *)desc + at->offset) = karst_take_below(reader, 1, 2);
        } else {
            take_numbers(reader, (char *)desc + at->offset, 1, at->size);
        }
    }
}

static uint8_t count_optional_members(const karst_brush_desc *desc) {
    const karst_brush_desc defaults = karst_brush_desc_default();
    uint8_t count = 0;
    for (size_t i = 0; i < OPTIONAL_MEMBER_COUNT; i++) {
        const member *at = &OPTIONAL_MEMBERS[i];
        if (memcmp((const char *)desc + at->offset, (const char *)&defaults + at->offset, at->size) != 0) {
            count = (uint8_t)(i + 1);
        }
    }
    return count;
}

void karst_put_brush(karst_writer *writer, const karst_brush_desc *desc) {
    put_members(writer, desc, BRUSH_MEMBERS, BRUSH_MEMBER_COUNT);
    const uint8_t optional_count = count_optional_members(desc);
    karst_put_bytes(writer, &optional_count, 1);
    put_members(writer, desc, OPTIONAL_MEMBERS, optional_count);
    put_numbers(writer, desc->points, 5 * (size_t)desc->point_count, sizeof(double));
    for (uint32_t i = 0; i < desc->tag_count; i++) {
        karst_put_text(writer, desc->tags[i]);
    }
    for (uint32_t i = 0; i < desc->cleared_entry_count; i++) {
        karst_put_text(writer, desc->cleared_entries[i]);
    }
    karst_put_pixels(writer, desc->stamp.image);
}

void karst_put_pixels(karst_writer *writer, const karst_image *image) {
    if (image) {
        karst_put(writer, image->width, 4);
        karst_put(writer, image->height, 4);
        karst_put(writer, image->channels, 1);
        karst_put(writer, image->type, 1);
        put_numbers(writer, image->pixels, value_count(image), karst_image_byte_count(image) / value_count(image));
    }
}

bool karst_take_pixels(karst_reader *reader, karst_arena *arena, const karst_image **taken) {
    karst_image *image = karst_arena_allocate(arena, 1, sizeof *image);
    if (!image) {
        return false;
    }
    image->width = karst_take_below(reader, 4, KARST_MAX_SAMPLES + 1);
    image->height = karst_take_below(reader, 4, KARST_MAX_SAMPLES + 1);
    image->channels = karst_take_below(reader, 1, 5);
    image->type = (karst_pixel_type)karst_take_below(reader, 1, KARST_PIXEL_F32 + 1);
    const size_t value_size = (size_t)1 << image->type;
    if (!karst_reader_has(reader, value_count(image), value_size)) {
        return true;
    }
    void *pixels = karst_arena_allocate(arena, value_count(image), value_size);
    if (pixels) {
        take_numbers(reader, pixels, value_count(image), value_size);
    }
    image->pixels = pixels;
    *taken = image;
    return pixels != NULL;
}

bool karst_take_brush(karst_reader *reader, karst_arena *arena, karst_brush_desc *desc) {
    *desc = karst_brush_desc_default();
    take_members(reader, desc, BRUSH_MEMBERS, BRUSH_MEMBER_COUNT);
    if (reader->version >= 2) {
        take_members(reader, desc, OPTIONAL_MEMBERS, karst_take_below(reader, 1, OPTIONAL_MEMBER_COUNT + 1));
    }
    reader->failed |= desc->tag_count > KARST_MAX_TAGS || desc->cleared_entry_count > KARST_MAX_SCATTER_ENTRIES;
    if (!karst_reader_has(reader, desc->point_count, sizeof(karst_path_point))) {
        return true;
    }
    karst_path_point *points = karst_arena_allocate(arena, desc->point_count, sizeof *points);
    const uint32_t name_count = desc->tag_count + desc->cleared_entry_count;
    const char **names = karst_arena_allocate(arena, name_count, sizeof(char *));
    if (!points || !names) {
        return false;
    }
    take_numbers(reader, points, 5 * (size_t)desc->point_count, sizeof(double));
    for (uint32_t i = 0; i < name_count; i++) {
        names[i] = karst_take_text(reader);
    }
    desc->points = points;
    desc->tags = names;
    desc->cleared_entries = names + desc->tag_count;
    return desc->mode != KARST_BRUSH_STAMP || karst_take_pixels(reader, arena, &desc->stamp.image);
}
