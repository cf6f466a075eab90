/* Nothing large and bold is painted, since that is what the eye sees repeating. */
#include "files/texture/recipes.h"

#include "core/base/maths.h"

static const tint NEUTRAL = {1, 1, 1};

static float ramp(float value, float from, float to) {
    return (float)smooth_step((value - from) / (to - from));
}

static float grain(spot at, uint32_t salt) {
    return karst_clouds(at, 160, 160, 2, salt);
}

static texel thatch(spot at) {
    return (texel){0.002F * karst_clouds(at, 12, 12, 2, 1),
                   tint_scale((tint){0.8F, 0.55F, 0.7F}, 1 + 0.5F * grain(at, 2))};
}

static void strew_grass(canvas *sheet) {
    for (int tuft = 0; tuft < 11000; tuft++) {
        const spot at = karst_canvas_random_spot(sheet);
        const float lush = karst_clouds(at, 11, 11, 3, 3);
        const float dry = 0.3F + 0.4F * karst_clouds(at, 6, 6, 3, 4) + karst_canvas_random(sheet, -0.25F, 0.25F);
        const tint green = tint_mix((tint){0.7F, 0.95F, 0.8F}, (tint){1.6F, 1.25F, 1.2F}, dry);
        for (int blade = 0; blade < 6; blade++) {
            const float luck = karst_canvas_random(sheet, 0, 1);
            const tint color = luck > 0.95F ? (tint){2.7F, 1.7F, 2.6F} : tint_scale(green, 0.7F + 0.6F * luck);
            const float length = karst_canvas_random(sheet, 0.008F, 0.026F) * (1 + 0.4F * lush);
            karst_canvas_blade(sheet, at, length, 0.0022F, 0.002F + 0.003F * lush, color);
        }
    }
}

static void strew_shrubs(canvas *sheet) {
    for (int shrub = 0; shrub < 900; shrub++) {
        const spot middle = karst_canvas_random_spot(sheet);
        const float size = karst_canvas_random(sheet, 0.3F, 1);
        const float radius = 0.012F + 0.03F * size * size;
        const tint green =
            tint_mix((tint){0.65F, 0.85F, 0.9F}, (tint){1.5F, 1.25F, 1}, karst_canvas_random(sheet, -0.3F, 1));
        for (int leaf = 0; leaf < (int)(radius * radius * 220000); leaf++) {
            const spot within = karst_canvas_random_spot(sheet);
            const float right = 2 * within.u - 1;
            const float down = 2 * within.v - 1;
            const float crown = 1 - right * right - down * down;
            const float light = karst_canvas_random(sheet, 0.6F, 1.3F);
            if (crown > 0) {
                const spot at = {middle.u + radius * right, middle.v + radius * down, middle.seed};
                karst_canvas_blade(sheet, at, 0.005F, 0.003F, 0.35F * radius * crown * light,
                                   tint_scale(green, light * (0.7F + 0.5F * crown)));
            }
        }
    }
}

static texel soil(spot at) {
    const float clods = karst_clouds(at, 24, 24, 4, 1);
    const float specks = grain(at, 2);
    const tint color =
        tint_mix((tint){0.88F, 0.84F, 0.82F}, (tint){1.12F, 1.15F, 1.2F}, 0.5F + 0.6F * karst_clouds(at, 7, 7, 4, 3));
    return (texel){0.003F * clods + 0.0005F * specks, tint_scale(color, 1 + 0.1F * clods + 0.16F * specks)};
}

/** Many small stones and a few large ones. */
static void strew_stones(canvas *sheet, int count, float largest, float pile) {
    for (int stone = 0; stone < count; stone++) {
        const spot at = karst_canvas_random_spot(sheet);
        const float radius = largest / (1 + 6 * sqrtf(sqrtf(karst_canvas_random(sheet, 0, 1))));
        const tint hue =
            tint_mix((tint){1, 1.06F, 1.15F}, (tint){1.2F, 1.05F, 0.88F}, karst_canvas_random(sheet, -0.3F, 1));
        const float lift = pile * karst_canvas_random(sheet, 0, 1);
        karst_canvas_stone(sheet, at, radius, lift, tint_scale(hue, karst_canvas_random(sheet, 0.7F, 1.5F)));
    }
}

static void strew_grit(canvas *sheet) {
    strew_stones(sheet, 2600, 0.03F, 0.001F);
}

static void strew_gravel(canvas *sheet) {
    strew_stones(sheet, 9000, 0.035F, 0.003F);
    strew_stones(sheet, 2600, 0.075F, 0.004F);
}

/** Wind ripples: a long rise and a short fall. */
static float ripple(float phase) {
    const float along = phase - floorf(phase);
    return min_float(ramp(along, 0, 0.68F), ramp(along, 1, 0.68F));
}

static texel sand(spot at) {
    // Where two trains of ripples take over from each other, crests fork.
    const float bend = 1.1F * karst_clouds(at, 4, 5, 2, 1) + 0.16F * karst_clouds(at, 14, 22, 2, 2);
    const float crests = (float)mix(ripple(26 * at.u + 2 * at.v + bend), ripple(29 * at.u + at.v + bend),
                                    ramp(karst_clouds(at, 5, 6, 1, 3), -0.25F, 0.25F));
    const float ripples = (crests - 0.5F) * (0.75F + 0.4F * karst_clouds(at, 5, 5, 2, 4));
    const float specks = grain(at, 5);
    return (texel){0.003F * ripples + 0.003F * karst_clouds(at, 6, 6, 2, 6) + 0.00022F * specks,
                   tint_scale(NEUTRAL, 1 + 0.07F * specks + 0.03F * karst_clouds(at, 9, 9, 3, 7))};
}

