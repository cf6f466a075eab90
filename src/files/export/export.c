// Reads and checks a request, and hands it to its writer.
#include "core/base/desc.h"
#include "core/base/host.h"
#include "files/disk/privacy.h"
#include "files/export/job.h"

#include <string.h>

KARST_DEFINE_DEFAULT(karst_export_desc, .tiles_x = 1, .tiles_z = 1, .texture_size = -1, .max_error = -1,
                     .max_slope = 45)

#define FAIL_FORMAT(job, ...) KARST_FAIL((job)->error, KARST_INVALID, EXPORT_CODE_FORMAT, __VA_ARGS__)
#define FAIL_OPTION(job, ...) KARST_FAIL((job)->error, KARST_INVALID, EXPORT_CODE_OPTION, __VA_ARGS__)

static const struct {
    const char *extension;
    export_format format;
} formats[] = {{".glb", EXPORT_GLB},      {".obj", EXPORT_OBJ},
               {".r16", EXPORT_R16},      {".raw", EXPORT_R16},
               {".r32", EXPORT_R32},      {".png", EXPORT_PNG},
               {".exr", EXPORT_EXR},      {".tif", EXPORT_GEOTIFF},
               {".tiff", EXPORT_GEOTIFF}, {".terrain.json", EXPORT_DOCUMENT}};

static const struct engine_facts {
    const char *name;
    karst_status (*write)(karst_export_job *job);
    const char *extension; /**< Of the format that suits it best. */
    export_format format, other_format;
} engines[] = {
    [KARST_ENGINE_IGNIFX] = {"ignifx", karst_export_for_ignifx, ".terrain.json", EXPORT_DOCUMENT, EXPORT_DOCUMENT},
    [KARST_ENGINE_UNITY] = {"Unity", karst_export_for_unity, ".raw", EXPORT_R16, EXPORT_R16},
    [KARST_ENGINE_UNREAL] = {"Unreal", karst_export_for_unreal, ".png", EXPORT_PNG, EXPORT_R16},
    [KARST_ENGINE_GODOT] = {"Godot", karst_export_for_godot, ".exr", EXPORT_EXR, EXPORT_R16}};

static bool is_mesh(karst_export_content content) {
    return (content >= KARST_EXPORT_GROUND && content <= KARST_EXPORT_WALKABLE) || content == KARST_EXPORT_WATER;
}

static karst_status read_format(karst_export_job *job) {
    const char *name = karst_path_name(job->desc.path);
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (karst_path_ends_with(name, formats[i].extension)) {
            job->extension = name + strlen(name) - strlen(formats[i].extension);
            job->format = formats[i].format;
            return KARST_OK;
        }
    }
    const char *dot = strrchr(name, '.');
    if (job->desc.engine != KARST_ENGINE_NONE && (dot == NULL || dot[1] == '\0')) {
        job->format = EXPORT_FOLDER;
        return KARST_OK;
    }
    return FAIL_FORMAT(job,
                       "%s names no format that can be exported; end it with .glb or .obj for a mesh, with .r16, .r32, "
                       ".png, .exr or .tif for heights, or with .terrain.json for ignifx",
                       job->desc.path);
}

static karst_status check_engine(karst_export_job *job) {
    const struct engine_facts *engine = &engines[job->desc.engine];
    if (job->format != engine->format && job->format != engine->other_format && job->format != EXPORT_FOLDER) {
        return FAIL_FORMAT(job, "an export for %s is a %s file and its companions, not %s; name one, or a folder",
                           engine->name, engine->extension, job->extension);
    }
    if (job->desc.content != KARST_EXPORT_HEIGHTS || job->desc.south_row_first) {
        return FAIL_OPTION(job, "an export for %s picks its own files and row order; leave those options out",
                           engine->name);
    }
    return KARST_OK;
}

static karst_status check_content(karst_export_job *job) {
    const bool mesh_format = job->format == EXPORT_GLB || job->format == EXPORT_OBJ;
    if (job->desc.content == KARST_EXPORT_AUTOMATIC) {
        job->desc.content = mesh_format ? KARST_EXPORT_GROUND : KARST_EXPORT_HEIGHTS;
    }
    if (job->desc.engine != KARST_ENGINE_NONE) {
        return check_engine(job);
    }
    if (job->format == EXPORT_DOCUMENT) {
        return FAIL_FORMAT(job, "only an export for ignifx is a .terrain.json; add --for ignifx");
    }
    if (is_mesh(job->desc.content) != mesh_format) {
        return FAIL_FORMAT(job, "a %s file cannot hold %s", job->extension,
                           mesh_format ? "a map; use .png" : "a mesh; use .glb or .obj");
    }
    if (!mesh_format && job->desc.content > KARST_EXPORT_HEIGHTS && job->format != EXPORT_PNG) {
        return FAIL_FORMAT(job, "only heights are exported as %s; use .png for other maps", job->extension);
    }
    if (job->format == EXPORT_GEOTIFF && job->desc.south_row_first) {
        return FAIL_OPTION(job, "a GeoTIFF always starts with its north row; leave the row order out");
    }
    if (job->format == EXPORT_GEOTIFF && job->desc.write_geotiff == NULL) {
        return KARST_FAIL(job->error, KARST_UNAVAILABLE, EXPORT_CODE_FORMAT,
                          "GeoTIFF needs karst::geo and GDAL; .exr and .r32 keep the same precision");
    }
    return KARST_OK;
}

