#include "core/support/waters.h"

enum { SIDE = 129 };

double crater(double x, double z) {
    const double radius = hypot(x, z);
    const double height = 20 - fabs(radius - 40) / 2;
    return x > 0 && fabs(z) < 4 ? fmin(height, 16) : height;
}

karst_terrain_desc desc_of(ground_formula *formula, const karst_water_desc *water) {
    static float heights[SIDE * SIDE];
    for (int z = 0; z < SIDE; z++) {
        for (int x = 0; x < SIDE; x++) {
            heights[z * SIDE + x] = (float)formula(x - 64, z - 64);
        }
    }
    karst_terrain_desc desc = plain_desc();
    desc.samples_x = desc.samples_z = SIDE;
    desc.width = desc.depth = SIDE - 1;
    desc.heights = heights;
    desc.water = water;
    return desc;
}

karst_water_desc lake_at(double x, double level) {
    static karst_lake_desc lake;
    lake = karst_lake_desc_default();
    lake.at.x = x;
    lake.level = level;
    karst_water_desc water = karst_water_desc_default();
    water.lakes = &lake;
    water.lake_count = 1;
    return water;
}

karst_water_desc rivers_from(double catchment) {
    karst_water_desc water = karst_water_desc_default();
    water.river_catchment = catchment;
    return water;
}

karst_water water_at(const karst_terrain *terrain, double x, double z) {
    karst_water water;
    const bool is_wet = karst_water_at(terrain, x, z, &water);
    assert_true(is_wet == (water.kind != KARST_WATER_NONE));
    return water;
}

void commit_brush(karst_terrain *terrain, karst_brush_id id, const karst_brush_desc *brush) {
    must(brush ? karst_terrain_set_brush(terrain, id, brush, &error) : karst_terrain_remove_brush(terrain, id, &error));
    must(karst_terrain_commit(terrain, &error));
}

double top_at(const karst_terrain *terrain, karst_vec2 at) {
    karst_water water;
    return karst_water_at(terrain, at.x, at.z, &water) ? water.level : karst_height_at(terrain, at.x, at.z);
}

static void require_no_step(const karst_terrain *terrain, int index, karst_vec2 a, karst_vec2 b) {
    const karst_water first = water_at(terrain, a.x, a.z), second = water_at(terrain, b.x, b.z);
    if (first.kind == second.kind && first.level == second.level) {
        return;
    }
    for (int halving = 0; halving < 14; halving++) {
        const karst_vec2 middle = {(a.x + b.x) / 2, (a.z + b.z) / 2};
        const karst_water_kind kind = water_at(terrain, middle.x, middle.z).kind;
        const double top = top_at(terrain, middle);
        const bool is_like_a = first.kind != second.kind
                                   ? kind == first.kind
                                   : fabs(top - top_at(terrain, a)) < fabs(top - top_at(terrain, b));
        *(is_like_a ? &a : &b) = middle;
    }
    require(fabs(top_at(terrain, a) - top_at(terrain, b)) < 0.025, "terrain %d has an open side of %g m at %g, %g",
            index, top_at(terrain, a) - top_at(terrain, b), a.x, a.z);
}

void assert_no_open_side(const karst_terrain *terrain, double reach, double spacing, int number) {
    const int count = (int)(2 * reach / spacing);
    for (int row = 0; row < count; row++) {
        for (int column = 0; column < count; column++) {
            const karst_vec2 at = {spacing * column - reach, spacing * row - reach};
            require_no_step(terrain, number, at, (karst_vec2){at.x + spacing, at.z});
            require_no_step(terrain, number, at, (karst_vec2){at.x, at.z + spacing});
        }
    }
}
