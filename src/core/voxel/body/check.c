/** What is wrong with a volume. */
#include "core/brush/check.h"
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/voxel/body/body.h"

#include <string.h>

KARST_DEFINE_DEFAULT(karst_volume_desc, .resolution = 128, .size = {64, 64, 64}, .smoothing = 0.3, .crumb_size = 3)

double karst_volume_voxels(const karst_volume_desc *desc, double counts[3]) {
    const double sides[3] = {desc->size.x, desc->size.y, desc->size.z};
    const double voxel = max_double(max_double(sides[0], sides[1]), sides[2]) / desc->resolution;
    for (int axis = 0; axis < 3; axis++) {
        counts[axis] = max_double(floor(sides[axis] / voxel + 0.5), 1);
    }
    return voxel;
}

bool karst_volume_takes(const karst_volume_desc *volume, const karst_brush_desc *brush) {
    return brush_is_3d(brush) && (brush->tag_count > 0 || brush->mode != KARST_BRUSH_FILL) &&
           karst_brush_matches(brush, volume->tags, volume->tag_count);
}

static double voxel_count(const karst_volume_desc *desc) {
    double counts[3];
    karst_volume_voxels(desc, counts);
    return counts[0] * counts[1] * counts[2];
}

static bool fits(const karst_volume_desc *desc) {
    return desc->resolution < KARST_MAX_SAMPLES && voxel_count(desc) <= KARST_MAX_VOLUME_VOXELS;
}

static karst_status refuse_size(const karst_volume_desc *desc, karst_error *error) {
    karst_volume_desc coarser = *desc;
    coarser.resolution = desc->resolution < KARST_MAX_SAMPLES ? desc->resolution : KARST_MAX_SAMPLES;
    while (!fits(&coarser)) {
        coarser.resolution--;
    }
    karst_error_set(error, KARST_OVER_LIMIT, "KST-1002",
                    "the volume has %.3g voxels, %u along a side, and the limits are %d and %d; lower its "
                    "\"resolution\" to %u, or tile several volumes",
                    voxel_count(desc), desc->resolution, KARST_MAX_VOLUME_VOXELS, KARST_MAX_SAMPLES - 1,
                    coarser.resolution);
    karst_error_set_pointer(error, "/resolution");
    return KARST_OVER_LIMIT;
}

static karst_status check_volume(const karst_volume_desc *desc, uint32_t layer_count, karst_error *error) {
    const double far = KARST_MAX_METRES;
    const karst_bounded numbers[] = {{"/position/0", desc->position.x, -far, far},
                                     {"/position/1", desc->position.y, -far, far},
                                     {"/position/2", desc->position.z, -far, far},
                                     {"/size/0", desc->size.x, 0.01, far},
                                     {"/size/1", desc->size.y, 0.01, far},
                                     {"/size/2", desc->size.z, 0.01, far},
                                     {"/resolution", desc->resolution, 2, UINT32_MAX},
                                     {"/rotation", desc->rotation, -far, far},
                                     {"/tilt/0", desc->tilt.x, -180, 180},
                                     {"/tilt/1", desc->tilt.z, -180, 180},
                                     {"/fillHeight", desc->fill_height, 0, far},
                                     {"/smoothing", desc->smoothing, 0, 1},
                                     {"/crumbSize", desc->crumb_size, 0, KARST_MAX_CRUMB_SIZE}};
    const karst_bounded *bad = FIRST_OUT_OF_RANGE(numbers);
    if (bad) {
        return KARST_FAIL_VALUE(error, bad->name, "IGX-1601", "must be from %g to %g, not %g", bad->low, bad->high,
                                bad->value);
    }
    if (desc->layer >= layer_count) {
        return KARST_FAIL_VALUE(error, "/layer", "IGX-1611", "there is no layer %u; the last is %u", desc->layer,
                                layer_count - 1);
    }
    KARST_TRY(karst_tags_check(desc->tags, desc->tag_count, error));
    return fits(desc) ? KARST_OK : refuse_size(desc, error);
}

karst_status karst_volumes_check(const karst_terrain_desc *desc, karst_error *error) {
    if (desc->volume_count > KARST_MAX_VOLUMES) {
        const karst_status status =
            KARST_FAIL_LIMIT(error, "%u volumes is past the limit of %d", desc->volume_count, KARST_MAX_VOLUMES);
        karst_error_set_pointer(error, "/volumes");
        return status;
    }
    if (desc->volume_count > 0 && !desc->volumes) {
        return KARST_FAIL_ARGUMENT(error, "volume_count is %u, but volumes is NULL", desc->volume_count);
    }
    for (uint32_t i = 0; i < desc->volume_count; i++) {
        karst_volume_desc volume;
        KARST_TRY(KARST_READ_DESC_AT(karst_volume_desc, &volume, desc->volumes, i, error));
        const karst_status status = check_volume(&volume, desc->layer_count, error);
        if (status != KARST_OK && error) {
            char within[sizeof error->pointer];
            memcpy(within, error->pointer, sizeof within);
            karst_error_set_pointer(error, "/volumes/%u%s", i, within);
        }
        KARST_TRY(status);
    }
    return KARST_OK;
}
