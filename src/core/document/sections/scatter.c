/** `scatter`: what grows on the ground. */
#include "core/scatter/scatter.h"
#include "core/document/sections/sections.h"

#include <math.h>
#include <string.h>

static const document_key model_file = {.kind = KEY_FILE, .role = KARST_FILE_MODEL, .required = true};

/** A word is the name of a built-in model, and anything with a dot or a slash is a path. */
static karst_status read_mesh(karst_document *document, const document_value *value, void *target, karst_error *error) {
    static const document_key text = {.kind = KEY_TEXT, .required = true};
    karst_scatter_entry *entry = target;
    const char *mesh = NULL;
    KARST_TRY(karst_read_kind(document, value, &text, (void *)&mesh, error));
    karst_scatter_entry_use_mesh(entry, mesh);
    if (karst_model_is_built_in(mesh)) {
        return KARST_OK;
    }
    if (strpbrk(mesh, "./\\")) {
        return karst_read_kind(document, value, &model_file, (void *)&entry->model, error);
    }
    document_hint hint = {.word = mesh};
    for (uint32_t i = 0; karst_model_name(i); i++) {
        karst_hint_offer(&hint, karst_model_name(i));
    }
    return KARST_FAIL_KEY(error, value, "\"%s\" is neither the path of a .glb file nor a built-in mesh; %s", mesh,
                          karst_hint_text(&hint));
}

static const document_key wind_keys[] = {
    KEY("strength", NUMBER, karst_wind, strength, "Metres of sway at `height`; 0 is still.", .range = {0, 100}),
    KEY("frequency", NUMBER, karst_wind, frequency, "Swings a second.", .range = {0, 100}, .positive = true),
    KEY("height", NUMBER, karst_wind, height, "Metres up the mesh. Sway grows with the square of height.",
        .range = {0.01, KARST_MAX_METRES}),
};

static const document_section wind_section = {KEYS(wind_keys)};

static karst_status read_wind(karst_document *document, const document_value *value, void *target, karst_error *error) {
    static const document_key group = {.kind = KEY_GROUP, .section = &wind_section};
    if (value->json->type == KARST_JSON_NULL) {
        ((karst_wind *)target)->strength = 0;
        return KARST_OK;
    }
    return karst_read_kind(document, value, &group, target, error);
}

static const document_key material_keys[] = {
    KEY("albedo", IMAGE, karst_scatter_entry, albedo,
        "Replaces the image of the leaves, or of all of a mesh that has none.", .role = KARST_FILE_TEXTURE),
    KEY("tint", COLOR, karst_scatter_entry, tint, "Multiplies the leaves, or all of a mesh that has none; in sRGB.",
        .range = {0, 2}),
    KEY("variation", NUMBER, karst_scatter_entry, color_variation, "Of colour between instances; 0 is none.",
        .range = {0, 4}),
    KEY("alphaCutoff", NUMBER, karst_scatter_entry, alpha_cutoff, "Replaces that of the mesh's cut-out materials.",
        .range = {0, 1}, .positive = true),
    KEY("wind", GROUP, karst_scatter_entry, wind,
        "How it sways; by default as suits the mesh's height, and not at all without leaves.", .section = &wind_section,
        .read = read_wind),
};

static const document_section material_section = {KEYS(material_keys)};

static karst_status read_position(karst_document *document, const document_value *value, void *target,
                                  karst_error *error) {
    static const document_key on_map = {.kind = KEY_VEC2, .range = METRES};
    static const document_key in_space = {.kind = KEY_VEC3, .range = METRES};
    karst_instance_desc *instance = target;
    instance->on_ground = value->json->type == KARST_JSON_ARRAY && value->json->count == 2;
    if (!instance->on_ground) {
        return karst_read_plain(document, value, &in_space, &instance->position, error);
    }
    karst_vec2 place;
    KARST_TRY(karst_read_plain(document, value, &on_map, &place, error));
    instance->position = (karst_vec3){place.x, 0, place.z};
    return KARST_OK;
}

static const document_key instance_keys[] = {
    KEY("position", CUSTOM, karst_instance_desc, struct_size, "[x, z] stands on the ground, and [x, y, z] is exact.",
        .read = read_position, .required = true,
        .schema = "\"type\": \"array\", \"minItems\": 2, \"maxItems\": 3, \"items\": {\"type\": \"number\"}"),
    KEY("yaw", NUMBER, karst_instance_desc, yaw, "Degrees clockwise from above.", .range = METRES),
    KEY("scale", NUMBER, karst_instance_desc, scale, "Times the size of the mesh.",
        .range = {1e-6, KARST_MAX_PLACED_SCALE}),
};