static karst_status check_mesh_options(karst_export_job *job) {
    const karst_export_desc *desc = &job->desc;
    if (desc->tiles_x == 0 || desc->tiles_z == 0 || desc->texture_size < -1) {
        return FAIL_OPTION(job, "tiles count from 1, and the texture size from 0");
    }
    if (!((desc->max_error >= 0 || desc->max_error == -1) && desc->max_error <= KARST_MAX_METRES)) {
        return FAIL_OPTION(job, "the largest error must be a number of metres from 0, such as 0.25");
    }
    if (!(desc->max_slope >= 0 && desc->max_slope <= 90)) {
        return FAIL_OPTION(job, "the steepest walkable slope must be from 0 to 90 degrees");
    }
    if (desc->tiles_x > KARST_MAX_EXPORT_TILES || desc->tiles_z > KARST_MAX_EXPORT_TILES ||
        desc->texture_size > KARST_MAX_TEXTURE_SIDE) {
        return KARST_FAIL_LIMIT(job->error, "the limits are %d tiles a side, and textures of %d pixels a side",
                                KARST_MAX_EXPORT_TILES, KARST_MAX_TEXTURE_SIDE);
    }
    if ((desc->engine == KARST_ENGINE_IGNIFX || desc->engine == KARST_ENGINE_GODOT) &&
        desc->tiles_x * desc->tiles_z > 1) {
        return FAIL_OPTION(job, "%s cuts a terrain up by itself; leave the tiles out", engines[desc->engine].name);
    }
    return KARST_OK;
}

static karst_status check_map_options(karst_export_job *job) {
    const karst_export_desc *desc = &job->desc;
    const bool resized = desc->pixels_x != 0 || desc->pixels_z != 0;
    if (resized && is_mesh(desc->content)) {
        return FAIL_OPTION(job, "a mesh has no resolution; its largest error sets how fine it is");
    }
    if (resized && (desc->pixels_x < 2 || desc->pixels_z < 2)) {
        return FAIL_OPTION(job, "the resolution must be at least 2 by 2");
    }
    if (desc->pixels_x > KARST_MAX_SAMPLES || desc->pixels_z > KARST_MAX_SAMPLES) {
        return KARST_FAIL_LIMIT(job->error, "the resolution may be at most %d a side", KARST_MAX_SAMPLES);
    }
    const karst_range range = desc->height_range;
    const bool usable = range.low < range.high && range.low >= -KARST_MAX_METRES && range.high <= KARST_MAX_METRES;
    if (!usable && !(range.low == 0 && range.high == 0)) {
        return FAIL_OPTION(job, "the height range must run from a lower to a higher number of metres");
    }
    return KARST_OK;
}

static karst_status read_request(karst_export_job *job, const karst_export_desc *desc) {
    KARST_TRY(KARST_READ_DESC(karst_export_desc, &job->desc, desc, job->error));
    if (job->desc.path == NULL || job->desc.path[0] == '\0' || (uint32_t)job->desc.content > KARST_EXPORT_WATER ||
        (uint32_t)job->desc.engine > KARST_ENGINE_GODOT) {
        return KARST_FAIL_ARGUMENT(job->error, "an export needs a path, and a content and an engine that exist");
    }
    KARST_TRY(read_format(job));
    KARST_TRY(check_content(job));
    KARST_TRY(check_mesh_options(job));
    return check_map_options(job);
}

karst_status karst_export_check(const karst_export_desc *desc, bool *uses_textures, karst_error *error) {
    karst_export_job job = {.error = error};
    KARST_TRY(read_request(&job, desc));
    if (uses_textures != NULL) {
        *uses_textures = is_mesh(job.desc.content) || job.desc.content == KARST_EXPORT_COLOR ||
                         job.desc.engine == KARST_ENGINE_IGNIFX || job.desc.engine == KARST_ENGINE_GODOT;
    }
    return KARST_OK;
}

