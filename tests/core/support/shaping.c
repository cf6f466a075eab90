#include "core/support/shaping.h"

karst_terrain_desc plain_desc(void) {
    static const char *const names[] = {"grass", "rock", "gravel"};
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = desc.samples_z = 65;
    desc.width = desc.depth = 64;
    desc.layer_count = COUNT(names);
    desc.layer_names = names;
    return desc;
}

karst_terrain_desc hills_desc(int kind) {
    static karst_noise_desc noise;
    static karst_rule_desc rules[11];
    static uint8_t pixels[50 * 37 * 4];
    static const uint8_t hole_pixels[7 * 5] = {[9] = 255, [25] = 255};
    static const karst_image control = {50, 37, 4, KARST_PIXEL_U8, pixels};
    static const karst_image holes = {7, 5, 1, KARST_PIXEL_U8, hole_pixels};
    uint64_t seed = 5;
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = (uint8_t)random_int(&seed, 0, 100);
    }
    for (uint32_t i = 0; i < COUNT(rules); i++) {
        rules[i] = karst_rule_desc_default();
        rules[i].layer = i;
        rules[i].slope = (karst_band){i * 6, i * 6 + 30, -1};
    }
    noise = karst_noise_desc_default();
    noise.frequency = 0.02;
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = 270;
    desc.samples_z = 141;
    desc.width = 200;
    desc.depth = 150;
    desc.noise = &noise;
    desc.holes = &holes;
    desc.layer_count = (const uint32_t[HILL_KINDS]){6, 4, 3, 11}[kind];
    desc.fallback_layer = 1;
    desc.rules = rules;
    desc.rule_count = kind == 0 || kind == 3 ? desc.layer_count : 0;
    desc.control_maps = &control;
    desc.control_map_count = kind == 1;
    return desc;
}

karst_terrain *terrain_from(const karst_terrain_desc *desc) {
    karst_terrain *terrain = NULL;
    must(karst_terrain_create(desc, &terrain, &error));
    return terrain;
}

karst_brush_desc brush_at(karst_brush_mode mode, double x, double y, double z) {
    karst_brush_desc brush = karst_brush_desc_default();
    brush.mode = mode;
    brush.position = (karst_vec3){x, y, z};
    return brush;
}

karst_dab_desc dab_at(karst_tool tool, double x, double z, double radius, double strength) {
    karst_dab_desc dab = karst_dab_desc_default();
    dab.tool = tool;
    dab.position = (karst_vec3){x, 0, z};
    dab.radius = radius;
    dab.strength = strength;
    return dab;
}

void apply_dab(karst_terrain *terrain, karst_dab_desc dab) {
    must(karst_terrain_dab(terrain, &dab, &error));
    must(karst_terrain_commit(terrain, &error));
}

double weight_at(const karst_terrain *terrain, double x, double z, uint32_t layer) {
    float weights[KARST_MAX_LAYERS];
    karst_weights_at(terrain, x, z, weights);
    return weights[layer];
}

static bool one_in(uint64_t *seed, int32_t count) {
    return random_int(seed, 1, count) == 1;
}

static karst_vec3 random_place(uint64_t *seed, double reach) {
    karst_vec3 place;
    place.x = random_between(seed, -reach, reach);
    place.y = random_between(seed, 0, 60);
    place.z = random_between(seed, -reach, reach) * 0.75;
    return place;
}

static void add_random_path(uint64_t *seed, karst_brush_desc *brush, karst_path_point *points) {
    brush->points = points;
    brush->point_count = (uint32_t)random_int(seed, 2, RANDOM_PATH_POINTS);
    for (uint32_t i = 0; i < brush->point_count; i++) {
        points[i].position = i > 0 && one_in(seed, 6) ? points[i - 1].position : random_place(seed, 40);
        points[i].width = one_in(seed, 3) ? random_between(seed, 1, 12) : 0;
        points[i].bank = random_between(seed, -10, 10);
    }
    brush->closed = one_in(seed, 4);
    brush->follow.enabled = one_in(seed, 2);
    brush->follow.downhill = !brush->closed && one_in(seed, 2);
    brush->follow.max_grade = one_in(seed, 2) ? 0.1 : 0;
}

