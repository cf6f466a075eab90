/** The tools of hand sculpting. */
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/vec3.h"
#include "core/brush/effect.h"
#include "core/edit/digs.h"
#include "core/edit/sculpt.h"
#include "core/terrain/terrain.h"
#include "karst/maps.h"

#include <string.h>

/** Erasing takes a share of what is left, so it would never finish without this. */
#define ERASED_METRES 0.001

KARST_DEFINE_DEFAULT(karst_dab_desc, .radius = 8, .softness = 1, .strength = 1)

karst_status karst_dab_read(const karst_terrain *terrain, const karst_dab_desc *given, karst_dab_desc *dab,
                            karst_error *error) {
    if (!terrain || !given) {
        return KARST_FAIL_ARGUMENT(error, "a dab needs a terrain and a description");
    }
    KARST_TRY(KARST_READ_DESC(karst_dab_desc, dab, given, error));
    const double strongest = dab->tool == KARST_TOOL_RAISE || dab->tool == KARST_TOOL_LOWER ? KARST_MAX_METRES : 1;
    if ((unsigned)dab->tool > KARST_TOOL_BUILD) {
        return KARST_FAIL_ARGUMENT(error, "there is no tool %u", (unsigned)dab->tool);
    }
    if (!(vec3_length(dab->position) <= KARST_MAX_METRES && dab->radius > 0 && dab->radius <= KARST_MAX_METRES)) {
        return KARST_FAIL_ARGUMENT(error, "a dab needs a position and a radius above 0, both within %.10g metres",
                                   KARST_MAX_METRES);
    }
    if (!(dab->softness >= 0 && dab->softness <= 1 && dab->strength >= 0 && dab->strength <= strongest)) {
        return KARST_FAIL_ARGUMENT(error, "this dab's softness must be from 0 to 1, and its strength from 0 to %.10g",
                                   strongest);
    }
    if (dab->layer >= terrain->info.layer_count) {
        return KARST_FAIL(error, KARST_INVALID, "IGX-1611", "there is no layer %u; the last is %u", dab->layer,
                          terrain->info.layer_count - 1);
    }
    return KARST_OK;
}

karst_status karst_terrain_dab(karst_terrain *terrain, const karst_dab_desc *given, karst_error *error) {
    karst_dab_desc dab;
    KARST_TRY(karst_dab_read(terrain, given, &dab, error));
    if (dab_is_a_dig(&dab)) {
        return karst_dig_queue(terrain, &dab, error);
    }
    return karst_queue_add(terrain, (karst_edit){.kind = EDIT_DAB, .values = &dab}, sizeof dab, error);
}

karst_region karst_dab_region(const karst_terrain *terrain, const karst_dab_desc *dab, karst_channel channel) {
    const bool changes[CHANNEL_COUNT] = {[CHANNEL_HEIGHTS] = dab->tool != KARST_TOOL_PAINT,
                                         [CHANNEL_PAINT] =
                                             dab->tool == KARST_TOOL_PAINT || dab->tool == KARST_TOOL_ERASE};
    const karst_area area = area_around((karst_vec2){dab->position.x, dab->position.z}, dab->radius, dab->radius);
    return changes[channel] ? lattice_within(&terrain->stages.easel.lattices[channel], area) : (karst_region){0};
}

static karst_blur blur_of(const karst_terrain *terrain, const karst_dab_desc *dab) {
    return karst_blur_of(&terrain->stages.easel.lattices[CHANNEL_HEIGHTS], dab->radius / 4);
}

karst_region karst_dab_blurred_region(const karst_terrain *terrain, const karst_dab_desc *dab) {
    if (dab->tool != KARST_TOOL_SMOOTH) {
        return (karst_region){0};
    }
    return blur_reach(blur_of(terrain, dab), &terrain->stages.easel.lattices[CHANNEL_HEIGHTS],
                      karst_dab_region(terrain, dab, CHANNEL_HEIGHTS));
}

