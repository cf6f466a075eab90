/*
 * Nothing large and bold is painted, since that is what the eye sees repeating. Each recipe names the width in metres
 * at which its stones and leaves have their real size, and its height map is the true shape of what is painted.
 */
#include "files/texture/recipes.h"

#include "core/base/maths.h"

static const tint NEUTRAL = {1, 1, 1};

static float ramp(float value, float from, float to) {
    return (float)smooth_step((value - from) / (to - from));
}

static float grain(texture_point at, uint32_t salt) {
    return karst_fbm(at, 190, 190, 2, salt);
}

/** The height of what has been painted so far. */
static float height_under(const canvas *image, texture_point at) {
    return canvas_at(image, (int32_t)(at.u * (float)image->side), (int32_t)(at.v * (float)image->side))->height;
}

/** Within a square around a point. */
static texture_point near_point(canvas *image, texture_point middle, float reach) {
    const float u = middle.u + karst_canvas_random(image, -reach, reach);
    const float v = middle.v + karst_canvas_random(image, -reach, reach);
    return (texture_point){u - floorf(u), v - floorf(v), middle.seed};
}

/** A shade between two colours, lighter or darker by up to `spread`. */
static tint random_tint(canvas *image, tint from, tint to, float spread) {
    const tint hue = tint_mix(from, to, karst_canvas_random(image, -0.1F, 1.1F));
    return tint_scale(hue, karst_canvas_random(image, 1 - spread, 1 + spread));
}

/** Things that lie every way on the ground. Their `patchiness` gathers them where one noise is high. */
typedef struct debris {
    int count;
    stroke_shape shape;
    float length, width, patchiness;
    tint from, to;
} debris;

static void scatter_debris(canvas *image, debris kind, float (*ground)(texture_point), float depth) {
    const uint32_t salt = image->draws;
    for (int i = 0; i < kind.count; i++) {
        canvas_stroke stroke = {.shape = kind.shape, .root = karst_canvas_random_point(image)};
        if (kind.patchiness * karst_fbm(stroke.root, 7, 7, 2, salt) < karst_canvas_random(image, -1, 0)) {
            continue;
        }
        const float size = karst_canvas_random(image, 0.5F, 1);
        stroke.degrees = karst_canvas_random(image, 0, 360);
        stroke.length = size * kind.length;
        stroke.width = size * kind.width;
        stroke.base = ground(stroke.root) + depth * karst_canvas_random(image, 0.3F, 1);
        stroke.rise = stroke.length * karst_canvas_random(image, -0.04F, 0.1F);
        stroke.color = random_tint(image, kind.from, kind.to, 0.35F);
        karst_canvas_stroke(image, &stroke);
    }
}

/** Stones from `smallest` to `largest` in radius, most of them small. Each sinks by `buried` into what is under it. */
typedef struct stones {
    int count;
    float smallest, largest, wear, buried, patchiness;
} stones;

static void scatter_stones(canvas *image, stones kind, float (*ground)(texture_point)) {
    for (int i = 0; i < kind.count; i++) {
        canvas_stone stone = {.at = karst_canvas_random_point(image)};
        if (kind.patchiness * karst_fbm(stone.at, 6, 6, 2, 31) < karst_canvas_random(image, -1, 0)) {
            continue;
        }
        const float luck = karst_canvas_random(image, 0, 1);
        stone.radius = kind.smallest * kind.largest / (float)mix(kind.largest, kind.smallest, luck * luck);
        stone.thickness = karst_canvas_random(image, 0.35F, 0.65F);
        const float resting = (float)mix(ground(stone.at), height_under(image, stone.at), 0.5);
        stone.base = resting - kind.buried * stone.thickness * stone.radius * karst_canvas_random(image, 0.3F, 1);
        stone.wear = kind.wear * karst_canvas_random(image, 0.4F, 1);
        stone.color = random_tint(image, (tint){1.1F, 1.14F, 1.2F}, (tint){1.22F, 1.14F, 1.04F}, 0.28F);
        karst_canvas_stone(image, &stone);
    }
}

/** The lumps under all soft ground. */
static float hummocks(texture_point at) {
    return 0.007F * karst_fbm(at, 6, 6, 3, 1);
}

static texel thatch(texture_point at) {
    return (texel){hummocks(at), tint_scale((tint){0.85F, 0.55F, 0.75F}, 1 + 0.5F * grain(at, 2))};
}

