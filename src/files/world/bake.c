/** Bakes a document into a folder. */
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/document/document.h"
#include "core/tile/format/tile.h"
#include "files/disk/privacy.h"
#include "files/world/job.h"
#include "karst/wgsl.h"

#include <stdio.h>
#include <stdlib.h>

KARST_DEFINE_DEFAULT(karst_bake_desc, .precision = 0)
KARST_DEFINE_DEFAULT(karst_bake_result, .samples_x = 0)

#define FINEST_PRECISION 1e-9
#define COARSEST_PRECISION 1e6

static karst_status check_desc(const karst_bake_desc *desc, karst_error *error) {
    if (!desc->document || !desc->folder || !desc->folder[0]) {
        return KARST_FAIL_ARGUMENT(error, "a bake needs a document, and a folder");
    }
    if (desc->precision != 0 && !(desc->precision >= FINEST_PRECISION && desc->precision <= COARSEST_PRECISION)) {
        return KARST_FAIL_ARGUMENT(error, "the precision is %g; it must be 0, or from %g to %g metres", desc->precision,
                                   FINEST_PRECISION, COARSEST_PRECISION);
    }
    if (desc->shard > desc->shard_count || (desc->shard == 0 && desc->shard_count > 0)) {
        return KARST_FAIL_ARGUMENT(error, "there is no shard %u of %u; they count from 1", desc->shard,
                                   desc->shard_count);
    }
    if (karst_path_is_world(desc->document)) {
        return KARST_FAIL_IN_FILE(error, desc->document, 0, KARST_INVALID, KARST_CODE_ARGUMENT,
                                  "a bake starts from a .terrain.json, not a folder or a world");
    }
    return KARST_OK;
}

/** Loading decodes images and meshes, but takes any bytes as a shader, and the world would carry a copy of them. */
static karst_status check_shaders(const karst_bake_job *job, karst_error *error) {
    const karst_material_desc *material = karst_document_get_info(job->document)->material;
    const karst_status status = karst_material_check_shaders(material, &job->host, error);
    if (status != KARST_OK && error && !error->file[0]) {
        karst_document_locate(job->document, error);
    }
    return status;
}

/** Textures are decoded too, so that a bad one is found before hours of baking. A shard leaves that to the last bake.
 */
static karst_status load_document(karst_bake_job *job, karst_error *error) {
    karst_load_options options = karst_load_options_default();
    options.host = &job->host;
    options.for_streaming = true;
    options.textures = job->desc.shard_count == 0;
    options.wants = karst_is_read_whole;
    KARST_TRY(karst_file_read(job->desc.document, KARST_MAX_DOCUMENT_BYTES, &job->host, &job->text, error));
    KARST_TRY(karst_document_load_text(job->desc.document, (const char *)job->text.data, job->text.size, &options,
                                       &job->document, error));
    KARST_TRY(karst_refuse_private_files(job->document, error));
    KARST_TRY(options.textures ? check_shaders(job, error) : KARST_OK);
    return karst_raw_open(&job->raw, job->document, error);
}

static void warn_of_instance_limits(const karst_bake_job *job) {
    const karst_scatter_desc *scatter = karst_document_get_info(job->document)->scatter;
    for (uint32_t i = 0; i < scatter->entry_count; i++) {
        if (scatter->entries[i].max_instances > 0 && !scatter->entries[i].on_demand) {
            karst_error warning;
            karst_error_set(&warning, KARST_OK, KARST_CODE_WORLD_SCATTER,
                            "does nothing in a baked world, whose scatter is placed on demand and never counted");
            karst_error_set_pointer(&warning, "/scatter/%u/maxInstances", i);
            karst_document_locate(job->document, &warning);
            karst_warn(&job->host, &warning);
        }
    }
}

static karst_status bake_world(karst_bake_job *job, karst_error *error) {
    warn_of_instance_limits(job);
    char *remainder = NULL;
    KARST_TRY(karst_write_remainder(job, &remainder, error));
    const karst_status status = karst_baker_bake_world(job->baker, remainder, error);
    free(remainder);
    if (status == KARST_OK) {
        karst_folder_remove_stale(job);
    }
    return status;
}

static karst_status run(karst_bake_job *job, karst_error *error) {
    const karst_bake_desc *desc = &job->desc;
    KARST_TRY(load_document(job, error));
    const karst_terrain_desc *terrain = karst_document_get_info(job->document)->terrain;
    const karst_bake_io io = {job, karst_folder_load, karst_folder_store};
    const karst_status opening = karst_baker_open(terrain, desc->precision, &io, &job->host, &job->baker, error);
    if (opening != KARST_OK) {
        karst_document_locate(job->document, error);
        return opening;
    }
    const karst_lock_mode mode = desc->shard_count > 0 ? LOCK_MODE_SHARED : LOCK_MODE_EXCLUSIVE;
    KARST_TRY(karst_folder_lock_take(&job->lock, desc->folder, mode, &job->host, error));
    char index[PATH_SIZE];
    snprintf(index, sizeof index, "%s/" KARST_WORLD_INDEX, desc->folder);
    job->replaces = karst_entry_behind(index, NULL) != ENTRY_MISSING;
    KARST_TRY(desc->shard_count > 0 ? karst_baker_bake_shard(job->baker, desc->shard - 1, desc->shard_count, error)
                                    : bake_world(job, error));
    job->result.baked_count = karst_baker_counts(job->baker).baked;
    job->result.kept_count = karst_baker_counts(job->baker).kept;
    job->result.samples_x = karst_terrain_desc_grid(terrain).samples_x;
    job->result.samples_z = karst_terrain_desc_grid(terrain).samples_z;
    return KARST_OK;
}

karst_status karst_bake(const karst_bake_desc *desc, karst_bake_result *result, karst_error *error) {
    karst_bake_job job = {0};
    KARST_TRY(KARST_READ_DESC(karst_bake_desc, &job.desc, desc, error));
    karst_bake_result given;
    KARST_TRY(KARST_READ_DESC(karst_bake_result, &given, result, error));
    KARST_TRY(check_desc(&job.desc, error));
    KARST_TRY(karst_host_read(&job.host, job.desc.host, error));
    job.quiet_host = job.host;
    job.quiet_host.progress = NULL;
    job.arena.host = &job.host;
    const karst_status status = run(&job, error);
    if (status == KARST_OK) {
        karst_desc_write(result, &job.result, sizeof job.result);
    }
    karst_baker_close(job.baker);
    karst_folder_lock_release(&job.lock);
    karst_document_destroy(job.document);
    karst_bytes_release(&job.text, &job.host);
    karst_arena_release(&job.arena);
    karst_raw_close(&job.raw);
    return status;
}
