#include "core/document/sections/sections.h"

#include <string.h>

static const char *const color_map_modes[] = {"tint", "multiply", "replace", NULL};

static const document_key color_map_keys[] = {
    KEY("source", IMAGE, karst_color_map_desc, image, "An image over the whole terrain, in sRGB.",
        .role = KARST_FILE_TEXTURE, .required = true),
    FIRST_ROW(karst_color_map_desc, flip_rows),
    KEY("mode", CHOICE, karst_color_map_desc, mode,
        "tint gives the layers its colour and keeps their grain; multiply darkens them; replace hides them.",
        .choices = color_map_modes),
    KEY("strength", NUMBER, karst_color_map_desc, strength, "0 is no effect.", .range = {0, 1}),
    KEY("distance", RANGE, karst_color_map_desc, distance,
        "Metres from the eye over which it fades in; by default it shows everywhere.", .range = {0, KARST_MAX_METRES}),
};

static void init_color_map(void *map, size_t size) {
    karst_color_map_desc_init(map, size);
    ((karst_color_map_desc *)map)->flip_rows = true;
}

static const document_section color_map_section = {KEYS(color_map_keys), .size = sizeof(karst_color_map_desc),
                                                   .init = init_color_map};

static karst_wgsl_source source_of(const document_slot *slot) {
    return (karst_wgsl_source){slot->file.path, slot->file.bytes, slot->file.size};
}

static karst_status take_shader(karst_document *document, document_slot *slot, karst_error *error) {
    karst_wgsl_source *source = karst_arena_allocate(&document->arena, 1, sizeof *source);
    if (!source) {
        return KARST_FAIL_MEMORY(error);
    }
    *source = source_of(slot);
    document->material.shader = source;
    return KARST_OK;
}

static karst_status take_post(karst_document *document, document_slot *slot, karst_error *error) {
    (void)document, (void)error;
    *(karst_wgsl_source *)slot->field = source_of(slot);
    return KARST_OK;
}

static const document_key post_item = {
    .kind = KEY_FILE, .role = KARST_FILE_SHADER, .required = true, .on_given = take_post};

/** A value, or an array of from 1 to `most` of them. */
static karst_status count_values(const document_value *value, uint32_t most, const char *expected, uint32_t *count,
                                 karst_error *error) {
    *count = value->json->type == KARST_JSON_ARRAY ? value->json->count : 1;
    return *count >= 1 && *count <= most ? KARST_OK : KARST_FAIL_EXPECTED(error, value, expected);
}

static karst_status read_values(karst_document *document, const document_value *value, const document_key *key,
                                void *items, size_t item_size, karst_error *error) {
    if (value->json->type != KARST_JSON_ARRAY) {
        return karst_read_kind(document, value, key, items, error);
    }
    for (uint32_t i = 0; i < value->json->count; i++) {
        const document_value item = document_item(value, i);
        KARST_TRY(karst_read_kind(document, &item, key, (char *)items + i * item_size, error));
    }
    return KARST_OK;
}

static karst_status read_uniform(karst_document *document, const document_value *value, void *target,
                                 karst_error *error) {
    static const document_key number = {.kind = KEY_NUMBER};
    karst_uniform_value *uniform = target;
    uniform->name = value->key;
    KARST_TRY(count_values(value, 16, "a number, or an array of 1 to 16", &uniform->count, error));
    return read_values(document, value, &number, uniform->numbers, sizeof(double), error);
}

static karst_status read_texture(karst_document *document, const document_value *value, void *target,
                                 karst_error *error) {
    static const document_key image = {.kind = KEY_IMAGE, .role = KARST_FILE_TEXTURE, .required = true};
    karst_texture_value *texture = target;
    texture->name = value->key;
    KARST_TRY(count_values(value, 256, "a path, or an array of 1 to 256", &texture->count, error));
    void *images = karst_arena_allocate(&document->arena, texture->count, sizeof(karst_image *));
    texture->images = (const karst_image *const *)images;
    return images ? read_values(document, value, &image, images, sizeof(karst_image *), error)
                  : KARST_FAIL_MEMORY(error);
}

