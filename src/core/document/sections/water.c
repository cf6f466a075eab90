/** `water`. */
#include "karst/water.h"
#include "core/document/sections/sections.h"

#define AREA                                                                                                           \
    { 0, 1e18 }

static const document_key lake_keys[] = {
    KEY("at", VEC2, karst_lake_desc, at, "A place in the lake, as [x, z].", .range = METRES, .required = true),
    KEY("level", NUMBER, karst_lake_desc, level, "The height of its surface; by default, up to where it spills.",
        .range = METRES),
    KEY("spared", BOOLEAN, karst_lake_desc, spared,
        "Erosion leaves its hollow alone. Turn it off where a brush digs the bed."),
};
static const document_section lake_section = {KEYS(lake_keys), DESC(karst_lake_desc)};
static const document_key lake_item = {.kind = KEY_GROUP, .section = &lake_section};

static const document_key basin_keys[] = {
    KEY("minArea", NUMBER, karst_water_desc, basin_area, "Square metres of the smallest hollow that is filled.",
        .range = AREA, .positive = true, .schema = "\"type\": \"number\", \"exclusiveMinimum\": 0, \"default\": 5000"),
};

static karst_status finish_basins(karst_document *document, const document_value *value, void *target,
                                  karst_error *error) {
    (void)document, (void)error;
    karst_water_desc *water = target;
    water->basin_area = document_has(value, "minArea") ? water->basin_area : 5000;
    return KARST_OK;
}

static const document_key river_keys[] = {
    KEY("catchment", NUMBER, karst_water_desc, river_catchment,
        "A river runs wherever this many square metres drain; by default a hundredth of the terrain.", .range = AREA,
        .positive = true),
    KEY("width", NUMBER, karst_water_desc, river_width, "Scales their width.", .range = {0.1, 20}),
};

static karst_status finish_rivers(karst_document *document, const document_value *value, void *target,
                                  karst_error *error) {
    (void)error;
    karst_water_desc *water = target;
    water->river_catchment = document_has(value, "catchment") ? water->river_catchment
                                                              : document->terrain.width * document->terrain.depth / 100;
    return KARST_OK;
}

static const document_section basin_section = {KEYS(basin_keys), .finish = finish_basins};
static const document_section river_section = {KEYS(river_keys), .finish = finish_rivers};

static const document_key keys[] = {
    LIST("lakes", lake_item, karst_water_desc, lakes, lake_count, "Each fills the hollow around a place.",
         .range = {0, KARST_MAX_LAKES}),
    GROUP("basins", basin_section, "Also fills every large hollow; {} is a start."),
    GROUP("rivers", river_section, "Rivers wherever enough rain gathers; {} is a start."),
};

const document_section karst_water_section = {KEYS(keys), DESC(karst_water_desc)};
