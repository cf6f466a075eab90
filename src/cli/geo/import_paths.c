#include "cli/command.h"
#include "cli/terminal.h"
#include "karst/import.h"

#include <stdio.h>

static const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}

static karst_status run(const cli_call *call, karst_error *error) {
    karst_import_paths_desc desc = karst_import_paths_desc_default();
    desc.input = call->operands[0];
    desc.document = cli_text(call, "into", NULL);
    desc.kind = (karst_paths_kind)(cli_choice(call, "as", -1) + 1);
    desc.width = cli_number(call, "width", 0);
    desc.where = cli_text(call, "where", NULL);
    desc.host = call->host;
    karst_import_paths_result result = karst_import_paths_result_default();
    const karst_status status = karst_import_paths(&desc, &result, error);
    if (status == KARST_OK) {
        cli_end_progress();
        printf("Added %u road%s and %u river%s to %s\n", result.road_count, plural(result.road_count),
               result.river_count, plural(result.river_count), desc.document);
    }
    if (status == KARST_OK && result.known_count > 0) {
        printf("Left out %u line%s that it has already.\n", result.known_count, plural(result.known_count));
    }
    if (status == KARST_OK && result.other_count > 0) {
        printf("Left out %u line%s with no highway or waterway; --as takes them all.\n", result.other_count,
               plural(result.other_count));
    }
    if (status == KARST_OK && result.widened_count > 0) {
        printf("Widened %u line%s to fit the samples. With a finer \"detail\", they can be narrower.\n",
               result.widened_count, plural(result.widened_count));
    }
    return status;
}

const cli_command cli_import_paths = {
    .summary = "Add a map's lines to a terrain, as roads and rivers",
    .operands = "IN",
    .min_operands = 1,
    .max_operands = 1,
    .options =
        (const cli_option[]){
            {"into", CLI_TEXT, "DOC", "The terrain's document, which needs a georeference", .required = true},
            {"as", CLI_CHOICE, "road|river",
             .help = "By default a river where the field waterway is set, and else a road"},
            {"width", CLI_NUMBER, "M", "By default the field width, or else 6", .range = {0.1, KARST_MAX_PATH_WIDTH}},
            {"where", CLI_TEXT, "SQL", .help = "Only the lines that meet this, such as \"highway = 'track'\""},
            {0}},
    .details = "Reads GeoJSON, Shapefile, GeoPackage, KML, GPX, OpenStreetMap and GDAL's other vector formats, in any\n"
               "coordinate system. Lines are cut at the terrain's edge. The rest of the document stays as it is.",
    .example = "karst import paths roads.geojson --into valley.terrain.json",
    .run = run,
};