karst_brush_desc random_brush(uint64_t *seed, uint32_t layer_count, karst_path_point points[RANDOM_PATH_POINTS]) {
    static const uint16_t pixels[] = {0, 65535, 30000, 65535, 9000, 40000, 65535, 0, 500, 65535, 20000, 65535};
    static const karst_image image = {3, 2, 2, KARST_PIXEL_U16, pixels};
    static const char *const tags[] = {"elsewhere"};
    karst_brush_desc brush = karst_brush_desc_default();
    brush.mode = one_in(seed, 4) ? KARST_BRUSH_SMOOTH : (karst_brush_mode)random_int(seed, 0, KARST_BRUSH_STAMP);
    brush.position = random_place(seed, 105);
    brush.half_size.x = random_between(seed, 0.1, 30);
    brush.half_size.z = random_between(seed, 0.1, 8);
    brush.rotation = random_between(seed, -180, 180);
    brush.inner_radius = random_between(seed, 0, brush.mode == KARST_BRUSH_SMOOTH ? 30 : 6);
    brush.outer_radius = one_in(seed, 8) ? 0 : random_between(seed, 0, 12);
    brush.falloff = one_in(seed, 6) ? 2.5 : 1;
    brush.sharpness = one_in(seed, 4) ? 0.3 : 0;
    brush.blur = random_between(seed, 0, 7);
    brush.priority = random_int(seed, -1, 1);
    brush.noise.type = (karst_brush_pattern)random_int(seed, 0, KARST_PATTERN_TERRACED);
    brush.noise.strength = one_in(seed, 2) ? random_between(seed, -4, 4) : 0;
    brush.noise.edge = one_in(seed, 5) ? 0.6 : 0;
    brush.noise.warp = one_in(seed, 4) ? 1 : 0;
    brush.noise.seed = random_bits(seed);
    brush.paint.layer = (uint32_t)random_int(seed, 0, (int32_t)layer_count - 1);
    brush.paint.strength = one_in(seed, 2) ? random_between(seed, 0.2, 1) : 0;
    brush.tags = tags;
    brush.tag_count = one_in(seed, 12);
    if (brush.mode == KARST_BRUSH_STAMP) {
        brush.stamp = (karst_brush_stamp){&image, 15, (karst_stamp_blend)random_int(seed, 0, KARST_STAMP_SET)};
    } else if (one_in(seed, 3)) {
        add_random_path(seed, &brush, points);
    } else {
        brush.tilt.x = random_between(seed, -40, 40);
        brush.tilt.z = random_between(seed, -40, 40);
    }
    return brush;
}

karst_dab_desc random_dab(uint64_t *seed, uint32_t layer_count) {
    karst_dab_desc dab = karst_dab_desc_default();
    dab.tool = (karst_tool)random_int(seed, 0, KARST_TOOL_ERASE);
    dab.position = random_place(seed, 95);
    dab.radius = random_between(seed, 3, 30);
    dab.softness = random_between(seed, 0, 1);
    dab.strength = random_between(seed, 0.2, 1);
    dab.layer = (uint32_t)random_int(seed, 0, (int32_t)layer_count - 1);
    return dab;
}

static karst_status queue_direct_edit(uint64_t *seed, karst_terrain *terrain) {
    enum { SIDE = 20 };
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const int32_t kind = random_int(seed, 0, 2);
    karst_region region = {.width = SIDE, .depth = SIDE};
    region.x = random_int(seed, 0, (kind == 0 ? info->texels_x : info->samples_x - 1) - SIDE);
    region.z = random_int(seed, 0, (kind == 0 ? info->texels_z : info->samples_z - 1) - SIDE);
    float heights[SIDE * SIDE];
    uint8_t bytes[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        heights[i] = (float)random_between(seed, 20, 22);
        bytes[i] = one_in(seed, 2) ? 0 : (uint8_t)random_bits(seed);
    }
    return kind == 0   ? karst_terrain_set_weights(terrain, random_bits(seed) % info->layer_count, region, bytes, NULL)
           : kind == 1 ? karst_terrain_set_holes(terrain, region, bytes, NULL)
                       : karst_terrain_set_heights(terrain, region, heights, NULL);
}

