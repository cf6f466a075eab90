#include "core/document/sections/sections.h"
#include "core/scatter/scatter.h"
#include "karst/brush.h"
#include "karst/volume.h"
#include "karst/water.h"

#include <math.h>

static const char *const surfaces[] = {"triangles", "bilinear", NULL};

// In the order in which ignifx checks them, as the first failure decides the code. Layers come before their users.
static const document_key keys[] = {
    KEY("$schema", TEXT, karst_document, schema_address, "Where an editor finds this schema.", .ignifx = true,
        .lenient = true),
    KEY("format", CUSTOM, karst_document, info, "The kind of document.", .ignifx = true,
        .schema = "\"const\": \"karst.terrain\""),
    KEY("formatVersion", CUSTOM, karst_document, info,
        "The version of the format: write 2. Without it, the document has the defaults of version 1.", .ignifx = true,
        .schema = "\"enum\": [2, 1]"),
    KEY("name", TEXT, karst_document, info.name, "By default the file's name.", .ignifx = true, .lenient = true),
    GROUP("size", karst_size_section, "The extent in metres.", .ignifx = true, .lenient = true),
    KEY("chunks", GROUP, karst_document, terrain.chunking, "How the ground is cut into chunk meshes.",
        .section = &karst_chunks_section, .ignifx = true, .lenient = true),
    KEY("resolution", CUSTOM, karst_document, terrain,
        "The source's samples along X and Z; one number means both. Above 16385 it must be streamed.", .ignifx = true,
        .read = karst_read_resolution, .then = karst_check_chunking,
        .schema = "\"type\": [\"integer\", \"array\"], \"minimum\": 2, \"maximum\": 1048577, \"default\": 513, "
                  "\"minItems\": 2, \"maxItems\": 2, "
                  "\"items\": {\"type\": \"integer\", \"minimum\": 2, \"maximum\": 1048577}"),
    GROUP("heightmap", karst_heightmap_section, "Heights from a file.", .ignifx = true),
    KEY("noise", GROUP, karst_document, noise, "Heights from a seed, when there is no heightmap.",
        .section = &karst_noise_section, .read = karst_read_noise, .ignifx = true),
    KEY("erosion", OBJECT, karst_document, terrain.erosion, "Rivers and rockfall that wear the heights; {} is a start.",
        .section = &karst_erosion_section),
    KEY("detail", OBJECT, karst_document, terrain.detail, "Ground that is finer than its source; {} gives a metre.",
        .section = &karst_detail_section, .then = karst_check_detail),
    KEY("surface", CHOICE, karst_document, terrain.surface, "The shape between samples that queries answer.",
        .choices = surfaces),
    KEY("holes", IMAGE, karst_document, terrain.holes, "An image over the terrain: white cuts a hole.",
        .role = KARST_FILE_MASK),
    KEY("layers", LIST, karst_document, material, "What the ground is made of.", .item = &karst_layer_item,
        .range = {1, KARST_MAX_LAYERS}, .read = karst_read_layers, .ignifx = true),
    KEY("splat", GROUP, karst_document, terrain, "Painted layer weights.", .section = &karst_splat_section,
        .ignifx = true),
    LIST("splatRules", karst_rule_item, karst_document, terrain.rules, terrain.rule_count,
         "Which layer covers what ground.", .range = {0, KARST_MAX_RULES}, .then = karst_check_weights, .ignifx = true,
         .lenient = true),
    KEY("georeference", OBJECT, karst_document, info.georeference, "Where on Earth the terrain lies.",
        .section = &karst_georeference_section),
    LIST("tags", karst_tag_item, karst_document, terrain.tags, terrain.tag_count, "Names that brushes can ask for.",
         .range = {0, KARST_MAX_TAGS}),
    LIST("brushes", karst_brush_item, karst_document, terrain.brushes, terrain.brush_count,
         "Plateaus, roads, rivers and stamps, by ascending priority and then in this order.",
         .range = {0, KARST_MAX_BRUSHES}),
    KEY("water", OBJECT, karst_document, terrain.water, "Lakes and rivers.", .section = &karst_water_section),
    LIST("volumes", karst_volume_item, karst_document, terrain.volumes, terrain.volume_count,
         "Free-standing boxes of voxels, which 3D brushes shape.", .range = {0, KARST_MAX_VOLUMES}),
    GROUP("material", karst_material_section, "What all layers share.", .ignifx = true, .lenient = true),
    LIST("scatter", karst_scatter_item, karst_document, scatter.entries, scatter.entry_count, "Trees, grass and rocks.",
         .range = {0, KARST_MAX_SCATTER_ENTRIES}, .then = karst_check_cleared_entries),
    KEY("environment", GROUP, karst_document, environment, "Sun, sky, air and sea.",
        .section = &karst_environment_section),
};

/** Makes the terrain keep the distance to water, if a scatter entry needs it. */
static karst_status measure_water(karst_document *document, karst_error *error) {
    for (uint32_t i = 0; i < document->scatter.entry_count; i++) {
        if (entry_measures_water(&document->scatter.entries[i])) {
            karst_water_desc *water = karst_arena_allocate(&document->arena, 1, sizeof *water);
            KARST_TRY(water ? KARST_OK : KARST_FAIL_MEMORY(error));
            *water = document->terrain.water ? *document->terrain.water : karst_water_desc_default();
            water->measures_distance = true;
            document->terrain.water = water;
            break;
        }
    }
    return KARST_OK;
}

static karst_status finish(karst_document *document, const document_value *root, void *target, karst_error *error) {
    (void)root, (void)target;
    document->noise.height = document->info.height;
    document->terrain.sea_level = document->scatter.sea_level =
        document->environment.sea ? document->environment.sea_level : -INFINITY;
    document->terrain.noise = document->has_heightmap ? NULL : &document->noise;
    return measure_water(document, error);
}

const document_section karst_root_section = {KEYS(keys), .finish = finish};

void karst_document_set_defaults(karst_document *document) {
    static const char *const ground_name[] = {"ground"};
    document->terrain = karst_terrain_desc_default();
    document->noise = karst_noise_desc_default();
    document->material = karst_material_desc_default();
    document->environment = karst_environment_desc_default();
    document->scatter = karst_scatter_desc_default();
    document->scatter.host = &document->host;
    document->ground = karst_layer_desc_default();
    document->ground.color[0] = 0.45;
    document->ground.color[1] = 0.5;
    document->ground.color[2] = 0.4;

    document->terrain.host = &document->host;
    document->terrain.layer_names = ground_name;
    document->material.layer_count = 1;
    document->material.layers = &document->ground;
    document->height_scale = 1;
    document->info.height = document->noise.height;
    document->info.terrain = &document->terrain;
    document->info.material = &document->material;
    document->info.scatter = &document->scatter;
    document->info.environment = &document->environment;
}
