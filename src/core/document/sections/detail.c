#include "core/detail/settings.h"
#include "core/document/sections/sections.h"

static const document_key keys[] = {
    KEY("spacing", NUMBER, karst_detail_desc, spacing,
        "The grid is halved, up to six times, until its samples are at most this many metres apart.",
        .range = {1e-3, KARST_MAX_METRES}),
    KEY("strength", NUMBER, karst_detail_desc, strength, "At 1 it is as rough as the source suggests; 0 is smooth.",
        .range = {0, 4}),
    KEY("seed", SEED, karst_detail_desc, seed, "Picks where the gullies and ledges lie."),
};

const document_section karst_detail_section = {KEYS(keys), DESC(karst_detail_desc)};

karst_status karst_check_detail(karst_document *document, const document_value *value, void *target,
                                karst_error *error) {
    (void)value, (void)target;
    karst_error warning;
    if (karst_detail_is_idle(&document->terrain, &warning)) {
        karst_document_warn(document, &warning);
    }
    return karst_detail_check(&document->terrain, document_max_samples(document), error);
}