karst_status queue_random_edit(uint64_t *seed, karst_terrain *terrain) {
    const uint32_t layer_count = karst_terrain_get_info(terrain)->layer_count;
    const karst_brush_id id = (karst_brush_id)random_int(seed, 1, 12);
    const int32_t choice = random_int(seed, 0, 9);
    if (choice < 4) {
        karst_path_point points[RANDOM_PATH_POINTS];
        const karst_brush_desc brush = random_brush(seed, layer_count, points);
        return karst_terrain_set_brush(terrain, id, &brush, NULL);
    }
    if (choice < 7) {
        const karst_status status = choice == 4 ? karst_terrain_remove_brush(terrain, id, NULL)
                                                : karst_terrain_move_brush(terrain, id, random_place(seed, 90), NULL);
        return status == KARST_INVALID ? KARST_OK : status; // The id may not be in use.
    }
    const karst_dab_desc dab = random_dab(seed, layer_count);
    return choice == 7 ? queue_direct_edit(seed, terrain) : karst_terrain_dab(terrain, &dab, NULL);
}

uint8_t *encoded(size_t (*encode)(const karst_terrain *, void *, size_t), const karst_terrain *terrain, size_t *size) {
    *size = encode(terrain, NULL, 0);
    uint8_t *bytes = malloc(*size);
    require(bytes, "out of memory");
    assert_int_equal(encode(terrain, bytes, *size), *size);
    return bytes;
}

uint8_t *damaged_copy(uint64_t *seed, const uint8_t *bytes, size_t size) {
    uint8_t *copy = malloc(size);
    require(copy, "out of memory");
    memcpy(copy, bytes, size);
    for (int32_t count = random_int(seed, 1, 3); count > 0; count--) {
        const int32_t place = random_int(seed, 12, (int32_t)size - 5);
        copy[place] = one_in(seed, 2) ? 255 : (uint8_t)random_bits(seed);
    }
    uint32_t crc = UINT32_MAX;
    for (size_t bit = 0; bit < 8 * (size - 4); bit++) {
        crc = crc >> 1 ^ ((crc ^ (uint32_t)copy[bit / 8] >> bit % 8) & 1 ? 0xEDB88320U : 0);
    }
    for (size_t i = 0; i < 4; i++) {
        copy[size - 4 + i] = (uint8_t)(~crc >> 8 * i);
    }
    return copy;
}

void assert_same_ground(const karst_terrain *actual, const karst_terrain *expected) {
    enum { WIDEST = 512 };
    const karst_terrain_info *info = karst_terrain_get_info(expected);
    require(info->samples_x <= WIDEST, "the terrain is too wide to compare");
    for (int32_t z = 0; z < info->samples_z; z++) {
        struct {
            uint32_t heights[WIDEST];
            uint8_t holes[WIDEST], layers[4 * WIDEST], weights[4 * WIDEST];
        } rows[2] = {0};
        for (int i = 0; i < 2; i++) {
            const karst_terrain *terrain = i == 0 ? actual : expected;
            float heights[WIDEST];
            karst_read_heights(terrain, (karst_region){0, z, info->samples_x, 1}, 1, heights);
            memcpy(rows[i].heights, heights, (size_t)info->samples_x * sizeof *heights);
            karst_read_holes(terrain, (karst_region){0, z, info->samples_x - 1, 1}, 1, rows[i].holes);
            karst_read_blend(terrain, (karst_region){0, z, info->texels_x, 1}, 1, rows[i].layers, rows[i].weights);
        }
        require(memcmp(rows[0].heights, rows[1].heights, sizeof rows->heights) == 0, "heights differ in row %d", z);
        require(memcmp(&rows[0], &rows[1], sizeof *rows) == 0, "holes or weights differ in row %d", z);
    }
    const karst_terrain_info *own = karst_terrain_get_info(actual);
    assert_int_equal(own->hole_count, info->hole_count);
    assert_true(own->heights.low == info->heights.low && own->heights.high == info->heights.high);
}
