/** The built-in models, by name. */
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/model.h"
#include "core/model/builder.h"
#include "core/model/paint.h"
#include "core/model/shapes.h"

#include <string.h>

KARST_DEFINE_DEFAULT(karst_model, .part_count = 0)

enum { MOST_MATERIALS = 2, IMAGE_BYTES = 4 * PAINT_SIDE * PAINT_SIDE };

typedef struct recipe {
    struct material_recipe {
        karst_grower *grow;
        karst_painter *paint; /**< NULL when the colours of the vertices are enough. */
        float translucency;
    } materials[MOST_MATERIALS];
    karst_model_style style;
} recipe;

/** Apart from the recipes, and in their order, so that a program that only checks names links no generator. */
static const char *const NAMES[] = {"grass", "pine", "broadleaf", "bush",    "rock",  "birch",
                                    "snag",  "log",  "fern",      "flowers", "stones"};
enum { GRASS = 0, MODEL_COUNT = sizeof NAMES / sizeof *NAMES };

static const recipe RECIPES[MODEL_COUNT] = {
    {{{karst_grow_grass, NULL, 1}}, {.lod_pixels = {60, 6}, .grows_upright = true, .takes_ground_color = true}},
    {{{karst_grow_pine_wood, karst_paint_pine_bark, 0}, {karst_grow_pine_needles, karst_paint_needles, 1}},
     {.lod_pixels = {DEFAULT_LOD_PIXELS}}},
    {{{karst_grow_broadleaf_wood, karst_paint_oak_bark, 0}, {karst_grow_broadleaf_leaves, karst_paint_leaves, 1}},
     {.lod_pixels = {DEFAULT_LOD_PIXELS}}},
    {{{karst_grow_bush_wood, karst_paint_oak_bark, 0}, {karst_grow_bush_leaves, karst_paint_small_leaves, 1}},
     {.lod_pixels = {90, 28}}},
    {{{karst_grow_rock, karst_paint_stone, 0}}, {.lod_pixels = {50, 8}}},
    {{{karst_grow_birch_wood, karst_paint_birch_bark, 0}, {karst_grow_birch_leaves, karst_paint_birch_leaves, 1}},
     {.lod_pixels = {DEFAULT_LOD_PIXELS}}},
    {{{karst_grow_snag, karst_paint_dead_wood, 0}}, {.lod_pixels = {120, 16}}},
    {{{karst_grow_log, karst_paint_dead_wood, 0}}, {.lod_pixels = {80, 8}}},
    {{{karst_grow_fern, karst_paint_frond, 1}}, {.lod_pixels = {50, 8}}},
    {{{karst_grow_flower_stems, NULL, 1}, {karst_grow_flower_heads, karst_paint_flower, 0.9F}},
     {.lod_pixels = {40, 4}, .grows_upright = true}},
    {{{karst_grow_stones, karst_paint_stone, 0}}, {.lod_pixels = {60, 8}}},
};

/** A blade is too narrow to show a picture of grass, so an entry that brings one gets a tuft of cards. */
static const recipe GRASS_CARDS = {{{karst_grow_grass_cards, NULL, 1}},
                                   {.lod_pixels = {DEFAULT_LOD_PIXELS}, .grows_upright = true}};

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

static size_t material_count(const recipe *found) {
    return found->materials[1].grow ? 2 : 1;
}

/** Replaces what the builder holds by one shape. `pixels` has an image for each material. */
static void grow(model_builder *builder, const recipe *found, uint32_t shape, const uint8_t *pixels) {
    karst_model *model = &builder->model;
    model->part_count = model->vertex_count = model->index_count = 0;
    builder->shape = shape;
    for (size_t i = 0; i < material_count(found); i++) {
        const struct material_recipe *material = &found->materials[i];
        const karst_image image = {PAINT_SIDE, PAINT_SIDE, 4, KARST_PIXEL_U8, pixels + i * IMAGE_BYTES};
        for (uint32_t level = 0; level < KARST_MESH_LEVELS; level++) {
            builder->part = &model->parts[model->part_count++];
            *builder->part =
                (karst_model_part){.first_vertex = model->vertex_count,
                                   .first_index = model->index_count,
                                   .level = level,
                                   .color = {1, 1, 1},
                                   .alpha_cutoff = material->paint && material->translucency > 0 ? 0.5F : 0,
                                   .translucency = material->translucency,
                                   .image = material->paint ? image : (karst_image){0}};
            material->grow(builder, level);
        }
    }
}

/** Returns false when memory runs out. */
static bool grow_shapes(karst_model_shapes *shapes, const recipe *found, const karst_host *host) {
    karst_model_part parts[KARST_MESH_LEVELS * MOST_MATERIALS];
    model_builder builder = {.host = host, .model.parts = parts};
    uint8_t *pixels = karst_allocate(host, MOST_MATERIALS, IMAGE_BYTES);
    for (size_t i = 0; pixels && i < material_count(found); i++) {
        if (found->materials[i].paint) {
            found->materials[i].paint(pixels + i * IMAGE_BYTES);
        }
    }
    for (uint32_t shape = 1; pixels && shape < KARST_BUILT_IN_SHAPES; shape++) {
        grow(&builder, found, shape, pixels);
        shapes->vertices[shape] = builder.model.vertices;
        builder.model.vertices = NULL;
        builder.vertex_capacity = 0;
    }
    if (pixels) {
        grow(&builder, found, 0, pixels);
        shapes->model = builder.out_of_memory ? NULL : karst_model_pack(&builder.model, host);
    }
    karst_release(host, pixels);
    karst_release(host, builder.model.vertices);
    karst_release(host, builder.model.indices);
    return shapes->model != NULL;
}

karst_status karst_model_shapes_grow(karst_model_shapes *shapes, const char *name, bool for_image,
                                     const karst_host *host, karst_error *error) {
    *shapes = (karst_model_shapes){0};
    const uint32_t index = index_of(name);
    if (index == MODEL_COUNT) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL,
                          "no model is called \"%s\"; the built-in ones are grass, flowers, fern, bush, pine, "
                          "broadleaf, birch, snag, log, rock and stones",
                          name ? name : "");
    }
    const recipe *found = index == GRASS && for_image ? &GRASS_CARDS : &RECIPES[index];
    shapes->count = KARST_BUILT_IN_SHAPES;
    shapes->style = found->style;
    return grow_shapes(shapes, found, host) ? KARST_OK : KARST_FAIL_MEMORY(error);
}

karst_status karst_model_generate(const char *name, uint32_t shape, const karst_host *given, karst_model **model,
                                  karst_error *error) {
    if (!model) {
        return KARST_FAIL_ARGUMENT(error, "karst_model_generate needs a place for the model");
    }
    *model = NULL;
    if (shape >= KARST_BUILT_IN_SHAPES) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL, "there is no shape %u; a built-in model has 0 to %d",
                          shape, KARST_BUILT_IN_SHAPES - 1);
    }
    karst_host host;
    KARST_TRY(karst_host_read(&host, given, error));
    karst_model_shapes shapes;
    karst_status status = karst_model_shapes_grow(&shapes, name, false, &host, error);
    if (status == KARST_OK) {
        const karst_model chosen = model_shape(&shapes, shape);
        *model = karst_model_pack(&chosen, &host);
        status = *model ? KARST_OK : KARST_FAIL_MEMORY(error);
    }
    karst_model_shapes_release(&shapes, &host);
    return status;
}