/** 2 m: tufts that each lean their own way, over dead straw, with some clover. */
static void scatter_grass(canvas *image) {
    scatter_debris(image, (debris){5000, STROKE_BLADE, 0.06F, 0.0018F, 0, {1.3F, 0.9F, 1.1F}, {2.4F, 1.6F, 2.2F}},
                   hummocks, 0.003F);
    scatter_debris(image, (debris){5000, STROKE_LEAF, 0.011F, 0.009F, 5, {0.55F, 0.85F, 0.8F}, {0.8F, 1.1F, 1.1F}},
                   hummocks, 0.009F);
    for (int tuft = 0; tuft < 2300; tuft++) {
        const texture_point at = karst_canvas_random_point(image);
        const float vigour = 0.75F + 0.4F * karst_fbm(at, 9, 9, 2, 3) + karst_canvas_random(image, -0.3F, 0.3F);
        const float dry = 0.35F + 0.4F * karst_fbm(at, 5, 5, 3, 4) + karst_canvas_random(image, -0.3F, 0.3F);
        const tint green = tint_mix((tint){0.65F, 0.95F, 0.7F}, (tint){1.55F, 1.3F, 1.1F}, dry);
        const float lean = karst_canvas_random(image, 0, 360), base = hummocks(at) + 0.002F;
        for (int blade = 0; blade < 12; blade++) {
            const float luck = karst_canvas_random(image, 0, 1);
            canvas_stroke stroke = {STROKE_BLADE, near_point(image, at, 0.004F), .width = 0.0028F, .base = base};
            stroke.degrees = lean + karst_canvas_random(image, -110, 110);
            stroke.length = max_float(vigour, 0.3F) * karst_canvas_random(image, 0.02F, 0.055F);
            stroke.rise = 0.3F * stroke.length;
            stroke.color = luck > 0.96F ? (tint){2.6F, 1.8F, 2.4F} : tint_scale(green, 0.7F + 0.6F * luck);
            karst_canvas_stroke(image, &stroke);
        }
    }
}

/** 3 m: cushions of dwarf shrubs, with dry stalks between them. */
static void scatter_shrubs(canvas *image) {
    scatter_debris(image, (debris){9000, STROKE_BLADE, 0.04F, 0.0016F, 1, {1.1F, 1, 0.9F}, {2.8F, 1.7F, 2}}, hummocks,
                   0.004F);
    for (int shrub = 0; shrub < 640; shrub++) {
        const texture_point middle = karst_canvas_random_point(image);
        const float size = karst_canvas_random(image, 0.3F, 1), radius = 0.014F + 0.036F * size * size;
        const tint green = random_tint(image, (tint){1.05F, 1, 0.9F}, (tint){1.45F, 1.2F, 1.05F}, 0.12F);
        for (int leaf = 0; leaf < (int)(radius * radius * 190000); leaf++) {
            const float right = karst_canvas_random(image, -1, 1), down = karst_canvas_random(image, -1, 1);
            const float crown = 1 - right * right - down * down, light = karst_canvas_random(image, 0.6F, 1.3F);
            const texture_point root = {middle.u + radius * right, middle.v + radius * down, middle.seed};
            if (crown > 0) {
                karst_canvas_stroke(image,
                                    &(canvas_stroke){STROKE_LEAF, root, karst_canvas_random(image, 0, 360), 0.009F,
                                                     0.0045F, hummocks(middle) + 0.4F * radius * crown * light, 0.001F,
                                                     tint_scale(green, light * (0.75F + 0.4F * crown))});
            }
        }
    }
}

static texel soil(texture_point at) {
    const float clods = fabsf(karst_fbm(at, 22, 22, 4, 5)), specks = grain(at, 2);
    const float loose = ramp(karst_fbm(at, 7, 7, 3, 6), -0.4F, 0.5F);
    const tint color = tint_mix((tint){1.12F, 1.15F, 1.2F}, (tint){0.88F, 0.84F, 0.8F}, loose);
    return (texel){0.6F * hummocks(at) + (0.0015F + 0.003F * loose) * (clods - 0.3F) + 0.0005F * specks,
                   tint_scale(color, 0.94F + 0.2F * clods + 0.18F * specks)};
}

