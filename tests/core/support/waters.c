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

/** A terrain like another, whose heights are one of the floats of its water samples. */
static karst_terrain *terrain_of_field(const karst_terrain *terrain, const karst_water_sample *samples, size_t offset) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const size_t count = (size_t)info->samples_x * (size_t)info->samples_z;
    float *heights = malloc(count * sizeof *heights);
    for (size_t i = 0; i < count; i++) {
        memcpy(&heights[i], (const char *)&samples[i] + offset, sizeof *heights);
        heights[i] = fmaxf(heights[i], -1e9F);
    }
    karst_terrain_desc desc = plain_desc();
    desc.samples_x = (uint32_t)info->samples_x;
    desc.samples_z = (uint32_t)info->samples_z;
    desc.width = info->width;
    desc.depth = info->depth;
    desc.surface = info->surface;
    desc.heights = heights;
    karst_terrain *field = terrain_from(&desc);
    free(heights);
    return field;
}

int assert_queries_follow_samples(const karst_terrain *terrain, double reach) {
    enum { POINT_COUNT = 20000 };
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    karst_water_sample *samples = malloc((size_t)info->samples_x * (size_t)info->samples_z * sizeof *samples);
    karst_read_water(terrain, (karst_region){0, 0, info->samples_x, info->samples_z}, 1, samples);
    karst_terrain *levels = terrain_of_field(terrain, samples, offsetof(karst_water_sample, level));
    karst_terrain *flows = terrain_of_field(terrain, samples, offsetof(karst_water_sample, flow[1]));
    static karst_vec2 points[POINT_COUNT];
    static karst_water waters[POINT_COUNT];
    uint64_t seed = 21;
    for (int i = 0; i < POINT_COUNT; i++) {
        points[i] = (karst_vec2){random_between(&seed, -reach, reach), random_between(&seed, -reach, reach)};
    }
    karst_water_at_batch(terrain, points, POINT_COUNT, waters);
    int river_count = 0;
    for (int i = 0; i < POINT_COUNT; i++) {
        const double x = points[i].x, z = points[i].z;
        const karst_water water = water_at(terrain, x, z);
        const double depth = fmax(karst_height_at(levels, x, z) - karst_height_at(terrain, x, z), 0);
        const double flow = depth > 0 ? karst_height_at(flows, x, z) : 0;
        require(water.depth == depth && water.flow.z == flow, "%g m at %g m/s, not %g at %g, at %g, %g", water.depth,
                water.flow.z, depth, flow, x, z);
        assert_true(waters[i].kind == water.kind && waters[i].depth == depth && waters[i].flow.z == flow);
        river_count += water.kind == KARST_WATER_RIVER;
    }
    karst_terrain_destroy(levels);
    karst_terrain_destroy(flows);
    free(samples);
    return river_count;
}