static karst_status read_material(karst_export_job *job, const karst_material_desc *given) {
    const uint32_t count = job->info->layer_count;
    KARST_TRY(KARST_READ_DESC(karst_material_desc, &job->material, given, job->error));
    if (given != NULL && (job->material.layer_count != count || job->material.layers == NULL)) {
        return KARST_FAIL_ARGUMENT(job->error, "the material must describe each of the terrain's %u layers", count);
    }
    karst_layer_desc *layers = karst_arena_allocate(&job->arena, count, sizeof *layers);
    if (layers == NULL) {
        return KARST_FAIL_MEMORY(job->error);
    }
    for (uint32_t i = 0; i < count; i++) {
        KARST_TRY(KARST_READ_DESC_AT(karst_layer_desc, &layers[i], job->material.layers, i, job->error));
        if (!(layers[i].tiling > 0 && layers[i].tiling <= KARST_MAX_METRES)) {
            return KARST_FAIL_ARGUMENT(job->error, "the tiling of layer %u must be a number of metres above 0", i);
        }
    }
    job->material.layers = layers;
    return KARST_OK;
}

static karst_status check_tiles(karst_export_job *job) {
    const uint32_t columns = (uint32_t)job->info->samples_x - 1, rows = (uint32_t)job->info->samples_z - 1;
    if (job->desc.tiles_x > columns || job->desc.tiles_z > rows) {
        return FAIL_OPTION(job, "the terrain has only %u x %u cells; ask for no more tiles than that", columns, rows);
    }
    if (job->desc.engine != KARST_ENGINE_NONE && (columns % job->desc.tiles_x != 0 || rows % job->desc.tiles_z != 0)) {
        return FAIL_OPTION(job, "%s joins only tiles of one size; ask for a number that divides the %u x %u cells",
                           engines[job->desc.engine].name, columns, rows);
    }
    return KARST_OK;
}

/** Heights and images are written a tile at a time, each as if it were the whole export. */
static karst_status write_map_tiles(karst_export_job *job, karst_status (*write)(karst_export_job *job)) {
    const char *stem = job->stem;
    for (uint32_t z = 0; z < job->desc.tiles_z; z++) {
        for (uint32_t x = 0; x < job->desc.tiles_x; x++) {
            job->tile = karst_export_tile_cells(job, x, z);
            job->stem = karst_export_text(job, "%s%s", stem, karst_export_tile_suffix(job, x, z));
            job->desc.path = karst_export_text(job, "%s%s", job->stem, job->extension);
            KARST_TRY(write(job));
        }
    }
    return KARST_OK;
}

static karst_status write_files(karst_export_job *job) {
    KARST_TRY(check_tiles(job));
    const karst_document_info *document =
        job->desc.document == NULL ? NULL : karst_document_get_info(job->desc.document);
    const karst_material_desc *material = job->desc.material;
    KARST_TRY(read_material(job, material == NULL && document != NULL ? document->material : material));
    job->name = document != NULL && document->name[0] != '\0' ? document->name : "terrain";

    const struct engine_facts *engine = &engines[job->desc.engine];
    const char *path = job->desc.path;
    if (job->format == EXPORT_FOLDER) {
        const char *separator = *karst_path_name(path) == '\0' ? "" : "/";
        job->stem = karst_export_text(job, "%s%s%s", path, separator, karst_export_plain_name(job, job->name));
        job->extension = engine->extension;
        job->format = engine->format;
    } else {
        job->stem = karst_export_text(job, "%.*s", (int)(job->extension - path), path);
    }

    if (is_mesh(job->desc.content)) {
        return karst_export_meshes(job);
    }
    if (job->desc.content != KARST_EXPORT_HEIGHTS) {
        return write_map_tiles(job, karst_export_image);
    }
    karst_export_warn_of_caves(job);
    job->paints_ground_mesh = true;
    return write_map_tiles(job, engine->write != NULL ? engine->write : karst_export_heightmap);
}

karst_status karst_export(karst_terrain *terrain, const karst_export_desc *desc, karst_error *error) {
    if (terrain == NULL) {
        return KARST_FAIL_ARGUMENT(error, "an export needs a terrain");
    }
    karst_export_job job = {
        .source = terrain, .terrain = terrain, .info = karst_terrain_get_info(terrain), .error = error};
    KARST_TRY(read_request(&job, desc));
    KARST_TRY(karst_host_read(&job.host, job.desc.host, error));
    KARST_TRY(job.desc.document != NULL ? karst_refuse_private_files(job.desc.document, error) : KARST_OK);
    job.files.host = &job.host;
    job.arena.host = &job.host;
    job.workers.host = &job.host;
    karst_status status = karst_export_take_region(&job);
    status = karst_export_finish(&job, status == KARST_OK ? write_files(&job) : status);
    karst_terrain_destroy(job.piece);
    return status;
}