/** Where it is not loose, the soil has dried to a crust of small plates. */
static texel dry_soil(texture_point at) {
    const fracture_face plate = karst_fracture(karst_warp(at, 24, 0.006F, 9), 19, 19, 8);
    const float crust = ramp(karst_fbm(at, 7, 7, 3, 6), 0.15F, -0.25F), crack = crust * ramp(plate.seam, 0.09F, 0.01F);
    const texel under = soil(at);
    return (texel){under.height + 0.003F * crust * plate.height - 0.0022F * crack,
                   tint_scale(under.color, 1 + 0.06F * crust * plate.tone - 0.25F * crack)};
}

static float soil_level(texture_point at) {
    return 0.6F * hummocks(at);
}

/** 2 m: grit, and stones half sunk in the soil. */
static void scatter_grit(canvas *image) {
    scatter_stones(image, (stones){7000, 0.002F, 0.008F, 0.7F, 0.1F, 2}, soil_level);
    scatter_stones(image, (stones){2200, 0.005F, 0.015F, 0.4F, 0, 2}, soil_level);
    scatter_stones(image, (stones){170, 0.009F, 0.035F, 0.5F, 0.3F, 1}, soil_level);
    scatter_debris(image, (debris){160, STROKE_TWIG, 0.05F, 0.002F, 2, {0.6F, 0.6F, 0.6F}, {1.7F, 1.8F, 1.7F}},
                   soil_level, 0.002F);
}

/** 2 m: worn pebbles, in drifts of coarse and fine. */
static void scatter_gravel(canvas *image) {
    scatter_stones(image, (stones){16000, 0.003F, 0.009F, 0.8F, 0.2F, 0}, soil_level);
    scatter_stones(image, (stones){6500, 0.008F, 0.024F, 0.9F, 0.2F, 2}, soil_level);
    scatter_stones(image, (stones){200, 0.02F, 0.05F, 0.9F, 0.2F, 1}, soil_level);
}

/** 2 m: a heap of freshly broken rock. */
static void scatter_scree(canvas *image) {
    scatter_stones(image, (stones){12000, 0.004F, 0.012F, 0, 0.1F, 0}, soil_level);
    scatter_stones(image, (stones){5200, 0.012F, 0.034F, 0, 0.1F, 1.5F}, soil_level);
    scatter_stones(image, (stones){380, 0.028F, 0.085F, 0.15F, 0.1F, 1.5F}, soil_level);
}

static texel humus(texture_point at) {
    const float moss = ramp(karst_fbm(at, 6, 6, 4, 7), 0.2F, 0.5F), specks = grain(at, 2);
    return (texel){
        hummocks(at) + moss * (0.006F + 0.0012F * specks),
        tint_scale(tint_mix((tint){0.5F, 0.5F, 0.6F}, (tint){0.68F, 1.02F, 0.55F}, moss), 1 + 0.55F * specks)};
}

/** 2 m: needles, dead leaves and twigs, between cushions of moss. */
static void scatter_litter(canvas *image) {
    scatter_debris(image, (debris){17000, STROKE_TWIG, 0.035F, 0.0013F, 0.5F, {0.8F, 0.7F, 0.7F}, {1.9F, 1.6F, 1.4F}},
                   hummocks, 0.004F);
    scatter_debris(image, (debris){3000, STROKE_LEAF, 0.036F, 0.02F, 2, {0.7F, 0.62F, 0.6F}, {1.55F, 1.3F, 1.1F}},
                   hummocks, 0.0065F);
    scatter_debris(image, (debris){150, STROKE_TWIG, 0.16F, 0.005F, 0, {0.6F, 0.6F, 0.75F}, {1.6F, 1.8F, 2.3F}},
                   hummocks, 0.008F);
    scatter_debris(image, (debris){500, STROKE_LEAF, 0.018F, 0.011F, 6, {0.55F, 1, 0.6F}, {0.9F, 1.5F, 0.8F}}, hummocks,
                   0.014F);
}

/** Wind ripples: a long rise and a short fall. */
static float ripple(float phase) {
    const float along = phase - floorf(phase);
    return min_float(ramp(along, 0, 0.68F), ramp(along, 1, 0.68F));
}

