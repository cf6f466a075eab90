/** The built-in models, by name. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/model.h"
#include "core/model/builder.h"
#include "core/model/paint.h"

#include <string.h>

enum { LEVELS = 2, MOST_MATERIALS = 2, IMAGE_BYTES = 4 * PAINT_SIDE * PAINT_SIDE };

typedef struct recipe {
    const char *name;
    struct material_recipe {
        karst_grower *grow;
        karst_painter *paint;
        bool is_leaf;
    } materials[MOST_MATERIALS];
} recipe;

static const recipe RECIPES[] = {
    {"grass", {{karst_grow_grass, karst_paint_grass, true}}},
    {"pine",
     {{karst_grow_pine_wood, karst_paint_pine_bark, false}, {karst_grow_pine_needles, karst_paint_needles, true}}},
    {"broadleaf",
     {{karst_grow_broadleaf_wood, karst_paint_oak_bark, false},
      {karst_grow_broadleaf_leaves, karst_paint_leaves, true}}},
    {"bush",
     {{karst_grow_bush_wood, karst_paint_oak_bark, false}, {karst_grow_bush_leaves, karst_paint_small_leaves, true}}},
    {"rock", {{karst_grow_rock, karst_paint_stone, false}}},
};

const char *karst_model_name(uint32_t index) {
    return index < sizeof RECIPES / sizeof *RECIPES ? RECIPES[index].name : NULL;
}

static const recipe *find_recipe(const char *name) {
    for (uint32_t i = 0; name && karst_model_name(i); i++) {
        if (strcmp(name, RECIPES[i].name) == 0) {
            return &RECIPES[i];
        }
    }
    return NULL;
}

bool karst_model_is_built_in(const char *name) {
    return find_recipe(name) != NULL;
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
    const recipe *found = find_recipe(name);
    if (!found) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL,
                          "no model is called \"%s\"; the built-in ones are grass, pine, broadleaf, bush and rock",
                          name ? name : "");
    }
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
