/** The built-in models, by name. */
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/model.h"
#include "core/model/builder.h"
#include "core/model/paint.h"

#include <string.h>

KARST_DEFINE_DEFAULT(karst_model, .part_count = 0)

enum { LEVELS = 2, MOST_MATERIALS = 2, IMAGE_BYTES = 4 * PAINT_SIDE * PAINT_SIDE };

typedef struct recipe {
    struct material_recipe {
        karst_grower *grow;
        karst_painter *paint;
        bool is_leaf;
    } materials[MOST_MATERIALS];
} recipe;

/** Apart from the recipes, and in their order, so that a program that only checks names links no generator. */
static const char *const NAMES[] = {"grass", "pine", "broadleaf", "bush", "rock"};
enum { MODEL_COUNT = sizeof NAMES / sizeof *NAMES };

static const recipe RECIPES[MODEL_COUNT] = {
    {{{karst_grow_grass, karst_paint_grass, true}}},
    {{{karst_grow_pine_wood, karst_paint_pine_bark, false}, {karst_grow_pine_needles, karst_paint_needles, true}}},
    {{{karst_grow_broadleaf_wood, karst_paint_oak_bark, false},
      {karst_grow_broadleaf_leaves, karst_paint_leaves, true}}},
    {{{karst_grow_bush_wood, karst_paint_oak_bark, false}, {karst_grow_bush_leaves, karst_paint_small_leaves, true}}},
    {{{karst_grow_rock, karst_paint_stone, false}}},
};

const char *karst_model_name(uint32_t index) {
    return index < MODEL_COUNT ? NAMES[index] : NULL;
}

/** MODEL_COUNT when there is none. */
static uint32_t index_of(const char *name) {
    uint32_t index = 0;
    while (index < MODEL_COUNT && !(name && strcmp(name, NAMES[index]) == 0)) {
        index++;
    }
    return index;
}

bool karst_model_is_built_in(const char *name) {
    return index_of(name) < MODEL_COUNT;
}

static void add_material(model_builder *builder, const struct material_recipe *material, uint8_t *pixels) {
    karst_model *model = &builder->model;
    material->paint(pixels);
    for (uint32_t level = 0; level < LEVELS; level++) {
        builder->part = &model->parts[model->part_count++];
        *builder->part = (karst_model_part){.first_vertex = model->vertex_count,
                                            .first_index = model->index_count,
                                            .level = level,
                                            .color = {1, 1, 1},
                                            .alpha_cutoff = material->is_leaf ? 0.5F : 0,
                                            .translucency = material->is_leaf,
                                            .image = {PAINT_SIDE, PAINT_SIDE, 4, KARST_PIXEL_U8, pixels}};
        material->grow(builder, level);
    }
}

karst_status karst_model_generate(const char *name, const karst_host *given, karst_model **model, karst_error *error) {
    if (!model) {
        return KARST_FAIL_ARGUMENT(error, "karst_model_generate needs a place for the model");
    }
    *model = NULL;
    const uint32_t index = index_of(name);
    if (index == MODEL_COUNT) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL,
                          "no model is called \"%s\"; the built-in ones are grass, pine, broadleaf, bush and rock",
                          name ? name : "");
    }
    const recipe *found = &RECIPES[index];
    karst_host host;
    KARST_TRY(karst_host_read(&host, given, error));
    karst_model_part parts[LEVELS * MOST_MATERIALS];
    model_builder builder = {.host = &host, .model.parts = parts};
    uint8_t *pixels = karst_allocate(&host, MOST_MATERIALS, IMAGE_BYTES);
    for (size_t i = 0; pixels && i < MOST_MATERIALS && found->materials[i].grow; i++) {
        add_material(&builder, &found->materials[i], pixels + i * IMAGE_BYTES);
    }
    *model = pixels && !builder.out_of_memory ? karst_model_pack(&builder.model, &host) : NULL;
    karst_release(&host, pixels);
    karst_release(&host, builder.model.vertices);
    karst_release(&host, builder.model.indices);
    return *model ? KARST_OK : KARST_FAIL_MEMORY(error);
}
