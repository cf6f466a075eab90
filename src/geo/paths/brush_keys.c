#include "geo/paths/brush_keys.h"

#include "core/base/maths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LAYER_NAME = 100 };
#define DEEPEST_RIVER 4.0

karst_metres_text karst_print_metres(double metres) {
    const long long tenths = llround(10 * metres), size = llabs(tenths);
    karst_metres_text text;
    snprintf(text.digits, sizeof text.digits, size % 10 ? "%s%lld.%lld" : "%s%lld", tenths < 0 ? "-" : "", size / 10,
             size % 10);
    return text;
}

karst_brush_keys karst_river_keys(double radius) {
    const double depth = min_double(0.5 + radius / 4, DEEPEST_RIVER);
    karst_brush_keys keys;
    snprintf(keys.json, sizeof keys.json,
             "\"mode\": \"lower\", \"innerRadius\": %s, \"outerRadius\": %s, \"water\": { \"depth\": %s },\n"
             "\t\t\t\"follow\": { \"downhill\": true, \"offset\": %s }",
             karst_print_metres(radius).digits, karst_print_metres(2 * radius).digits, karst_print_metres(depth).digits,
             karst_print_metres(-depth - 0.5).digits);
    return keys;
}

/** Whether a layer's name has a lower-case word in it, in any case, and can stand in JSON as it is. */
static bool names_surface(const char *name, const char *word) {
    char lower[LONGEST_LAYER_NAME + 1] = {0};
    for (size_t i = 0; name[i]; i++) {
        if (i == LONGEST_LAYER_NAME || name[i] == '"' || name[i] == '\\' || (unsigned char)name[i] < ' ') {
            return false;
        }
        lower[i] = (char)(name[i] >= 'A' && name[i] <= 'Z' ? name[i] - 'A' + 'a' : name[i]);
    }
    // At the start of a word, so that "broadleaf wood" is no road.
    for (const char *found = strstr(lower, word); found; found = strstr(found + 1, word)) {
        if (found == lower || found[-1] < 'a' || found[-1] > 'z') {
            return true;
        }
    }
    return false;
}

/** The layer that suits a road best, or NULL. */
static const char *find_surface(const karst_terrain_desc *terrain) {
    static const char *const WORDS[] = {"road", "track", "gravel", "dirt", "scree"};
    for (size_t word = 0; word < sizeof WORDS / sizeof *WORDS; word++) {
        for (uint32_t layer = 0; terrain->layer_names && layer < terrain->layer_count; layer++) {
            if (names_surface(terrain->layer_names[layer], WORDS[word])) {
                return terrain->layer_names[layer];
            }
        }
    }
    return NULL;
}

karst_brush_keys karst_road_keys(const karst_document_info *document, double radius) {
    const char *surface = find_surface(document->terrain);
    karst_brush_keys keys;
    snprintf(keys.json, sizeof keys.json,
             "\"mode\": \"set\", \"innerRadius\": %s, \"outerRadius\": %s, \"clearScatter\": true,\n"
             "\t\t\t\"follow\": { \"smoothing\": 30%s }%s%s%s",
             karst_print_metres(radius).digits, karst_print_metres(3 * radius).digits,
             document->format_version == 1 ? ", \"ground\": \"brushed\"" : "",
             surface ? ", \"paint\": { \"layer\": \"" : "", surface ? surface : "",
             surface ? "\", \"outerRadius\": 1 }" : "");
    return keys;
}