/** 2.5 m. Where two trains of ripples take over from each other, crests fork. Dark grains gather in the troughs. */
static texel sand(texture_point at) {
    const float bend = 1.1F * karst_fbm(at, 4, 5, 2, 1) + 0.16F * karst_fbm(at, 14, 22, 2, 2);
    const float crests = (float)mix(ripple(19 * at.u + 2 * at.v + bend), ripple(22 * at.u + at.v + bend),
                                    ramp(karst_fbm(at, 5, 6, 1, 3), -0.25F, 0.25F));
    const float ripples = (crests - 0.5F) * (0.7F + 0.55F * karst_fbm(at, 5, 5, 2, 4));
    const float specks = grain(at, 5), grit = ramp(karst_fbm(at, 150, 150, 1, 8), 0.62F, 0.8F);
    return (texel){
        0.0042F * ripples + 0.005F * karst_fbm(at, 5, 5, 3, 6) + 0.0003F * (specks + grit),
        tint_scale(NEUTRAL, 1 + 0.13F * specks + 0.07F * ripples - 0.3F * grit + 0.04F * karst_fbm(at, 9, 9, 3, 7))};
}

/** 4 m: drifts, which the sun has melted into sharp-rimmed cups, and whose crust the wind has cut into low steps. */
static texel snow(texture_point at) {
    const texture_point blown = karst_warp(at, 5, 0.02F, 1), crumbled = karst_warp(blown, 60, 0.003F, 7);
    const float drifts = karst_fbm(blown, 4, 6, 2, 2), crust = karst_fbm(crumbled, 7, 12, 4, 3);
    const float scoured = ramp(karst_fbm(at, 4, 4, 2, 5), -0.5F, 0.3F);
    const float steps = ramp(crust, -0.34F, -0.28F) + ramp(crust, -0.02F, 0.03F) + ramp(crust, 0.3F, 0.35F) - 1.5F;
    const float cups = fabsf(karst_fbm(crumbled, 17, 19, 1, 8)) + 0.45F * fabsf(karst_fbm(crumbled, 41, 43, 1, 9));
    const float crumbs = ramp(karst_fbm(at, 110, 110, 1, 6), 0.35F, 0.6F), specks = grain(at, 4);
    return (texel){0.009F * drifts + 0.0016F * steps * scoured - (0.0065F - 0.003F * scoured) * cups +
                       0.0007F * (crumbs + specks),
                   tint_scale(NEUTRAL, 1 + 0.09F * specks + 0.07F * crumbs + 0.03F * steps * scoured - 0.08F * cups)};
}

/** 10 m: slabs, blocks and chips, each set of joints at its own angle, spotted with lichen. */
static texel rock(texture_point at) {
    const texture_point broken = karst_warp(at, 7, 0.009F, 1);
    const texture_point leaning = {broken.u + broken.v, 1 + broken.v - broken.u, at.seed};
    const fracture_face slab = karst_fracture(broken, 5, 3, 2);
    const fracture_face block = karst_fracture(broken, 8, 13, 3);
    const fracture_face chip = karst_fracture(leaning, 17, 15, 4);
    const fracture_face flake = karst_fracture(broken, 47, 70, 11);
    const float weathering = karst_fbm(at, 14, 14, 5, 5), specks = grain(at, 10);
    const float shattered = ramp(karst_fbm(at, 5, 5, 2, 6) + 0.4F * slab.tone, -0.5F, 0.6F);
    const float crack = ramp(slab.seam, 0.035F, 0) + 0.7F * ramp(block.seam, 0.06F, 0) * shattered;
    const float height = 0.1F * slab.height + (0.025F + 0.025F * shattered) * block.height +
                         (0.003F + 0.013F * shattered) * chip.height + 0.0045F * flake.height + 0.0022F * weathering +
                         0.00015F * specks - 0.001F * crack;

    const float rust = 0.3F + 0.6F * karst_fbm(at, 5, 4, 4, 8) + 0.25F * block.tone;
    tint color = tint_mix((tint){0.97F, 1, 1.03F}, (tint){1.16F, 1.07F, 0.92F}, rust);
    const float lichen = karst_fbm(at, 36, 36, 4, 9) + 0.5F * karst_fbm(at, 6, 6, 1, 12) + 0.2F * specks;
    color = tint_mix(color, (tint){1.6F, 1.65F, 1.45F}, 0.4F * ramp(lichen, 0.55F, 0.65F));
    color = tint_mix(color, (tint){0.45F, 0.48F, 0.42F}, 0.35F * ramp(lichen, -0.45F, -0.65F));
    // Edges that stand out are worn pale, and dirt gathers in what lies deep.
    const float exposure =
        0.35F * slab.height + 0.45F * block.height + 0.4F * chip.height * shattered + 0.3F * flake.height;
    const float shade = 1 + 0.09F * (slab.tone + block.tone + chip.tone + flake.tone) + 0.09F * weathering + exposure;
    return (texel){height, tint_scale(color, max_float(shade, 0.3F) * (1 + 0.11F * specks) * (1 - 0.36F * crack))};
}

