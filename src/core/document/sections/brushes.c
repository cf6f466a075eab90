/** `brushes`, and the `tags` that they can ask for. */
#include "core/brush/check.h"
#include "core/brush/solid.h"
#include "core/document/sections/sections.h"
#include "core/tile/check.h"

#include <string.h>

#define LENGTH                                                                                                         \
    { 0, KARST_MAX_METRES }
#define TILT                                                                                                           \
    { -KARST_MAX_TILT, KARST_MAX_TILT }
#define PLACE_SCHEMA "\"minItems\": 2, \"maxItems\": 3, \"items\": {\"type\": \"number\"}"

const document_key karst_tag_item = {.kind = KEY_TEXT, .required = true};

static const char *const modes[] = {"raise", "lower", "set",   "paint", "displace", "smooth",
                                    "hole",  "stamp", "carve", "fill",  "paint3d",  NULL};

static karst_status read_clearing(karst_document *document, const document_value *value, void *target,
                                  karst_error *error) {
    static const document_key flag = {.kind = KEY_BOOLEAN};
    static const document_key names = LIST("", karst_tag_item, karst_brush_desc, cleared_entries, cleared_entry_count,
                                           "", .range = {0, KARST_MAX_SCATTER_ENTRIES});
    karst_brush_desc *brush = target;
    if (value->json->type != KARST_JSON_ARRAY) {
        return karst_read_kind(document, value, &flag, &brush->clear_scatter, error);
    }
    brush->clear_scatter = value->json->count > 0;
    return karst_read_kind(document, value, &names, (void *)&brush->cleared_entries, error);
}

/** The mode has been read already. */
static bool needs_heights(const document_value *brush) {
    const karst_json *mode = karst_json_member(brush->json, "mode");
    bool needs = !mode;
    for (karst_brush_mode known = KARST_BRUSH_RAISE; mode && modes[known]; known++) {
        needs |= (known <= KARST_BRUSH_SET || known >= KARST_BRUSH_CARVE) && strcmp(mode->string, modes[known]) == 0;
    }
    return needs && !document_has(brush, "follow");
}

static karst_status read_place(karst_document *document, const document_value *value, void *target,
                               karst_error *error) {
    static const document_key on_map = {.kind = KEY_VEC2, .range = METRES};
    static const document_key in_space = {.kind = KEY_VEC3, .range = METRES};
    const document_value *brush = (value->key ? value->parent : value)->parent->parent;
    if (value->json->type != KARST_JSON_ARRAY || value->json->count != 2) {
        return karst_read_plain(document, value, &in_space, target, error);
    }
    if (needs_heights(brush)) {
        return KARST_FAIL_KEY(error, value, "has no height; write [x, y, z], or give the brush \"follow\": {}");
    }
    karst_vec2 place;
    KARST_TRY(karst_read_plain(document, value, &on_map, &place, error));
    *(karst_vec3 *)target = (karst_vec3){place.x, 0, place.z};
    return KARST_OK;
}

static const document_key point_keys[] = {
    KEY("position", CUSTOM, karst_path_point, position, "The point.", .read = read_place, .required = true),
    KEY("width", NUMBER, karst_path_point, width, "Metres at full strength.", .range = LENGTH, .positive = true),
    KEY("bank", NUMBER, karst_path_point, bank, "Degrees; above 0 lowers the right side.", .range = TILT),
};

static karst_status read_point(karst_document *document, const document_value *value, void *target,
                               karst_error *error) {
    static const document_section section = {KEYS(point_keys)};
    return value->json->type == KARST_JSON_OBJECT
               ? karst_read_section(document, value, &section, target, error)
               : read_place(document, value, &((karst_path_point *)target)->position, error);
}

static const document_key point_item = {
    .kind = KEY_CUSTOM,
    .read = read_point,
    .schema = "\"type\": [\"array\", \"object\"], " PLACE_SCHEMA ", \"required\": [\"position\"], "
              "\"additionalProperties\": false, \"properties\": {\"position\": {\"type\": \"array\", " PLACE_SCHEMA
              "}, \"width\": {\"type\": \"number\", \"exclusiveMinimum\": 0}, "
              "\"bank\": {\"type\": \"number\", \"minimum\": -85, \"maximum\": 85}}"};

static const char *const curves[] = {"smooth", "straight", NULL};
static const char *const grounds[] = {"base", "brushed", NULL};

