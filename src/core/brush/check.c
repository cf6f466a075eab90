#include "core/brush/check.h"

#include "core/base/error.h"
#include "core/base/pixels.h"
#include "core/brush/solid.h"
#include "karst/scatter.h"

#include <string.h>

#define CODE_VALUE "IGX-1601"
#define FAR KARST_MAX_METRES

typedef struct number_rule {
    const char *pointer;
    size_t offset;
    double low, high;
} number_rule;

#define BRUSH(field) offsetof(karst_brush_desc, field)
static const number_rule BRUSH_NUMBERS[] = {
    {"/position/0", BRUSH(position.x), -FAR, FAR},
    {"/position/1", BRUSH(position.y), -FAR, FAR},
    {"/position/2", BRUSH(position.z), -FAR, FAR},
    {"/halfSize/0", BRUSH(half_size.x), 0, FAR},
    {"/halfSize/1", BRUSH(half_size.z), 0, FAR},
    {"/halfSize/1", BRUSH(half_height), 0, FAR},
    {"/topHalfWidth", BRUSH(top_half_width), -FAR, FAR},
    {"/blend", BRUSH(blend), 0, FAR},
    {"/rotation", BRUSH(rotation), -FAR, FAR},
    {"/tilt/0", BRUSH(tilt.x), -KARST_MAX_TILT, KARST_MAX_TILT},
    {"/tilt/1", BRUSH(tilt.z), -KARST_MAX_TILT, KARST_MAX_TILT},
    {"/innerRadius", BRUSH(inner_radius), 0, FAR},
    {"/outerRadius", BRUSH(outer_radius), 0, FAR},
    {"/falloff", BRUSH(falloff), 0.1, 10},
    {"/sharpness", BRUSH(sharpness), 0, 1},
    {"/strength", BRUSH(strength), 0, 1},
    {"/blur", BRUSH(blur), 0, FAR},
    {"/follow/maxGrade", BRUSH(follow.max_grade), 0, FAR},
    {"/follow/smoothing", BRUSH(follow.smoothing), 0, FAR},
    {"/follow/offset", BRUSH(follow.offset), -FAR, FAR},
    {"/noise/strength", BRUSH(noise.strength), -FAR, FAR},
    {"/noise/wavelength", BRUSH(noise.wavelength), KARST_LEAST_WAVELENGTH, FAR},
    {"/noise/edge", BRUSH(noise.edge), 0, 10},
    {"/noise/warp", BRUSH(noise.warp), 0, 10},
    {"/paint/strength", BRUSH(paint.strength), 0, 1},
    {"/paint/outerRadius", BRUSH(paint.outer_radius), -FAR, FAR},
    {"/stamp/height", BRUSH(stamp.height), -FAR, FAR},
    {"/water/depth", BRUSH(water_depth), 0, 1e4},
};

#define POINT(field) offsetof(karst_path_point, field)
static const number_rule POINT_NUMBERS[] = {
    {"", POINT(position.x), -FAR, FAR},
    {"", POINT(position.y), -FAR, FAR},
    {"", POINT(position.z), -FAR, FAR},
    {"/width", POINT(width), 0, FAR},
    {"/bank", POINT(bank), -KARST_MAX_TILT, KARST_MAX_TILT},
};

/** Returns the first rule that is broken, having started the error, or NULL. */
static const number_rule *find_broken(const void *owner, const number_rule *rules, size_t count, karst_error *error) {
    for (const number_rule *rule = rules; rule < rules + count; rule++) {
        double value;
        memcpy(&value, (const char *)owner + rule->offset, sizeof value);
        if (!(value >= rule->low && value <= rule->high)) {
            karst_error_set(error, KARST_INVALID, CODE_VALUE, "must be from %.10g to %.10g, not %.10g", rule->low,
                            rule->high, value);
            karst_error_set_pointer(error, "%s", rule->pointer);
            return rule;
        }
    }
    return NULL;
}

static karst_status refuse(karst_error *error, const char *pointer, const char *message) {
    return KARST_FAIL_VALUE(error, pointer, CODE_VALUE, "%s", message);
}

static karst_status refuse_count(karst_error *error, const char *pointer, uint32_t count, const char *what, int limit) {
    const karst_status status = KARST_FAIL_LIMIT(error, "%u %s is past the limit of %d", count, what, limit);
    karst_error_set_pointer(error, "%s", pointer);
    return status;
}

