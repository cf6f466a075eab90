#include "core/document/sections/sections.h"

static const document_key keys[] = {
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