static const document_key follow_keys[] = {
    KEY("maxGrade", NUMBER, karst_brush_desc, follow.max_grade, "The steepest rise over run: 0.08 is 8%.",
        .range = {0, 1}, .positive = true),
    KEY("downhill", BOOLEAN, karst_brush_desc, follow.downhill, "Never climbs from the first point to the last."),
    KEY("smoothing", NUMBER, karst_brush_desc, follow.smoothing,
        "Metres along the path over which the ground is averaged.", .range = LENGTH),
    KEY("offset", NUMBER, karst_brush_desc, follow.offset, "Metres added: below 0 for a river's bed.", .range = METRES),
    KEY("ground", CHOICE, karst_brush_desc, follow_ground,
        "The ground before all brushes (base), or as earlier brushes left it (brushed).", .choices = grounds,
        .schema = "\"enum\": [\"base\", \"brushed\"], \"default\": \"brushed\""),
};

static karst_status finish_follow(karst_document *document, const document_value *value, void *target,
                                  karst_error *error) {
    (void)document, (void)error;
    karst_brush_desc *brush = target;
    brush->follow.enabled = true;
    brush->follow_ground = document_has(value, "ground") ? brush->follow_ground : KARST_FOLLOW_BRUSHED;
    return KARST_OK;
}

static const char *const patterns[] = {"fbm", "ridged", "billow", "terraced", NULL};

static const document_key noise_keys[] = {
    KEY("strength", NUMBER, karst_brush_noise, strength,
        "Metres. It keeps raise below its plane and lower above, or the reverse when negative.", .range = METRES),
    KEY("type", CHOICE, karst_brush_noise, type, "The pattern.", .choices = patterns),
    KEY("wavelength", NUMBER, karst_brush_noise, wavelength, "Metres across the largest bumps.",
        .range = {KARST_LEAST_WAVELENGTH, KARST_MAX_METRES}),
    KEY("octaves", INTEGER, karst_brush_noise, octaves, "Layers of ever finer detail.", .range = {1, 12}),
    KEY("edge", NUMBER, karst_brush_noise, edge, "Frays the outline by up to this many outer radii.", .range = {0, 10}),
    KEY("warp", NUMBER, karst_brush_noise, warp, "Bends the pattern; 1 is strong.", .range = {0, 10}),
    KEY("seed", SEED, karst_brush_noise, seed, "Picks the pattern."),
};

static const document_key paint_keys[] = {
    KEY("layer", LAYER, karst_brush_paint, layer, "The layer to paint.", .required = true),
    KEY("strength", NUMBER, karst_brush_paint, strength, "How much it covers.", .range = {0, 1},
        .schema = "\"type\": \"number\", \"minimum\": 0, \"maximum\": 1, \"default\": 1"),
    KEY("outerRadius", NUMBER, karst_brush_paint, outer_radius, "Metres: a narrower band for the paint alone.",
        .range = LENGTH),
};

static karst_status finish_paint(karst_document *document, const document_value *value, void *target,
                                 karst_error *error) {
    (void)document, (void)error;
    karst_brush_paint *paint = target;
    paint->strength = document_has(value, "strength") ? paint->strength : 1;
    return KARST_OK;
}

static const document_key water_keys[] = {
    KEY("depth", NUMBER, karst_brush_desc, water_depth, "Metres from the path up to the water's surface.",
        .range = {0, 1e4}, .positive = true, .required = true),
};

static const document_section water_section = {KEYS(water_keys)};
static const document_section follow_section = {KEYS(follow_keys), .finish = finish_follow};
static const document_section noise_section = {KEYS(noise_keys)};
static const document_section paint_section = {KEYS(paint_keys), .finish = finish_paint};

/** Gets the whole brush. */
static karst_status read_half_size(karst_document *document, const document_value *value, void *target,
                                   karst_error *error) {
    static const document_key on_map = {.kind = KEY_VEC2, .range = LENGTH};
    static const document_key in_space = {.kind = KEY_VEC3, .range = LENGTH};
    karst_brush_desc *brush = target;
    if (value->json->type != KARST_JSON_ARRAY || value->json->count != 3 || !brush_is_3d(brush)) {
        return karst_read_plain(document, value, &on_map, &brush->half_size, error);
    }
    karst_vec3 size;
    KARST_TRY(karst_read_plain(document, value, &in_space, &size, error));
    brush->half_size = (karst_vec2){size.x, size.z};
    brush->half_height = size.y;
    return KARST_OK;
}

