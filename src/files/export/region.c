/** The part of the terrain that is exported, and its tiles. */
#include "core/base/region.h"
#include "files/export/job.h"
#include "karst/brush.h"
#include "karst/caves.h"
#include "karst/volume.h"
#include "karst/world.h"

enum { USUAL_MESH_CELLS = 2048, USUAL_MAP_CELLS = 4096, MOST_DETAILED_CELLS = 8192 };

static void count_block(void *count, const karst_cave_block *block) {
    (void)block;
    ++*(size_t *)count;
}

bool karst_export_has_volumes(const karst_export_job *job) {
    size_t blocks = 0;
    karst_volume_blocks(job->source, count_block, &blocks);
    return blocks > 0;
}

karst_status karst_export_load_cells(karst_export_job *job, karst_region cells, bool *is_loaded) {
    karst_world *world = karst_terrain_get_world(job->source);
    karst_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int corner = 0; world && corner < 4; corner++) {
        const karst_vec3 at = karst_sample_to_world(job->source, cells.x + (corner & 1 ? cells.width : 0),
                                                    cells.z + (corner & 2 ? cells.depth : 0));
        low = (karst_vec2){min_double(low.x, at.x), min_double(low.z, at.z)};
        high = (karst_vec2){max_double(high.x, at.x), max_double(high.z, at.z)};
    }
    const karst_status status = world ? karst_world_wait_for_area(world, low, high, job->error) : KARST_OK;
    *is_loaded = status == KARST_OK && (!world || karst_world_has_area(world, low, high));
    return status == KARST_OVER_LIMIT ? KARST_OK : status;
}

static bool is_mesh(const karst_export_job *job) {
    return job->format == EXPORT_GLB || job->format == EXPORT_OBJ;
}

/** A world that is not baked knows only of the caves in memory. */
static bool document_has_caves(const karst_export_job *job) {
    const karst_terrain_desc *desc = job->desc.document ? karst_document_get_info(job->desc.document)->terrain : NULL;
    bool found = desc && desc->volume_count > 0;
    for (uint32_t i = 0; desc && i < desc->brush_count; i++) {
        found |= desc->brushes[i].mode == KARST_BRUSH_CARVE || desc->brushes[i].mode == KARST_BRUSH_FILL;
    }
    return found;
}

/** The metres between the samples that the document gives before detail, or 0 when it has none. */
static double spacing_before_detail(const karst_export_job *job) {
    const karst_terrain_desc *desc = job->desc.document ? karst_document_get_info(job->desc.document)->terrain : NULL;
    return desc && desc->detail ? min_double(desc->width / (desc->samples_x - 1), desc->depth / (desc->samples_z - 1))
                                : 0;
}

double karst_export_max_error(const karst_export_job *job) {
    const double spacing = min_double(job->info->spacing_x, job->info->spacing_z);
    const bool is_all = job->desc.cells.width == 0 && job->desc.cells.depth == 0;
    return job->desc.max_error >= 0 ? job->desc.max_error
                                    : max_double(spacing, is_all ? spacing_before_detail(job) : 0) / 10;
}

static int32_t longer_side_at(karst_region cells, int32_t level) {
    return divide_up(max_int(cells.width, cells.depth), 1 << level);
}

/**
 * Whether a level is as fine as the request: a mesh's error is a tenth of its spacing, and a map has its pixels. A mesh
 * never takes less than the usual level, as the error between coarser samples would outgrow what was asked.
 */
static bool is_fine_enough(const karst_export_job *job, int32_t level) {
    const karst_export_desc *desc = &job->desc;
    if (is_mesh(job) && desc->max_error >= 0) {
        return (1 << level) * min_double(job->info->spacing_x, job->info->spacing_z) <= 10 * desc->max_error &&
               longer_side_at(job->cells, level) > USUAL_MESH_CELLS / 2;
    }
    if (desc->pixels_x > 0) {
        return divide_up(job->cells.width, 1 << level) >= (int64_t)(desc->pixels_x - 1) * desc->tiles_x &&
               divide_up(job->cells.depth, 1 << level) >= (int64_t)(desc->pixels_z - 1) * desc->tiles_z;
    }
    return longer_side_at(job->cells, level) > (is_mesh(job) ? USUAL_MESH_CELLS : USUAL_MAP_CELLS) / 2;
}

/** Ground that is too large to hold, or nearly so through detail, is taken from the coarsest level that will do. */
static karst_status choose_level(karst_export_job *job) {
    const int32_t most = spacing_before_detail(job) > 0 ? MOST_DETAILED_CELLS : KARST_MAX_SAMPLES - 1;
    if (longer_side_at(job->cells, 0) <= most) {
        return KARST_OK;
    }
    while (longer_side_at(job->cells, job->level + 1) > 2 && is_fine_enough(job, job->level + 1)) {
        job->level++;
    }
    int32_t fitting = job->level;
    while (longer_side_at(job->cells, fitting) >= KARST_MAX_SAMPLES) {
        fitting++;
    }
    const double spacing = (1 << fitting) * min_double(job->info->spacing_x, job->info->spacing_z);
    if (fitting > job->level && is_mesh(job)) {
        return KARST_FAIL_LIMIT(
            job->error,
            "so small an error needs more than %d samples a side; allow %s m, or export a part with "
            "--bounds",
            KARST_MAX_SAMPLES, DECIMAL(ceil(spacing * 10) / 100));
    }
    job->level = fitting;
    if (job->level > 0) {
        NOTE(job, "Samples taken", "one in %d, %s m apart; --bounds exports a part with all", 1 << job->level,
             DECIMAL(spacing));
    }
    return KARST_OK;
}