static double amount_at(const karst_dab_desc *dab, karst_vec2 point) {
    const double x = point.x - dab->position.x;
    const double z = point.z - dab->position.z;
    const double depth = (dab->radius - sqrt(x * x + z * z)) / max_double(dab->radius * dab->softness, 1e-9);
    return dab->strength * smooth_step(depth);
}

static double dabbed_height(const karst_dab_desc *dab, double amount, double height, double brushed, double blurred) {
    switch (dab->tool) {
    case KARST_TOOL_RAISE:
        return height + amount;
    case KARST_TOOL_LOWER:
        return height - amount;
    case KARST_TOOL_FLATTEN:
        return mix(height, dab->position.y, amount);
    case KARST_TOOL_SMOOTH:
        return mix(height, blurred, amount);
    default:
        return fabs(height - brushed) * (1 - amount) < ERASED_METRES ? brushed : mix(height, brushed, amount);
    }
}

static void shape_part(karst_terrain *terrain, const karst_dab_desc *dab, karst_region part, const float *blurred) {
    const karst_stages *stages = &terrain->stages;
    for (int32_t z = part.z; z < part.z + part.depth; z++) {
        karst_sculpted_height *sculpted = blocks_at(&stages->sculpted[CHANNEL_HEIGHTS], part.x, z);
        const float *brushed = blocks_at(&stages->brushed[CHANNEL_HEIGHTS], part.x, z);
        for (int32_t i = 0; i < part.width; i++, blurred++) {
            const double amount =
                amount_at(dab, lattice_point(&stages->easel.lattices[CHANNEL_HEIGHTS], part.x + i, z));
            if (amount > 0) {
                const float height = field_sample_height(&terrain->field, part.x + i, z);
                sculpted[i] = sculpted_height(bounded_height(dabbed_height(dab, amount, height, brushed[i], *blurred)),
                                              brushed[i]);
            }
        }
    }
}

static void paint(karst_terrain *terrain, const karst_dab_desc *dab, karst_region texels) {
    const karst_stages *stages = &terrain->stages;
    for (int32_t z = texels.z; z < texels.z + texels.depth; z++) {
        for (int32_t x = texels.x; x < texels.x + texels.width; x++) {
            uint8_t *coat = blocks_at(&stages->sculpted[CHANNEL_PAINT], x, z);
            const double amount = amount_at(dab, lattice_point(&stages->easel.lattices[CHANNEL_PAINT], x, z));
            if (dab->tool == KARST_TOOL_PAINT) {
                karst_coat_paint(&terrain->weights, coat, dab->layer, amount);
                continue;
            }
            coat[0] = (uint8_t)(coat[0] * (1 - amount));
            if (coat[0] == 0) {
                memset(coat, 0, coat_bytes(&terrain->weights));
            }
        }
    }
}

void karst_dab_apply(karst_terrain *terrain, const karst_dab_desc *dab, float *scratch, karst_change *change) {
    const karst_region samples = karst_dab_region(terrain, dab, CHANNEL_HEIGHTS);
    const karst_region held = karst_dab_blurred_region(terrain, dab);
    karst_read_heights(terrain, held, 1, scratch);
    float blurred[BLOCK_AREA] = {0};
    for (int32_t i = 0; i < block_part_count(samples); i++) {
        if (dab->tool == KARST_TOOL_SMOOTH) {
            karst_blur_part(blur_of(terrain, dab), scratch, held, block_part(samples, i), blurred);
        }
        shape_part(terrain, dab, block_part(samples, i), blurred);
    }
    paint(terrain, dab, karst_dab_region(terrain, dab, CHANNEL_PAINT));
    for (karst_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        const karst_region region = karst_dab_region(terrain, dab, channel);
        if (!region_is_empty(region)) {
            karst_stages_refresh(terrain, channel, region, change);
        }
    }
}