static const document_key keys[] = {
    KEY("mode", CHOICE, karst_brush_desc, mode, "What it does.", .choices = modes),
    KEY("position", VEC3, karst_brush_desc, position, "The centre; on a path, an offset for all its points.",
        .range = METRES),
    {.name = "halfSize",
     .kind = KEY_CUSTOM,
     .read = read_half_size,
     .description = "Metres from the centre to the sides: [x, z], or for a 3D brush [x, y, z].",
     .schema =
         "\"type\": \"array\", \"minItems\": 2, \"maxItems\": 3, \"items\": {\"type\": \"number\", \"minimum\": 0}"},
    KEY("topHalfWidth", NUMBER, karst_brush_desc, top_half_width, "For a 3D brush, its half size along Z at the top.",
        .range = LENGTH),
    KEY("blend", NUMBER, karst_brush_desc, blend, "Metres over which a 3D brush is rounded into the rock.",
        .range = LENGTH),
    KEY("rotation", NUMBER, karst_brush_desc, rotation, "Degrees, clockwise from above.", .range = {-3600, 3600}),
    KEY("tilt", VEC2, karst_brush_desc, tilt, "Degrees by which its own X and Z axes climb.", .range = TILT),
    KEY("innerRadius", NUMBER, karst_brush_desc, inner_radius, "Metres of full strength around the shape.",
        .range = LENGTH),
    KEY("outerRadius", NUMBER, karst_brush_desc, outer_radius, "The width of the band beyond, over which it fades.",
        .range = LENGTH),
    KEY("falloff", NUMBER, karst_brush_desc, falloff, "The power of the fade.", .range = {0.1, 10}),
    KEY("sharpness", NUMBER, karst_brush_desc, sharpness, "Steepens the fade around the middle of the band.",
        .range = {0, 1}),
    KEY("strength", NUMBER, karst_brush_desc, strength, "Scales its effect on heights.", .range = {0, 1}),
    KEY("blur", NUMBER, karst_brush_desc, blur, "For smooth, metres to each side; by default 3 samples.",
        .range = LENGTH, .positive = true),
    KEY("priority", INTEGER, karst_brush_desc, priority, "Higher ones apply later.", .range = {-1000000, 1000000}),
    LIST("path", point_item, karst_brush_desc, points, point_count,
         "Points to pass through: [x, y, z], [x, z] where no height is needed, or {position, width, bank}.",
         .range = {2, KARST_MAX_PATH_POINTS}),
    KEY("closed", BOOLEAN, karst_brush_desc, closed, "Joins the path's last point to its first."),
    KEY("curve", CHOICE, karst_brush_desc, curve, "How the path runs between its points; straight keeps its corners.",
        .choices = curves),
    GROUP("follow", follow_section, "Takes the path's heights from the ground."),
    GROUP("water", water_section, "Makes the path a river, which runs to its lower end."),
    KEY("noise", GROUP, karst_brush_desc, noise, "Roughens its height and its outline.", .section = &noise_section),
    KEY("paint", GROUP, karst_brush_desc, paint, "A layer to paint, with any mode.", .section = &paint_section),
    KEY("stamp", GROUP, karst_brush_desc, stamp, "The image or heightmap of a stamp.", .section = &karst_stamp_section),
    KEY("clearScatter", CUSTOM, karst_brush_desc, struct_size,
        "Nothing grows within its inner outline; or a list of the scatter entries that do not.", .read = read_clearing,
        .schema = "\"type\": [\"boolean\", \"array\"], \"items\": {\"type\": \"string\"}, \"maxItems\": 64"),
    LIST("tags", karst_tag_item, karst_brush_desc, tags, tag_count,
         "With tags, it acts only if the terrain has one of them.", .range = {0, KARST_MAX_TAGS}),
};

static karst_status finish(karst_document *document, const document_value *value, void *target, karst_error *error) {
    const karst_terrain_desc *terrain = &document->terrain;
    const karst_terrain_info grid = karst_terrain_describe(terrain);
    const double spacing = min_double(grid.spacing_x, grid.spacing_z);
    karst_shape shape = {0};
    karst_status status = karst_brush_check(target, terrain->layer_count, error);
    status = status == KARST_OK ? karst_shape_make(&shape, target, spacing, &document->host, error) : status;
    if (status == KARST_OK && brush_is_3d(target) && karst_brush_matches(target, terrain->tags, terrain->tag_count)) {
        const karst_lattice samples = lattice_of(&grid, CHANNEL_HEIGHTS, 0);
        status = karst_solid_check(target, &samples, error);
    }
    if (status == KARST_OK) {
        karst_warn_of_brush(document, &shape, value->index);
    } else {
        karst_brush_blame(error, value->index);
    }
    karst_path_release(&shape.path, &document->host);
    return status;
}

static const document_section section = {KEYS(keys), DESC(karst_brush_desc), .finish = finish};

const document_key karst_brush_item = {.kind = KEY_GROUP, .section = &section};