static texel snow(spot at) {
    const spot blown = karst_wobble(at, 5, 0.03F, 1);
    const float drifts = karst_clouds(blown, 4, 6, 3, 2);
    const float crust = fabsf(karst_clouds(blown, 9, 22, 3, 3));
    const float specks = grain(at, 4);
    return (texel){0.011F * drifts - 0.002F * crust + 0.0002F * specks, tint_scale(NEUTRAL, 1 + 0.015F * specks)};
}

/** A face broken from the rock: flat, tilted its own way, and worn round towards its edge. In cells. */
static float facet(mosaic_cell cell) {
    const float face = cell.right * cell.traits[0] + cell.down * cell.traits[1] + 0.35F * cell.traits[2];
    return (face + 0.25F) * ramp(cell.edge, -0.03F, 0.22F);
}

static texel rock(spot at) {
    const spot broken = karst_wobble(at, 6, 0.022F, 1);
    const spot dipping = {broken.u, broken.v + broken.u, at.seed};
    const mosaic_cell slab = karst_mosaic(broken, 6, 4, 2);
    const mosaic_cell block = karst_mosaic(dipping, 9, 14, 3);
    const mosaic_cell chip = karst_mosaic(broken, 41, 33, 4);
    const float weathering = karst_clouds(at, 10, 10, 6, 5);
    const float shattered = ramp(karst_clouds(at, 7, 7, 2, 6), -0.5F, 0.5F);
    const float crack = ramp(slab.edge, 0.035F, 0) * shattered + 0.7F * ramp(block.edge, 0.06F, 0) * (1 - shattered);
    const float height = 0.03F * facet(slab) + 0.014F * facet(block) + 0.005F * facet(chip) * shattered +
                         0.007F * weathering - 0.002F * crack;

    const float stains = karst_clouds(at, 26, 4, 4, 7);
    tint color =
        tint_mix((tint){0.95F, 1, 1.07F}, (tint){1.16F, 1.03F, 0.88F}, 0.4F + 0.7F * karst_clouds(at, 5, 5, 4, 8));
    color = tint_mix(color, (tint){1.4F, 1.45F, 1.25F}, 0.7F * ramp(karst_clouds(at, 22, 22, 4, 9), 0.42F, 0.62F));
    const float shade = 1 + 0.09F * block.traits[2] + 0.08F * chip.traits[2] + 0.16F * stains + 0.12F * weathering;
    return (texel){height, tint_scale(color, shade * (1 + 0.16F * grain(at, 10)) * (1 - 0.45F * crack))};
}

static texel sandstone(spot at) {
    const spot bedded = {at.u + 0.008F * karst_clouds(at, 8, 12, 3, 1), at.v + 0.006F * karst_clouds(at, 5, 6, 4, 2),
                         at.seed};
    const float beds = karst_clouds(bedded, 1, 11, 3, 3);
    const float laminae = karst_clouds(bedded, 4, 70, 2, 4);
    const mosaic_cell pillar = karst_mosaic(bedded, 13, 3, 5);
    const mosaic_cell block = karst_mosaic(bedded, 17, 30, 6);
    const float weathering = karst_clouds(at, 14, 14, 5, 7);
    const float height = 0.006F * ramp(beds, -0.2F, 0.2F) + 0.001F * laminae + 0.012F * facet(pillar) +
                         0.003F * facet(block) + 0.003F * weathering;

    // Desert varnish runs down the face in dark streaks.
    const float varnish = ramp(karst_clouds(at, 36, 3, 4, 8), 0.05F, 0.8F);
    const tint color =
        tint_mix((tint){0.9F, 0.8F, 0.76F}, (tint){1.12F, 1.25F, 1.35F}, 0.5F + 0.6F * beds + 0.2F * laminae);
    const float shade =
        1 + 0.05F * block.traits[2] + 0.06F * pillar.traits[2] + 0.08F * weathering + 0.08F * grain(at, 9);
    return (texel){height, tint_scale(color, shade * (1 - 0.3F * varnish))};
}

static const texture_recipe RECIPES[] = {
    {"grass", thatch, strew_grass, {0.105F, 0.137F, 0.042F}, 0.85F, 0.45F},
    {"heath", thatch, strew_shrubs, {0.05F, 0.077F, 0.028F}, 0.85F, 0.6F},
    {"dirt", soil, strew_grit, {0.2F, 0.14F, 0.09F}, 0.92F, 0.9F},
    {"gravel", soil, strew_gravel, {0.24F, 0.225F, 0.2F}, 0.85F, 0.8F},
    {"sand", sand, NULL, {0.52F, 0.43F, 0.3F}, 0.88F, 0.75F},
    {"snow", snow, NULL, {0.82F, 0.84F, 0.87F}, 0.55F, 1},
    {"rock", rock, NULL, {0.19F, 0.18F, 0.165F}, 0.8F, 1},
    {"sandstone", sandstone, NULL, {0.38F, 0.21F, 0.12F}, 0.88F, 1},
};

const texture_recipe *karst_texture_recipe(uint32_t index) {
    return index < sizeof RECIPES / sizeof *RECIPES ? &RECIPES[index] : NULL;
}