karst_status karst_export_take_region(karst_export_job *job) {
    const karst_terrain_info *whole = karst_terrain_get_info(job->source);
    const bool is_all = job->desc.cells.width == 0 && job->desc.cells.depth == 0;
    job->cells = is_all ? (karst_region){0, 0, whole->samples_x - 1, whole->samples_z - 1} : job->desc.cells;
    KARST_TRY(choose_level(job));
    bool is_loaded = false;
    // A world that fits its budget is exported as it is. Extraction refuses a damaged one.
    KARST_TRY(is_all && job->level == 0 ? karst_export_load_cells(job, job->cells, &is_loaded) : KARST_OK);
    if (is_loaded) {
        return KARST_OK;
    }
    KARST_TRY(job->level > 0 ? karst_terrain_extract_level(job->source, job->cells, job->level, &job->piece, job->error)
                             : karst_terrain_extract(job->source, &job->cells, is_mesh(job), &job->piece, job->error));
    if (job->level > 0 && is_mesh(job) && (whole->cave_triangle_count > 0 || document_has_caves(job))) {
        karst_export_warn(job,
                          "caves and volumes need every sample, so they are left out; export a part with --bounds");
    }
    job->terrain = job->piece;
    job->info = karst_terrain_get_info(job->piece);
    job->centre = (karst_vec2){(job->cells.x + job->cells.width / 2.0) * whole->spacing_x - whole->width / 2,
                               (job->cells.z + job->cells.depth / 2.0) * whole->spacing_z - whole->depth / 2};
    NOTE(job, "Region", "%s x %s m, whose centre is at %s, %s of the terrain", DECIMAL(job->info->width),
         DECIMAL(job->info->depth), DECIMAL(job->centre.x), DECIMAL(job->centre.z));
    return KARST_OK;
}

karst_region karst_export_tile_cells(const karst_export_job *job, uint32_t x, uint32_t z) {
    const uint32_t columns = (uint32_t)job->info->samples_x - 1;
    const uint32_t rows = (uint32_t)job->info->samples_z - 1;
    return region_between((int32_t)(x * columns / job->desc.tiles_x), (int32_t)(z * rows / job->desc.tiles_z),
                          (int32_t)((x + 1) * columns / job->desc.tiles_x),
                          (int32_t)((z + 1) * rows / job->desc.tiles_z));
}

const char *karst_export_tile_suffix(karst_export_job *job, uint32_t x, uint32_t z) {
    return job->desc.tiles_x * job->desc.tiles_z > 1 ? karst_export_text(job, "_x%u_z%u", x, z) : "";
}

karst_vec2 karst_export_tile_size(const karst_export_job *job) {
    const karst_terrain_info *info = job->info;
    return (karst_vec2){info->width * ((double)job->tile.width / (info->samples_x - 1)),
                        info->depth * ((double)job->tile.depth / (info->samples_z - 1))};
}

karst_vec2 karst_export_tile_centre(const karst_export_job *job) {
    const karst_terrain_info *info = job->info;
    return (karst_vec2){(2 * job->tile.x + job->tile.width - (info->samples_x - 1)) * info->spacing_x / 2,
                        (2 * job->tile.z + job->tile.depth - (info->samples_z - 1)) * info->spacing_z / 2};
}

void karst_export_warn_of_caves(karst_export_job *job) {
    size_t blocks = 0;
    karst_cave_blocks(job->source, job->cells, count_block, &blocks);
    // A world's caves may lie in tiles that are not in memory.
    if (blocks > 0 || karst_export_has_volumes(job) ||
        (karst_terrain_get_world(job->source) && karst_terrain_get_info(job->source)->cave_triangle_count > 0)) {
        karst_export_warn(job, "heights cannot hold carved or filled ground, caves or volumes, so they show the ground "
                               "without them; a .glb or an .obj keeps them");
    }
}

bool karst_export_georeference(const karst_export_job *job, karst_georeference *place) {
    const karst_georeference *whole =
        job->desc.document == NULL ? NULL : karst_document_get_info(job->desc.document)->georeference;
    if (whole == NULL) {
        return false;
    }
    *place = *whole;
    if (job->piece != NULL || job->desc.tiles_x * job->desc.tiles_z > 1) {
        const karst_region tile = job->tile;
        const karst_vec2 low = karst_export_share(job, (karst_vec2){tile.x, tile.z});
        const karst_vec2 high = karst_export_share(job, (karst_vec2){tile.x + tile.width, tile.z + tile.depth});
        place->west = mix(whole->west, whole->east, low.x);
        place->east = mix(whole->west, whole->east, high.x);
        place->south = mix(whole->south, whole->north, low.z);
        place->north = mix(whole->south, whole->north, high.z);
    }
    return true;
}