static const document_section instance_section = {KEYS(instance_keys), DESC(karst_instance_desc)};
static const document_key instance_item = {.kind = KEY_GROUP, .section = &instance_section};

static karst_status read_collider(karst_document *document, const document_value *value, void *target,
                                  karst_error *error) {
    static const char *const KINDS[] = {"auto", "none", "trunk", "hull", "mesh", NULL};
    static const document_key word = {.name = "collider", .kind = KEY_CHOICE, .choices = KINDS};
    static const document_key flag = {.kind = KEY_BOOLEAN};
    karst_scatter_entry *entry = target;
    if (value->json->type == KARST_JSON_STRING) {
        KARST_TRY(karst_read_plain(document, value, &word, &entry->collider, error));
    } else {
        bool collides = true;
        KARST_TRY(karst_read_plain(document, value, &flag, &collides, error));
        entry->collider = collides ? KARST_COLLIDER_AUTOMATIC : KARST_COLLIDER_NONE;
    }
    return entry->collider > KARST_COLLIDER_NONE && (!entry->mesh || karst_model_is_built_in(entry->mesh))
               ? KARST_FAIL_KEY(error, value,
                                "only a mesh from a file can have its collider fitted; write true or false")
               : KARST_OK;
}

static const document_key layer_item = {.kind = KEY_LAYER};

// The mesh comes first, as it sets the defaults of others.
static const document_key keys[] = {
    KEY("mesh", CUSTOM, karst_scatter_entry, struct_size, "A built-in model, or the path of a .glb.", .read = read_mesh,
        .schema = "\"type\": \"string\", \"minLength\": 1, "
                  "\"examples\": [\"grass\", \"flowers\", \"fern\", \"stones\", \"bush\", \"pine\", \"broadleaf\", "
                  "\"birch\", \"snag\", \"log\", \"rock\"]"),
    KEY("name", TEXT, karst_scatter_entry, name, "By default that of the mesh."),
    KEY("seed", SEED, karst_scatter_entry, seed, "Picks the places; by default it comes from the name.",
        .schema = "\"type\": \"integer\", \"minimum\": 0"),
    KEY("density", NUMBER, karst_scatter_entry, density, "Instances a square metre, where the ground suits.",
        .range = {0, INFINITY}),
    KEY("slope", RANGE, karst_scatter_entry, slope, "Degrees from level; by default [0, 35]. null leaves an end open."),
    KEY("height", RANGE, karst_scatter_entry, height, "Metres; null leaves an end open."),
    KEY("waterDepth", RANGE, karst_scatter_entry, water_depth,
        "Metres of water that it stands in, as [0, 0.6] for reeds; by default it keeps to dry ground."),
    KEY("waterDistance", RANGE, karst_scatter_entry, water_distance, "Metres to the nearest water, up to 250."),
    LIST("layers", layer_item, karst_scatter_entry, layers, layer_count, "It stands only on these.",
         .range = {0, KARST_MAX_LAYERS}),
    KEY("layerThreshold", NUMBER, karst_scatter_entry, layer_threshold, "The weight that one of them must have.",
        .range = {0, 1}),
    KEY("densityMap", IMAGE, karst_scatter_entry, density_map, "An image over the terrain that scales the density.",
        .role = KARST_FILE_MASK),
    KEY("clumping", NUMBER, karst_scatter_entry, clumping, "0 is even; at 1 half the ground has it all.",
        .range = {0, 1}),
    KEY("clumpSize", NUMBER, karst_scatter_entry, clump_size, "Metres across a clump; by default eight mean gaps.",
        .range = METRES, .positive = true),
    KEY("spacing", NUMBER, karst_scatter_entry, spacing, "The least metres between two of this entry.",
        .range = {0, KARST_MAX_METRES}),
    KEY("scale", RANGE, karst_scatter_entry, scale, "The smallest and the largest; by default [0.8, 1.2].",
        .range = {1e-6, 1e6}),
    KEY("randomYaw", BOOLEAN, karst_scatter_entry, random_yaw, "Turns each by chance."),
    KEY("alignToNormal", BOOLEAN, karst_scatter_entry, align_to_normal,
        "Leans with the ground; by default as suits the mesh.", .automatic = true),
    KEY("onDemand", BOOLEAN, karst_scatter_entry, on_demand,
        "Placed when needed and never held; by default only ground cover is.", .automatic = true),
    LIST("place", instance_item, karst_scatter_entry, placed, placed_count, "Instances that are placed by hand.",
         .range = {0, KARST_MAX_DRAWN_INSTANCES}),
    KEY("collider", CUSTOM, karst_scatter_entry, struct_size,
        "false drops it. A mesh from a file may also have a trunk, a hull, or its own triangles.",
        .read = read_collider, .schema = "\"enum\": [true, false, \"auto\", \"none\", \"trunk\", \"hull\", \"mesh\"]"),
    KEY("footprint", NUMBER, karst_scatter_entry, footprint,
        "Metres around each that other entries keep clear of; by default as suits the mesh.",
        .range = {0, KARST_MAX_METRES}, .automatic = true),
    KEY("regrows", BOOLEAN, karst_scatter_entry, regrows,
        "Appears where play makes the ground suit it; by default only ground cover does.", .automatic = true),
    KEY("maxInstances", INTEGER, karst_scatter_entry, max_instances, "More than this is an error; 0 is no limit."),
    KEY("lodMesh", FILE, karst_scatter_entry, lod_model, "A simpler .glb, for farther away.", .role = KARST_FILE_MODEL),
    KEY("lodDistance", NUMBER, karst_scatter_entry, lod_distance,
        "Metres at which the simpler mesh takes over; by default by its size on screen.", .range = METRES,
        .positive = true),
    KEY("drawDistance", NUMBER, karst_scatter_entry, draw_distance,
        "Metres beyond which it is not drawn; by default 60 to 90 for ground cover, and no limit for others.",
        .range = METRES, .positive = true),
    KEY("castShadows", BOOLEAN, karst_scatter_entry, cast_shadows, "By default all but grass, flowers and ferns do.",
        .automatic = true),
    GROUP("material", material_section, "Colour and wind."),
};