/** An object whose keys are the user's own: each member becomes one item, and its key lasts. */
static karst_status read_named(karst_document *document, const document_value *object, document_hook *read_item,
                               size_t item_size, void **items, karst_error *error) {
    if (object->json->type != KARST_JSON_OBJECT) {
        return KARST_FAIL_EXPECTED(error, object, "an object, whose keys are names that the shaders declare");
    }
    *items = karst_arena_allocate(&document->arena, object->json->count, item_size);
    if (!*items) {
        return KARST_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < object->json->count; i++) {
        const karst_json *json = &object->json->items[i];
        const document_value member = {
            .json = json, .parent = object, .key = karst_arena_text(&document->arena, json->key, strlen(json->key))};
        if (!member.key) {
            return KARST_FAIL_MEMORY(error);
        }
        KARST_TRY(read_item(document, &member, (char *)*items + i * item_size, error));
    }
    return KARST_OK;
}

static karst_status read_uniforms(karst_document *document, const document_value *value, void *target,
                                  karst_error *error) {
    karst_material_desc *material = target;
    void *uniforms = NULL;
    KARST_TRY(read_named(document, value, read_uniform, sizeof(karst_uniform_value), &uniforms, error));
    material->uniforms = uniforms;
    material->uniform_count = value->json->count;
    return KARST_OK;
}

static karst_status read_textures(karst_document *document, const document_value *value, void *target,
                                  karst_error *error) {
    karst_material_desc *material = target;
    void *textures = NULL;
    KARST_TRY(read_named(document, value, read_texture, sizeof(karst_texture_value), &textures, error));
    material->textures = textures;
    material->texture_count = value->json->count;
    return KARST_OK;
}

static const document_key keys[] = {
    KEY("roughness", NUMBER, karst_document, material.roughness, "0 is a mirror, and 1 is matte.", .range = {0, 1},
        .ignifx = true),
    KEY("metallic", NUMBER, karst_document, material.metallic, "0 is not metal, and 1 is.", .range = {0, 1},
        .ignifx = true),
    KEY("fallback", LAYER, karst_document, terrain.fallback_layer,
        "The layer for ground that no rule claims; by default the first."),
    KEY("heightBlend", NUMBER, karst_document, material.height_blend,
        "Where layers meet, how far the higher parts of each win; 0 is a plain cross-fade.", .range = {0, 1}),
    KEY("variation", NUMBER, karst_document, material.variation,
        "Patches of shade and hue, and larger copies of the textures far away; 0 is none.", .range = {0, 4}),
    KEY("variationScale", NUMBER, karst_document, material.variation_scale, "Metres across the largest patches.",
        .range = METRES, .positive = true),
    KEY("textureMebibytes", INTEGER, karst_document, material.texture_mebibytes,
        "Mebibytes of GPU memory for the layers' images, which are halved until they fit.", .range = {1, 65536}),
    KEY("colorMap", OBJECT, karst_document, material.color_map,
        "One image over the whole terrain, such as an aerial photograph.", .section = &color_map_section),
    KEY("shader", FILE, karst_document, material, "A WGSL file that changes the look.", .role = KARST_FILE_SHADER,
        .on_given = take_shader),
    LIST("post", post_item, karst_document, material.posts, material.post_count,
         "WGSL post files, run over the finished frame in this order.", .range = {0, KARST_MAX_POST_SHADERS}),
    KEY("uniforms", CUSTOM, karst_document, material, "Values for the uniforms that the shaders declare, by name.",
        .read = read_uniforms,
        .schema = "\"type\": \"object\", \"additionalProperties\": {\"type\": [\"number\", \"array\"], "
                  "\"minItems\": 1, \"maxItems\": 16, \"items\": {\"type\": \"number\"}}"),
    KEY("textures", CUSTOM, karst_document, material, "Images for the textures that the shaders declare, by name.",
        .read = read_textures,
        .schema = "\"type\": \"object\", \"additionalProperties\": {\"type\": [\"string\", \"array\"], "
                  "\"minLength\": 1, \"minItems\": 1, \"maxItems\": 256, "
                  "\"items\": {\"type\": \"string\", \"minLength\": 1}}"),
};

const document_section karst_material_section = {KEYS(keys)};
