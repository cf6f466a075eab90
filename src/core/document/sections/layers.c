#include "core/base/channels.h"
#include "core/document/sections/sections.h"

#include <string.h>

enum { MOST_IGNIFX_LAYERS = 8 };

/** The terrain gets the name, and the material the look. */
typedef struct named_layer {
    karst_layer_desc look;
    const char *name;
} named_layer;

/** A layer that does not say which way green points goes by its normal map. */
static karst_status take_normal_map(karst_document *document, document_slot *slot, karst_error *error) {
    (void)document, (void)error;
    if (slot->green_down) {
        *slot->green_down = karst_normal_map_is_green_down(&slot->file.image);
    }
    return KARST_OK;
}

static const document_key wall_keys[] = {
    KEY("albedo", IMAGE, named_layer, look.wall_albedo, "The colour image of walls.", .role = KARST_FILE_TEXTURE),
    KEY("normal", IMAGE, named_layer, look.wall_normal, "Their normal map.", .role = KARST_FILE_TEXTURE,
        .on_given = take_normal_map),
    KEY("roughness", IMAGE, named_layer, look.wall_roughness_map, "Their roughness map.", .role = KARST_FILE_TEXTURE),
    KEY("height", IMAGE, named_layer, look.wall_height_map, "Their height map.", .role = KARST_FILE_TEXTURE),
};

static const document_section wall_section = {KEYS(wall_keys)};

static karst_status read_roughness(karst_document *document, const document_value *value, void *target,
                                   karst_error *error) {
    static const document_key number = {.kind = KEY_NUMBER, .range = {0, 1}};
    static const document_key map = {.kind = KEY_IMAGE, .role = KARST_FILE_TEXTURE};
    karst_layer_desc *look = target;
    return value->json->type == KARST_JSON_STRING
               ? karst_read_kind(document, value, &map, (void *)&look->roughness_map, error)
               : karst_read_kind(document, value, &number, &look->roughness, error);
}

static const document_key keys[] = {
    KEY("name", TEXT, named_layer, name, "What rules and queries call the layer.", .required = true, .ignifx = true),
    KEY("tiling", NUMBER, named_layer, look.tiling, "Metres across the width of its images.", .positive = true,
        .ignifx = true),
    KEY("albedo", IMAGE, named_layer, look.albedo, "Its colour image: PNG, JPEG, WebP, TIFF, TGA or BMP, in sRGB.",
        .role = KARST_FILE_TEXTURE, .ignifx = true),
    KEY("normal", IMAGE, named_layer, look.normal, "Its normal map.", .role = KARST_FILE_TEXTURE,
        .on_given = take_normal_map, .ignifx = true),
    KEY("triplanar", BOOLEAN, named_layer, look.triplanar, "Also projects from the sides, for cliffs.", .ignifx = true,
        .lenient = true),
    KEY("color", COLOR, named_layer, look.color, "sRGB from 0 to 1, multiplied with the albedo.", .ignifx = true),
    KEY("greenDown", BOOLEAN, named_layer, look.green_down,
        "The normal maps are DirectX's kind, not OpenGL's. By default their pixels tell.", .automatic = true),
    KEY("normalStrength", NUMBER, named_layer, look.normal_strength, "Scales the normal maps' slopes.",
        .range = {0, 10}),
    KEY("roughness", CUSTOM, named_layer, look, "A roughness map, or a number; by default the material's.",
        .read = read_roughness, .schema = "\"type\": [\"string\", \"number\"], \"minimum\": 0, \"maximum\": 1"),
    KEY("height", IMAGE, named_layer, look.height_map, "A height map: its higher parts win where layers meet.",
        .role = KARST_FILE_TEXTURE),
    KEY("relief", NUMBER, named_layer, look.relief,
        "Metres from the height map's black to its white, by which it moves the drawn ground near the eye.",
        .range = {0, 4}),
    GROUP("wall", wall_section, "Other images for the sides than for the top; makes the layer triplanar."),
    KEY("hideTiling", BOOLEAN, named_layer, look.hide_tiling, "False repeats the images as they are, for paving."),
    KEY("variation", NUMBER, named_layer, look.variation, "Scales the material's variation.", .range = {0, 4}),
};

static void init_layer(void *layer, size_t size) {
    (void)size;
    *(named_layer *)layer = (named_layer){.look = karst_layer_desc_default()};
}

static const document_section section = {KEYS(keys), .size = sizeof(named_layer), .init = init_layer};

const document_key karst_layer_item = {.kind = KEY_GROUP, .section = &section};

static karst_status count_layers(const karst_document *document, const document_value *value, uint32_t *count,
                                 karst_error *error) {
    const karst_json *json = value->json;
    const bool is_ignifx = document_is_ignifx(document);
    if (json->type != KARST_JSON_ARRAY && (!is_ignifx || (json->type == KARST_JSON_STRING && json->string[0]))) {
        return KARST_FAIL_EXPECTED(error, value, "an array, such as [{\"name\": \"grass\"}]");
    }
    *count = json->type == KARST_JSON_ARRAY ? json->count : 0;
    if (*count == 0) {
        return KARST_FAIL_AT(error, value, KARST_INVALID, KARST_CODE_LAYER_COUNT,
                             "lists no layer; give one, as in [{\"name\": \"grass\"}], or leave the key out");
    }
    if (*count > (is_ignifx ? MOST_IGNIFX_LAYERS : KARST_MAX_LAYERS)) {
        return KARST_FAIL_AT(error, value, KARST_OVER_LIMIT, KARST_CODE_LAYER_COUNT,
                             "lists %u layers, and the limit is %s%d", *count,
                             is_ignifx ? "8; with \"format\": \"karst.terrain\" it is " : "", KARST_MAX_LAYERS);
    }
    return KARST_OK;
}

karst_status karst_read_layers(karst_document *document, const document_value *value, void *target,
                               karst_error *error) {
    uint32_t count = 0;
    KARST_TRY(count_layers(document, value, &count, error));
    karst_layer_desc *looks = karst_arena_allocate(&document->arena, count, sizeof *looks);
    const char **names = (const char **)karst_arena_allocate(&document->arena, count, sizeof *names);
    if (!looks || !names) {
        return KARST_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < count; i++) {
        const document_value item = document_item(value, i), name = document_member(&item, "name");
        named_layer layer;
        init_layer(&layer, sizeof layer);
        const uint32_t first_slot = document->info.file_count;
        KARST_TRY(karst_read_kind(document, &item, &karst_layer_item, &layer, error));
        looks[i] = layer.look;
        const karst_image *normal = layer.look.normal ? layer.look.normal : layer.look.wall_normal;
        for (uint32_t slot = first_slot; slot < document->info.file_count; slot++) {
            if (&document->slots[slot]->file.image == normal && !document_is_ignifx(document) &&
                !document_has(&item, "greenDown")) {
                document->slots[slot]->green_down = &looks[i].green_down;
            }
        }
        names[i] = layer.name;
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            if (strcmp(names[earlier], layer.name) == 0) {
                return KARST_FAIL_KEY(error, &name, "layer %u is called \"%s\" too; rename one", earlier, layer.name);
            }
        }
    }
    karst_material_desc *material = target;
    material->layers = looks;
    material->layer_count = document->terrain.layer_count = count;
    document->terrain.layer_names = names;
    return KARST_OK;
}
