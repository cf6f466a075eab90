#include "karst/export.h"
#include "cli/command.h"
#include "cli/ground.h"
#include "cli/terminal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const cli_option options[] = {
    {"output", CLI_TEXT, "OUT.EXT", "The file to write; its extension picks the format", .required = true,
     .letter = 'o'},
    {"for", CLI_CHOICE, "ignifx|unity|unreal|godot", .help = "Heights and weights as this engine wants them"},
    {"mesh", CLI_CHOICE, "ground|collider|occluder|walkable|water",
     .help = "What a .glb or .obj holds (default ground)"},
    {"max-error", CLI_NUMBER, "M", "How far a mesh may be from the ground (default a tenth of the spacing)",
     .range = {0, KARST_MAX_METRES}},
    {"max-slope", CLI_NUMBER, "DEGREES", "The steepest walkable ground (default 45)", .range = {0, 90}},
    {"tiles", CLI_INTEGER, "NxM", "Cut the export into files whose edges meet", .range = {1, KARST_MAX_EXPORT_TILES},
     .one_for_all = true},
    {"texture-size", CLI_INTEGER, "N", "Pixels a side of the baked textures; 0 bakes none",
     .range = {0, KARST_MAX_TEXTURE_SIDE}},
    {"scatter", CLI_CHOICE, "auto|all|none",
     .help = "The instances in a .glb; auto, the default, leaves out vast grass"},
    {"gpu-instancing", CLI_FLAG, .help = "Scatter by EXT_mesh_gpu_instancing, for readers that have it"},
    {"map", CLI_CHOICE, "height|control|normal|slope|hillshade|color|holes|flow",
     .help = "What a .png holds (default height)"},
    {"resolution", CLI_INTEGER, "WxH", "Resample a heightmap or an image", .range = {2, KARST_MAX_SAMPLES},
     .one_for_all = true},
    {"first-row", CLI_CHOICE, "north|south", .help = "Of a heightmap or an image (default north)"},
    {"height-range", CLI_NUMBER, "LOW,HIGH", "The metres that 16-bit heights span",
     .range = {-KARST_MAX_METRES, KARST_MAX_METRES}},
    {"bounds", CLI_NUMBER, "W,S,E,N", .help = "Only this rectangle, in metres, moved to the origin"},
    CLI_READ_SAVE_OPTION,
    CLI_BUDGET_OPTION,
    {0}};

static void print_line(void *user, const char *label, const char *value) {
    (void)user;
    cli_end_progress();
    printf("%s: %s\n", label, value);
}

static karst_status read_content(const cli_call *call, karst_export_desc *desc, karst_error *error) {
    if (cli_given(call, "mesh") && cli_given(call, "map")) {
        return cli_fail(error, CLI_CODE_USAGE, "give --mesh or --map, not both");
    }
    if (cli_given(call, "mesh")) {
        desc->content = (karst_export_content)(KARST_EXPORT_GROUND + cli_choice(call, "mesh", 0));
        desc->content = desc->content > KARST_EXPORT_WALKABLE ? KARST_EXPORT_WATER : desc->content;
    } else if (cli_given(call, "map")) {
        desc->content = (karst_export_content)(KARST_EXPORT_HEIGHTS + cli_choice(call, "map", 0));
    }
    if (cli_given(call, "max-slope") && desc->content != KARST_EXPORT_WALKABLE) {
        return cli_fail(error, CLI_CODE_USAGE, "--max-slope needs --mesh walkable");
    }
    return KARST_OK;
}