/** 12 m: hard beds that stand out from soft ones, cut by upright joints, and pitted by the wind. */
static texel sandstone(texture_point at) {
    const texture_point broken = karst_warp(at, 8, 0.007F, 1);
    const texture_point bedded = {broken.u, at.v + 0.004F * karst_fbm(at, 5, 6, 4, 2), at.seed};
    const float beds = karst_fbm(bedded, 1, 9, 2, 3), laminae = karst_fbm(bedded, 5, 56, 3, 4);
    const float hard = ramp(beds, -0.25F, 0.15F), specks = grain(at, 9);
    const fracture_face pillar = karst_fracture(broken, 6, 3, 5);
    const fracture_face block = karst_fracture(bedded, 8, 13, 6);
    const fracture_face flake = karst_fracture(broken, 27, 44, 10);
    const float weathering = karst_fbm(at, 16, 18, 5, 7);
    const float pits = (1 - hard) * ramp(karst_fbm(at, 44, 60, 2, 11), 0.25F, 0.6F);
    const float height = 0.009F * hard + (0.0014F - 0.001F * hard) * laminae + 0.055F * pillar.height +
                         0.03F * block.height + (0.009F - 0.004F * hard) * flake.height + 0.002F * weathering -
                         0.0012F * pits + 0.00015F * specks;

    const float varnish = ramp(karst_fbm(at, 9, 4, 5, 8) + 0.3F * pillar.tone, 0.1F, 0.6F);
    const tint color = tint_mix((tint){0.9F, 0.82F, 0.8F}, (tint){1.12F, 1.22F, 1.32F},
                                0.5F + 0.45F * beds + 0.18F * laminae + 0.15F * block.tone);
    const float shade = 1 + 0.09F * (block.tone + pillar.tone + flake.tone) + 0.09F * weathering + 0.12F * specks +
                        0.25F * (block.height + flake.height);
    const float crack = max_float(ramp(pillar.seam, 0.03F, 0), hard * ramp(block.seam, 0.06F, 0));
    return (texel){height, tint_scale(color, shade * (1 - 0.22F * varnish) * (1 - 0.4F * crack))};
}

static const texture_recipe RECIPES[] = {
    {"grass", thatch, scatter_grass, {0.105F, 0.137F, 0.042F}, 0.85F, 0.4F, 0.9F},
    {"heath", thatch, scatter_shrubs, {0.074F, 0.092F, 0.035F}, 0.85F, 0.55F, 1},
    {"dirt", dry_soil, scatter_grit, {0.235F, 0.165F, 0.105F}, 0.92F, 1, 1.6F},
    {"gravel", soil, scatter_gravel, {0.195F, 0.177F, 0.15F}, 0.85F, 1, 1.8F},
    {"sand", sand, NULL, {0.52F, 0.43F, 0.3F}, 0.88F, 0.8F, 1},
    {"snow", snow, NULL, {0.78F, 0.81F, 0.85F}, 0.55F, 1.2F, 0.9F},
    {"rock", rock, NULL, {0.165F, 0.156F, 0.14F}, 0.8F, 1.15F, 1.3F},
    {"sandstone", sandstone, NULL, {0.38F, 0.21F, 0.12F}, 0.88F, 1.1F, 1.5F},
    {"scree", soil, scatter_scree, {0.18F, 0.171F, 0.154F}, 0.85F, 1, 1.6F},
    {"forest", humus, scatter_litter, {0.088F, 0.068F, 0.036F}, 0.88F, 0.7F, 1.2F},
};

const texture_recipe *karst_texture_recipe(uint32_t index) {
    return index < sizeof RECIPES / sizeof *RECIPES ? &RECIPES[index] : NULL;
}