/** Entries that share a name get different seeds, or their instances would stand in the same places. */
static uint32_t seed_from_name(const karst_document *document, const karst_scatter_entry *entry) {
    uint32_t namesakes = 0;
    for (const karst_scatter_entry *earlier = document->scatter.entries; earlier < entry; earlier++) {
        namesakes += strcmp(earlier->name, entry->name) == 0;
    }
    return lattice_hash(document_text_hash(entry->name), namesakes, 0);
}

/** An entry so dense that its footprints would cover a fifth of the ground has none, or it would leave no room for
 * others. */
static double default_footprint(const karst_scatter_entry *entry) {
    const double footprint = karst_scatter_default_footprint(entry->mesh);
    return KARST_PI * footprint * footprint * entry->density < 0.2 ? footprint : 0;
}

static karst_status fill_defaults(karst_document *document, const document_value *value, void *target,
                                  karst_error *error) {
    (void)error;
    karst_scatter_entry *entry = target;
    entry->name = karst_entry_name(entry);
    if (!document_has(value, "seed")) {
        entry->seed = seed_from_name(document, entry);
    }
    entry->footprint = document_has(value, "footprint") ? entry->footprint : default_footprint(entry);
    entry->regrows = document_has(value, "regrows") ? entry->regrows : karst_is_ground_cover(entry);
    return KARST_OK;
}

karst_status karst_check_cleared_entries(karst_document *document, const document_value *value, void *target,
                                         karst_error *error) {
    (void)target;
    const karst_scatter_desc *scatter = &document->scatter;
    const document_value brushes = document_member(value->key ? value->parent : value, "brushes");
    for (uint32_t i = 0; scatter->entry_count > 0 && i < document->terrain.brush_count; i++) {
        const karst_brush_desc *brush = &document->terrain.brushes[i];
        for (uint32_t k = 0; k < brush->cleared_entry_count; k++) {
            document_hint hint = {.word = brush->cleared_entries[k]};
            bool is_known = false;
            for (uint32_t entry = 0; entry < scatter->entry_count; entry++) {
                is_known |= strcmp(scatter->entries[entry].name, hint.word) == 0;
                karst_hint_offer(&hint, scatter->entries[entry].name);
            }
            const document_value item = document_item(&brushes, i);
            const document_value names = document_member(&item, "clearScatter");
            const document_value name = document_item(&names, k);
            KARST_TRY(is_known ? KARST_OK
                               : KARST_FAIL_KEY(error, &name, "no scatter entry is called \"%s\"; %s", hint.word,
                                                karst_hint_text(&hint)));
        }
    }
    return KARST_OK;
}

static const document_section entry_section = {KEYS(keys), DESC(karst_scatter_entry), .finish = fill_defaults};

const document_key karst_scatter_item = {.kind = KEY_GROUP, .section = &entry_section};