static karst_export_desc read_options(const cli_call *call) {
    karst_export_desc desc = karst_export_desc_default();
    desc.path = cli_text(call, "output", NULL);
    desc.engine = (karst_engine)(KARST_ENGINE_IGNIFX + cli_choice(call, "for", -1));
    desc.max_error = cli_number(call, "max-error", desc.max_error);
    desc.max_slope = cli_number(call, "max-slope", desc.max_slope);
    desc.texture_size = (int32_t)cli_number(call, "texture-size", desc.texture_size);
    desc.scatter_mode = (karst_export_scatter)cli_choice(call, "scatter", 0);
    desc.gpu_instancing = cli_given(call, "gpu-instancing");
    desc.south_row_first = cli_choice(call, "first-row", 0) == 1;
    const double *tiles = cli_numbers(call, "tiles");
    if (tiles) {
        desc.tiles_x = (uint32_t)tiles[0];
        desc.tiles_z = (uint32_t)tiles[1];
    }
    const double *resolution = cli_numbers(call, "resolution");
    if (resolution) {
        desc.pixels_x = (uint32_t)resolution[0];
        desc.pixels_z = (uint32_t)resolution[1];
    }
    const double *range = cli_numbers(call, "height-range");
    if (range) {
        desc.height_range = (karst_range){range[0], range[1]};
    }
#ifdef KARST_WITH_GEO
    desc.write_geotiff = karst_geotiff_write;
#endif
    desc.host = call->host;
    desc.report = print_line;
    return desc;
}

/** The cells that the rectangle touches. */
static karst_status read_region(const cli_call *call, const karst_terrain *terrain, karst_region *cells,
                                karst_error *error) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const double *bounds = cli_numbers(call, "bounds");
    if (!bounds) {
        return KARST_OK;
    }
    const double slack = 1e-6; // So that rounding adds no row to a rectangle that lies on samples.
    const karst_vec2 low = karst_point_to_sample(terrain, fmin(bounds[0], bounds[2]), fmin(bounds[1], bounds[3]));
    const karst_vec2 high = karst_point_to_sample(terrain, fmax(bounds[0], bounds[2]), fmax(bounds[1], bounds[3]));
    const karst_vec2 first = {fmax(floor(low.x + slack), 0), fmax(floor(low.z + slack), 0)};
    const karst_vec2 end = {fmin(ceil(high.x - slack), info->samples_x - 1),
                            fmin(ceil(high.z - slack), info->samples_z - 1)};
    if (!(first.x < end.x && first.z < end.z)) {
        return cli_fail(error, CLI_CODE_USAGE,
                        "--bounds holds none of the terrain, which reaches %g m to each side along X and %g m along Z",
                        info->width / 2, info->depth / 2);
    }
    *cells = (karst_region){(int32_t)first.x, (int32_t)first.z, (int32_t)(end.x - first.x), (int32_t)(end.z - first.z)};
    return KARST_OK;
}

/** Heights in 16 bits span the range of the whole terrain, which is known only once all of it has been built. */
static cli_need need_of(const cli_call *call) {
    static const char *const IN_METRES[] = {".glb", ".obj", ".r32", ".exr", ".tif"};
    const char *extension = strrchr(cli_text(call, "output", ""), '.');
    bool needs_range = !cli_given(call, "height-range");
    for (size_t i = 0; extension && !cli_given(call, "for") && i < sizeof IN_METRES / sizeof *IN_METRES; i++) {
        needs_range &= strcmp(extension, IN_METRES[i]) != 0;
    }
    return cli_given(call, "bounds") && !needs_range ? CLI_NEEDS_PARTS : CLI_NEEDS_ALL;
}

static karst_status run(const cli_call *call, karst_error *error) {
    karst_export_desc desc = read_options(call);
    karst_load_options loading = karst_load_options_default();
    cli_ground ground = {0};
    karst_status status = read_content(call, &desc, error);
    status = status == KARST_OK ? karst_export_check(&desc, &loading.textures, error) : status;
    status = status == KARST_OK ? cli_ground_open(call, need_of(call), &loading, &ground, error) : status;
    status = status == KARST_OK ? read_region(call, ground.terrain, &desc.cells, error) : status;
    desc.document = ground.document;
    status = status == KARST_OK ? karst_export(ground.terrain, &desc, error) : status;
    cli_ground_close(&ground);
    return status;
}

const cli_command cli_export = {
    .summary = "Write meshes, heightmaps and images for other programs",
    .operands = "DOC",
    .min_operands = 1,
    .max_operands = 1,
    .options = options,
    .details = "Meshes are .glb or .obj: right-handed, with north at -Z. Heightmaps are .r16, .r32, 16-bit .png,\n"
               ".exr or .tif (GeoTIFF). With --for, OUT may be a folder, and the numbers to type into the engine's\n"
               "import dialog are printed.",
    .example = "karst export valley.terrain.json -o valley.glb --max-error 0.25",
    .run = run};
