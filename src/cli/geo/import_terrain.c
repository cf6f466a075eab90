#include "cli/command.h"
#include "cli/terminal.h"
#include "karst/import.h"
#include "karst/terrain.h"

#include <stdio.h>
#include <string.h>

enum { NOTES_SIZE = 4096 };

/** They are printed after the result, and not at all after a failure. */
static void keep_note(void *user, const char *assumption) {
    char *notes = user;
    const size_t used = strlen(notes);
    if (!strstr(notes, assumption)) {
        snprintf(notes + used, NOTES_SIZE - used, "%-12s%s\n", used ? "" : "Assumed", assumption);
    }
}

static void copy_integers(const cli_call *call, const char *option, uint32_t *integers, int count) {
    const double *numbers = cli_numbers(call, option);
    for (int i = 0; numbers && i < count; i++) {
        integers[i] = (uint32_t)numbers[i];
    }
}

static void print_result(const karst_import_desc *desc, const karst_import_result *result) {
    printf("Wrote %s\n", desc->output);
    printf("Size        %.8g x %.8g m\n", result->width, result->depth);
    printf("Resolution  %d x %d samples\n", result->samples_x, result->samples_z);
    printf("Spacing     %.6g x %.6g m\n", result->width / (result->samples_x - 1),
           result->depth / (result->samples_z - 1));
    printf("Heights     %.6g to %.6g m\n", result->heights.low, result->heights.high);
    if (result->missing_count > 0) {
        printf("Missing     %llu %s (%.2f%%), %s\n", (unsigned long long)result->missing_count,
               result->missing_count == 1 ? "sample" : "samples",
               100.0 * (double)result->missing_count / result->samples_x / result->samples_z,
               desc->holes ? "left as holes" : "filled smoothly; --nodata hole leaves holes");
    }
}

static karst_status run(const cli_call *call, karst_error *error) {
    char notes[NOTES_SIZE] = "";
    karst_import_desc desc = karst_import_desc_default();
    desc.inputs = (const char *const *)call->operands;
    desc.input_count = (uint32_t)call->operand_count;
    desc.output = cli_text(call, "output", NULL);
    desc.spacing = cli_number(call, "spacing", 0);
    desc.height_scale = cli_number(call, "height-scale", 0);
    desc.height_offset = cli_number(call, "height-offset", 0);
    desc.has_height_offset = cli_given(call, "height-offset");
    desc.south_row_first = cli_choice(call, "first-row", 0) == 1;
    desc.encoding = (karst_height_encoding)(cli_choice(call, "encoding", -1) + 1);
    desc.byte_order = (karst_byte_order)(cli_choice(call, "byte-order", -1) + 1);
    copy_integers(call, "raw-size", desc.raw_size, 2);
    copy_integers(call, "crop", desc.crop, 4);
    copy_integers(call, "resolution", desc.resolution, 2);
    if (cli_given(call, "bounds")) {
        memcpy(desc.bounds, cli_numbers(call, "bounds"), sizeof desc.bounds);
    }
    desc.holes = cli_choice(call, "nodata", 0) == 1;
    desc.keep_outliers = cli_given(call, "keep-outliers");
    desc.smooth_steps = cli_given(call, "smooth-steps");
    desc.textures = !cli_given(call, "no-textures");
    desc.detail = cli_number(call, "detail", 0);
    desc.force = cli_given(call, "force");
    desc.host = call->host;
    desc.user = notes;
    desc.note = keep_note;
    karst_import_result result = karst_import_result_default();
    const karst_status status = karst_import_terrain(&desc, &result, error);
    if (status == KARST_OK) {
        cli_end_progress();
        print_result(&desc, &result);
        fputs(notes, stdout);
    }
    return status;
}

// clang-format off
static const cli_option options[] = {
    {"output", CLI_TEXT, "OUT.terrain.json", "The document; heights and textures go beside it", .letter = 'o',
     .required = true},
    {"spacing", CLI_NUMBER, "M", "Metres between the input's samples", .positive = true},
    {"height-scale", CLI_NUMBER, "M", "Metres for a stored 1", .positive = true},
    {"height-offset", CLI_NUMBER, "M", "Metres at a stored 0", .range = {-KARST_MAX_METRES, KARST_MAX_METRES}},
    {"first-row", CLI_CHOICE, "north|south", .help = "Of a file that does not say where it lies; by default north"},
    {"encoding", CLI_CHOICE, "terrain-rgb|terrarium|red", .help = "How a colour image holds heights"},
    {"crop", CLI_INTEGER, "X,Y,W,H", "Keep these samples, counted from the north-west corner", .range = {0, INT32_MAX}},
    {"bounds", CLI_NUMBER, "W,S,E,N", .help = "Keep this part, in the input's own coordinates"},
    {"resolution", CLI_INTEGER, "WxH", "Resample to this many samples; one number means both",
     .range = {2, KARST_MAX_SAMPLES}, .one_for_all = true},
    {"detail", CLI_NUMBER, "M", "Add gullies and crags, with samples at most this far apart", .positive = true},
    {"nodata", CLI_CHOICE, "fill|hole", .help = "What missing data becomes; by default it is filled smoothly"},
    {"keep-outliers", CLI_FLAG, .help = "Take values far from all others as heights, and not as missing data"},
    {"smooth-steps", CLI_FLAG, .help = "Remove the terraces of an 8-bit or whole-metre source"},
    {"raw-size", CLI_INTEGER, "WxH", "Of a headerless file; by default it is square", .range = {1, INT32_MAX},
     .one_for_all = true},
    {"byte-order", CLI_CHOICE, "little|big", .help = "Of a headerless file; by default little"},
    {"no-textures", CLI_FLAG, .help = "Give the layers plain colours"},
    {"force", CLI_FLAG, .help = "Replace an existing document and its heights"},
    {0},
};
// clang-format on

const cli_command cli_import_terrain = {
    .summary = "Turn elevation data into a terrain document",
    .operands = "IN...",
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .options = options,
    .details =
        "Reads GeoTIFF, SRTM .hgt, .asc, XYZ, CSV and GDAL's other elevation formats; PNG, EXR, PFM and map tiles;\n"
        "and headerless .raw, .r16 and .r32; also within a .zip, .tar or .gz. Several files make one mosaic.\n"
        "What karst export wrote needs no options.",
    .example = "karst import terrain N44W072.hgt -o white-mountains.terrain.json",
    .run = run,
};
