/** IN.terrain.json, which an export writes beside IN to keep the size, scale and place that the format cannot. */
#include "core/document/document.h"
#include "files/disk/loader.h"
#include "files/disk/system.h"
#include "geo/import/source.h"
#include "karst/files.h"

static bool describes(const karst_document *document, const char *path) {
    for (uint32_t i = 0; i < document->info.file_count; i++) {
        const karst_document_file *file = karst_document_get_file(document, i);
        if (file->role == KARST_FILE_HEIGHTMAP && karst_paths_are_one_file(file->path, path)) {
            return true;
        }
    }
    return false;
}

static void forget_sidecar(import_source *source) {
    karst_document_destroy(source->sidecar);
    source->sidecar = NULL;
}

karst_status karst_find_sidecar(import_job *job, import_source *source) {
    const char *path = karst_import_text(job, "%s.terrain.json", source->path);
    if (!path) {
        return KARST_FAIL_MEMORY(job->error);
    }
    if (import_is_encoded(job) || karst_entry_behind(path, NULL) == ENTRY_MISSING) {
        return KARST_OK;
    }
    karst_load_options options = karst_load_options_default();
    options.host = &job->host;
    options.wants = karst_wants_no_file;
    KARST_TRY(karst_document_load(path, &options, &source->sidecar, job->error));
    if (!describes(source->sidecar, source->path)) {
        forget_sidecar(source);
    }
    return KARST_OK;
}

static karst_status place(import_job *job, import_source *source, const karst_georeference *bounds) {
    source->placement = (grid_placement){.is_known = true,
                                         .origin = {bounds->west, bounds->north},
                                         .across = {(bounds->east - bounds->west) / (source->width - 1), 0},
                                         .down = {0, (bounds->south - bounds->north) / (source->height - 1)}};
    if (bounds->crs) {
        KARST_TRY(karst_gdal_load(&job->gdal, job->error));
        source->placement.system = karst_system_named(job->gdal, bounds->crs);
    }
    return KARST_OK;
}

karst_status karst_apply_sidecar(import_job *job, import_source *source) {
    const karst_document *document = source->sidecar;
    const karst_terrain_desc *grid = &document->terrain;
    if (source->width != (int32_t)grid->samples_x || source->height != (int32_t)grid->samples_z) {
        karst_import_warn(job, document->info.path, CODE_SUSPECT,
                          "it describes %ux%u samples, but the file has %dx%d, so it is ignored", grid->samples_x,
                          grid->samples_z, source->width, source->height);
        forget_sidecar(source);
        return KARST_OK;
    }
    source->scale = document->height_scale * (source->bits ? document->info.height / ((1 << source->bits) - 1) : 1);
    source->offset = document->height_offset;
    source->has_unit = true;
    source->spacing[0] = grid->width / (source->width - 1);
    source->spacing[1] = grid->depth / (source->height - 1);
    source->is_south_first = !document->flip_heightmap;
    if (source == job->sources) {
        karst_import_note(job,
                          "Size, heights and row order are as %s says; --spacing, --height-scale and "
                          "--height-offset change them.",
                          document->info.path);
    }
    const karst_georeference *bounds = document->info.georeference;
    return bounds && !source->placement.is_known ? place(job, source, bounds) : KARST_OK;
}