static karst_status check_path(const karst_brush_desc *desc, karst_error *error) {
    if (desc->point_count == 0) {
        const char *pointer = desc->closed ? "/closed" : desc->follow.enabled ? "/follow" : "/curve";
        return desc->closed || desc->follow.enabled || desc->curve != KARST_CURVE_SMOOTH
                   ? refuse(error, pointer, "is only for a brush with a \"path\"")
                   : KARST_OK;
    }
    if (desc->point_count == 1 || !desc->points) {
        return refuse(error, "/path", "a path needs at least two points; for one place, give \"position\"");
    }
    if (desc->point_count > KARST_MAX_PATH_POINTS) {
        return refuse_count(error, "/path", desc->point_count, "points", KARST_MAX_PATH_POINTS);
    }
    if (desc->tilt.x != 0 || desc->tilt.z != 0) {
        return refuse(error, "/tilt", "a path cannot be tilted; give its points heights and a \"bank\"");
    }
    if (desc->closed && desc->follow.enabled && desc->follow.downhill) {
        return refuse(error, "/follow/downhill", "a closed path cannot run only downhill; open it");
    }
    for (uint32_t i = 0; i < desc->point_count; i++) {
        const number_rule *broken =
            find_broken(&desc->points[i], POINT_NUMBERS, sizeof POINT_NUMBERS / sizeof *POINT_NUMBERS, error);
        if (broken) {
            karst_error_set_pointer(error, "/path/%u%s", i, broken->pointer);
            return KARST_INVALID;
        }
    }
    return KARST_OK;
}

static karst_status check_stamp(const karst_brush_desc *desc, karst_error *error) {
    const karst_image *image = desc->stamp.image;
    if (desc->mode != KARST_BRUSH_STAMP) {
        return image ? refuse(error, "/stamp", "is only for \"mode\": \"stamp\"") : KARST_OK;
    }
    if (!karst_image_is_usable(image)) {
        return refuse(error, "/stamp", "a stamp needs an image; add \"stamp\": {\"source\": FILE}");
    }
    if (image->width > KARST_MAX_SAMPLES || image->height > KARST_MAX_SAMPLES) {
        return refuse_count(error, "/stamp/source", image->width > image->height ? image->width : image->height,
                            "pixels a side", KARST_MAX_SAMPLES);
    }
    if (desc->point_count > 0) {
        return refuse(error, "/path", "a stamp cannot follow a path; give it a \"position\"");
    }
    if (min_double(desc->half_size.x, desc->half_size.z) + desc->inner_radius < 1e-6) {
        return refuse(error, "/halfSize", "a stamp needs a size for its image; give \"halfSize\" or \"innerRadius\"");
    }
    return KARST_OK;
}

static karst_status check_dimensions(const karst_brush_desc *desc, karst_error *error) {
    if (desc->water_depth > 0 &&
        (desc->point_count == 0 || (desc->mode != KARST_BRUSH_LOWER && desc->mode != KARST_BRUSH_SET))) {
        return refuse(error, "/water",
                      "is only for a \"path\" whose mode is \"lower\" or \"set\"; for a pond, add a lake to the "
                      "document's \"water\"");
    }
    if (brush_is_3d(desc)) {
        return desc->follow.enabled ? refuse(error, "/follow", "is not for a 3D brush; give its points heights")
                                    : KARST_OK;
    }
    const char *pointer = desc->half_height > 0 ? "/halfSize/1" : desc->blend > 0 ? "/blend" : "/topHalfWidth";
    return desc->half_height > 0 || desc->blend > 0 || desc->top_half_width >= 0
               ? refuse(error, pointer, "is only for the modes \"carve\", \"fill\" and \"paint3d\"")
               : KARST_OK;
}

karst_status karst_tags_check(const char *const *tags, uint32_t count, karst_error *error) {
    if (count > KARST_MAX_TAGS) {
        return refuse_count(error, "/tags", count, "tags", KARST_MAX_TAGS);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!tags || !tags[i] || !tags[i][0]) {
            return refuse(error, "/tags", "a tag cannot be empty");
        }
    }
    return KARST_OK;
}

