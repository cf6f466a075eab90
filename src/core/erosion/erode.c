#include "core/erosion/erode.h"

#include "core/base/desc.h"
#include "core/base/error.h"

#include <math.h>

#define CODE_BAD_EROSION "KST-0750"
#define CODE_NO_EROSION "KST-0751"
#define FINEST_SPACING 1e-6

KARST_DEFINE_DEFAULT(karst_erosion_desc, .seed = 1, .hydraulic = 0.5, .gullies = 0.5, .deposition = 0.3, .thermal = 0.3,
                     .talus = 42, .crags = 0.3, .base_level = -INFINITY)

karst_status karst_erosion_check_rule(const karst_terrain_desc *terrain, const karst_rule_desc *rule, uint32_t index,
                                      karst_error *error) {
    const bool reads_flow = isfinite(rule->flow.low) || isfinite(rule->flow.high);
    if (terrain->erosion || !(reads_flow || isfinite(rule->sediment.low) || isfinite(rule->sediment.high))) {
        return KARST_OK;
    }
    const char *key = reads_flow ? "flow" : "sediment";
    karst_error_set(error, KARST_INVALID, CODE_NO_EROSION,
                    "%s comes from erosion, and there is none; add \"erosion\": {}, or remove this band", key);
    karst_error_set_pointer(error, "/splatRules/%u/%s", index, key);
    return KARST_INVALID;
}

karst_status karst_erosion_read(karst_erosion_desc *erosion, const karst_erosion_desc *given, karst_error *error) {
    KARST_TRY(KARST_READ_DESC(karst_erosion_desc, erosion, given, error));
    const karst_bounded fields[] = {
        {"scale", erosion->scale, 0, KARST_MAX_METRES},
        {"hydraulic", erosion->hydraulic, 0, 1},
        {"gullies", erosion->gullies, 0, 1},
        {"deposition", erosion->deposition, 0, 1},
        {"thermal", erosion->thermal, 0, 1},
        {"talus", erosion->talus, 1, 89},
        {"crags", erosion->crags, 0, 1},
        {"strata", erosion->strata, 0, KARST_MAX_METRES},
        {"baseLevel", erosion->base_level == -INFINITY ? 0 : erosion->base_level, -KARST_MAX_METRES, KARST_MAX_METRES},
    };
    const karst_bounded *bad = FIRST_OUT_OF_RANGE(fields);
    if (bad) {
        karst_error_set(error, KARST_INVALID, CODE_BAD_EROSION, "erosion's %s must be from %.0f to %.0f", bad->name,
                        bad->low, bad->high);
        karst_error_set_pointer(error, "/erosion/%s", bad->name);
        return KARST_INVALID;
    }
    return KARST_OK;
}

static bool side_fits(double metres, int32_t samples) {
    return metres <= KARST_MAX_METRES && metres / (samples - 1) >= FINEST_SPACING;
}

karst_status karst_erosion_check_spacing(karst_grid grid, karst_error *error) {
    if (!side_fits(grid.width, grid.samples_x) || !side_fits(grid.depth, grid.samples_z)) {
        return KARST_FAIL_VALUE(error, "/size", CODE_BAD_EROSION,
                                "erosion needs a size of at most 1e9 m, and samples at least 1e-6 m apart");
    }
    return KARST_OK;
}
