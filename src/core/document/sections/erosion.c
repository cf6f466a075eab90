#include "core/document/sections/sections.h"

static const document_key keys[] = {
    KEY("seed", SEED, karst_erosion_desc, seed, "Picks where the rock is hard."),
    KEY("scale", NUMBER, karst_erosion_desc, scale,
        "Metres between the main valleys; by default a quarter of the longer side.", .range = METRES, .positive = true),
    KEY("hydraulic", NUMBER, karst_erosion_desc, hydraulic, "How deep rivers cut the main valleys.", .range = {0, 1}),
    KEY("gullies", NUMBER, karst_erosion_desc, gullies, "How deep streams cut the slopes between them.",
        .range = {0, 1}),
    KEY("deposition", NUMBER, karst_erosion_desc, deposition, "How much settles as fans and valley floors.",
        .range = {0, 1}),
    KEY("thermal", NUMBER, karst_erosion_desc, thermal, "How far slopes steeper than the talus crumble.",
        .range = {0, 1}),
    KEY("talus", NUMBER, karst_erosion_desc, talus, "Degrees: the steepest slope that does not crumble.",
        .range = {1, 89}),
    KEY("crags", NUMBER, karst_erosion_desc, crags, "How rugged the hard rock is left.", .range = {0, 1}),
    KEY("strata", NUMBER, karst_erosion_desc, strata, "Metres from one band of cliffs to the next; 0 is none.",
        .range = {0, KARST_MAX_METRES}),
    KEY("baseLevel", NUMBER, karst_erosion_desc, base_level,
        "The height that rivers cut down to, with sea below; by default the lowest ground.", .range = METRES),
};

const document_section karst_erosion_section = {KEYS(keys), DESC(karst_erosion_desc)};