karst_status karst_brush_check(const karst_brush_desc *desc, uint32_t layer_count, karst_error *error) {
    if ((unsigned)desc->mode > KARST_BRUSH_PAINT3D) {
        return refuse(error, "/mode", "there is no such mode");
    }
    if ((unsigned)desc->noise.type > KARST_PATTERN_TERRACED) {
        return refuse(error, "/noise/type", "there is no such type of noise");
    }
    if ((unsigned)desc->stamp.blend > KARST_STAMP_SET) {
        return refuse(error, "/stamp/blend", "there is no such blend");
    }
    if ((unsigned)desc->curve > KARST_CURVE_STRAIGHT) {
        return refuse(error, "/curve", "there is no such curve");
    }
    if ((unsigned)desc->follow_ground > KARST_FOLLOW_BRUSHED) {
        return refuse(error, "/follow/ground", "there is no such ground to follow");
    }
    if (desc->noise.octaves < 1 || desc->noise.octaves > 12) {
        return refuse(error, "/noise/octaves", "must be from 1 to 12");
    }
    if (find_broken(desc, BRUSH_NUMBERS, sizeof BRUSH_NUMBERS / sizeof *BRUSH_NUMBERS, error)) {
        return KARST_INVALID;
    }
    if (desc->paint.layer >= layer_count) {
        return KARST_FAIL_VALUE(error, "/paint/layer", "IGX-1611", "there is no layer %u; the last is %u",
                                desc->paint.layer, layer_count - 1);
    }
    KARST_TRY(check_dimensions(desc, error));
    KARST_TRY(check_path(desc, error));
    KARST_TRY(check_stamp(desc, error));
    if (desc->cleared_entry_count > KARST_MAX_SCATTER_ENTRIES) {
        return refuse_count(error, "/clearScatter", desc->cleared_entry_count, "names", KARST_MAX_SCATTER_ENTRIES);
    }
    for (uint32_t i = 0; i < desc->cleared_entry_count; i++) {
        if (!desc->cleared_entries || !desc->cleared_entries[i]) {
            return refuse(error, "/clearScatter", "a name is missing");
        }
    }
    return karst_tags_check(desc->tags, desc->tag_count, error);
}

bool karst_brush_matches(const karst_brush_desc *desc, const char *const *tags, uint32_t count) {
    for (uint32_t own = 0; own < desc->tag_count; own++) {
        for (uint32_t i = 0; i < count; i++) {
            if (strcmp(desc->tags[own], tags[i]) == 0) {
                return true;
            }
        }
    }
    return desc->tag_count == 0;
}

static bool has_inside(const karst_shape *shape) {
    const karst_brush_desc *desc = shape->desc;
    for (uint32_t i = 0; i < desc->point_count; i++) {
        if (desc->points[i].width > 0) {
            return true;
        }
    }
    const bool has_section = brush_is_3d(desc)
                                 ? desc->half_height > 0 && max_double(desc->half_size.z, desc->top_half_width) > 0
                                 : desc->half_size.z > 0;
    return desc->inner_radius > 0 || (has_section && (desc->half_size.x > 0 || desc->point_count > 0));
}

static bool reaches(const karst_shape *shape, karst_area area) {
    for (int32_t i = 0; i < shape->path.segment_count; i++) {
        if (areas_meet(segment_area(&shape->path.nodes[i], shape->desc->outer_radius), area)) {
            return true;
        }
    }
    return !shape->path.nodes && areas_meet(shape->area, area);
}

bool karst_brush_is_idle(const karst_shape *shape, double width, double depth, karst_error *warning) {
    const karst_brush_desc *desc = shape->desc;
    if (!reaches(shape, area_around((karst_vec2){0, 0}, width / 2, depth / 2))) {
        karst_error_set(
            warning, KARST_OK, KARST_CODE_IDLE_BRUSH,
            "the brush is wholly off the terrain, where X is from %.8g to %.8g and Z from %.8g to %.8g; a place is "
            "[x, height, z]",
            -width / 2, width / 2, -depth / 2, depth / 2);
        return true;
    }
    const char *reason = NULL;
    const bool shapes_rock = desc->mode == KARST_BRUSH_CARVE || desc->mode == KARST_BRUSH_FILL;
    if (shapes_rock && !has_inside(shape)) {
        reason = "it has no thickness; give it an \"innerRadius\", or a \"halfSize\" of three numbers";
    } else if (!has_inside(shape) && (desc->mode == KARST_BRUSH_HOLE || desc->outer_radius == 0)) {
        reason = "it has no size; give it an \"innerRadius\" or a \"halfSize\"";
    } else if ((desc->mode == KARST_BRUSH_PAINT || desc->mode == KARST_BRUSH_PAINT3D) && desc->paint.strength == 0 &&
               !desc->clear_scatter) {
        reason = "it has no paint; add \"paint\": {\"layer\": NAME}";
    } else if (desc->mode == KARST_BRUSH_DISPLACE && desc->noise.strength == 0 && desc->paint.strength == 0) {
        reason = "it has no noise; add \"noise\": {\"strength\": METRES}";
    }
    if (reason) {
        karst_error_set(warning, KARST_OK, KARST_CODE_IDLE_BRUSH, "the brush does nothing, since %s", reason);
    }
    return reason != NULL;
}

void karst_brush_blame(karst_error *error, uint32_t index) {
    if (error && error->status != KARST_OUT_OF_MEMORY) {
        char within[sizeof error->pointer];
        memcpy(within, error->pointer, sizeof within);
        karst_error_set_pointer(error, "/brushes/%u%s", index, within);
    }
}
