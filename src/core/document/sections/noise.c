#include "core/document/sections/sections.h"

static const document_key island_keys[] = {
    KEY("radius", NUMBER, karst_noise_desc, island.radius, "Metres to the coast, on average.", .range = METRES,
        .positive = true, .required = true),
    KEY("depth", NUMBER, karst_noise_desc, island.depth, "Metres from the shore down to the open sea's floor.",
        .range = {0, KARST_MAX_METRES / 10}),
};

static const document_key canyon_keys[] = {
    KEY("depth", NUMBER, karst_noise_desc, canyons.depth, "Metres from the noise's base down to the floor.",
        .range = {0, KARST_MAX_METRES / 10}, .required = true),
    KEY("width", NUMBER, karst_noise_desc, canyons.width, "Metres from rim to rim.", .range = METRES, .positive = true),
    KEY("spacing", NUMBER, karst_noise_desc, canyons.spacing, "Metres between one canyon and the next.",
        .range = METRES, .positive = true),
};

static const document_key dune_keys[] = {
    KEY("height", NUMBER, karst_noise_desc, dunes.height, "Metres, of the tallest.",
        .range = {0, KARST_MAX_METRES / 10}, .required = true),
    KEY("spacing", NUMBER, karst_noise_desc, dunes.spacing, "Metres between crests.", .range = METRES,
        .positive = true),
    KEY("wind", NUMBER, karst_noise_desc, dunes.wind, "The compass bearing that the wind comes from.",
        .range = {-360, 360}),
};

static const document_section island = {KEYS(island_keys)};
static const document_section canyons = {KEYS(canyon_keys)};
static const document_section dunes = {KEYS(dune_keys)};
static const char *const types[] = {"value", "gradient", NULL};

static const document_key keys[] = {
    KEY("type", CHOICE, karst_noise_desc, type, "Gradient noise depends on world position alone, so terrains join.",
        .choices = types),
    KEY("seed", SEED, karst_noise_desc, seed, "Picks the pattern.", .ignifx = true),
    KEY("octaves", INTEGER, karst_noise_desc, octaves, "Layers of ever finer detail.", .range = {1, 16},
        .ignifx = true),
    KEY("frequency", NUMBER, karst_noise_desc, frequency, "Cycles a metre of the first octave.", .positive = true,
        .ignifx = true),
    KEY("lacunarity", NUMBER, karst_noise_desc, lacunarity, "Frequency of each octave over the one before.",
        .positive = true, .ignifx = true),
    KEY("persistence", NUMBER, karst_noise_desc, persistence, "Amplitude of each octave over the one before.",
        .positive = true, .ignifx = true),
    KEY("ridged", BOOLEAN, karst_noise_desc, ridged, "Folds each octave into crests.", .ignifx = true),
    KEY("terraces", INTEGER, karst_noise_desc, terraces, "Flat steps, from 2.", .ignifx = true),
    KEY("center", VEC2, karst_noise_desc, center, "Gradient noise: the world X and Z of the field's middle, in metres.",
        .range = METRES),
    KEY("base", NUMBER, karst_noise_desc, base, "Gradient noise: metres added to every height.",
        .range = {-KARST_MAX_METRES / 10, KARST_MAX_METRES / 10}),
    KEY("warp", NUMBER, karst_noise_desc, warp, "Gradient noise: metres by which the pattern is pushed sideways.",
        .range = {0, KARST_MAX_METRES}),
    GROUP("island", island, "Gradient noise: a ragged coast around the world's origin."),
    GROUP("canyons", canyons, "Gradient noise: winding trenches, one of them through the world's origin."),
    GROUP("dunes", dunes, "Gradient noise: sand ridges across the wind."),
};

const document_section karst_noise_section = {KEYS(keys)};

karst_status karst_read_noise(karst_document *document, const document_value *value, void *target, karst_error *error) {
    static const document_key group = {.kind = KEY_GROUP, .section = &karst_noise_section, .lenient = true};
    if (document_has(value->parent, "heightmap")) {
        if (document_is_ignifx(document)) {
            return KARST_OK;
        }
        karst_value_warning(document, value, "is ignored, as there is a heightmap; remove one of the two");
    }
    return karst_read_kind(document, value, &group, target, error);
}
