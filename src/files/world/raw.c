/** A raw heightmap, read a rectangle at a time. */
#include "core/base/host.h"
#include "core/base/region.h"
#include "core/document/document.h"
#include "files/disk/failure.h"
#include "files/world/job.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

bool karst_is_raw_heightmap(const karst_document_file *file) {
    if (file->role != KARST_FILE_HEIGHTMAP) {
        return false;
    }
    // As when a document is loaded, the first bytes decide and not the name.
    uint8_t first[12];
    const int descriptor = open(file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    const ssize_t size = descriptor >= 0 ? pread(descriptor, first, sizeof first, 0) : -1;
    if (descriptor >= 0) {
        close(descriptor);
    }
    const karst_image_format format = size > 0 ? karst_image_format_of(first, (size_t)size) : KARST_IMAGE_UNKNOWN;
    return size > 0 && format != KARST_IMAGE_PNG && format != KARST_IMAGE_EXR;
}

static karst_status open_checked(karst_bake_job *job, const char *path, karst_error *error) {
    struct stat facts;
    job->raw_file = open(path, O_RDONLY | O_CLOEXEC);
    if (job->raw_file < 0 || fstat(job->raw_file, &facts) != 0) {
        return KARST_FAIL_READ(error, path, errno);
    }
    return karst_raw_check_size(job->document, path, (size_t)facts.st_size, error);
}

/** The file may be too large to read twice, so short runs from all over it stand for it. Reading finds any errors. */
static void warn_if_misread(karst_bake_job *job, const karst_document_file *file) {
    enum { RUN_COUNT = 128, LONGEST_RUN = 32 };
    const karst_terrain_desc *terrain = &job->document->terrain;
    const uint64_t total = (uint64_t)terrain->samples_x * terrain->samples_z;
    const size_t run = total < LONGEST_RUN ? (size_t)total : LONGEST_RUN, count = RUN_COUNT * run;
    const size_t sample_size = karst_raw_sample_size(job->document, file->path), run_size = run * sample_size;
    uint8_t bytes[(size_t)RUN_COUNT * LONGEST_RUN * sizeof(float)];
    for (size_t i = 0; i < RUN_COUNT; i++) {
        const uint64_t first = (total - run) * i / (RUN_COUNT - 1);
        if (pread(job->raw_file, bytes + i * run_size, run_size, (off_t)(first * sample_size)) != (ssize_t)run_size) {
            return;
        }
    }
    float heights[RUN_COUNT * LONGEST_RUN];
    if (karst_raw_convert(job->document, bytes, sample_size, 0, 0, count, heights, NULL) == KARST_OK) {
        const karst_document_file probe = {
            .path = file->path, .pointer = file->pointer, .bytes = bytes, .size = count * sample_size};
        karst_warn_of_heightmap(job->document, &probe, heights, (uint32_t)count);
    }
}

karst_status karst_raw_open(karst_bake_job *job, karst_error *error) {
    for (uint32_t i = 0; i < karst_document_get_info(job->document)->file_count; i++) {
        const karst_document_file *file = karst_document_get_file(job->document, i);
        if (file->role == KARST_FILE_HEIGHTMAP && !file->given) {
            job->raw_index = i;
            const karst_status status = open_checked(job, file->path, error);
            if (status == KARST_OK) {
                warn_if_misread(job, file);
            } else {
                karst_document_blame(job->document, i, error);
            }
            return status;
        }
    }
    return KARST_OK;
}

#ifdef POSIX_FADV_WILLNEED
/**
 * Tiles are baked row by row, and the system does not foresee their strided reads. So each asks for its share of the
 * rows that the next row of tiles will read, in one piece.
 */
static void read_ahead(const karst_bake_job *job, karst_region samples, size_t sample_size) {
    const karst_terrain_desc *terrain = &job->document->terrain;
    const int64_t north = samples.z + samples.depth;
    const int64_t y = job->document->flip_heightmap ? terrain->samples_z - north - samples.depth : north;
    const int64_t first = y * terrain->samples_x + (int64_t)samples.x * samples.depth;
    if (first >= 0) {
        posix_fadvise(job->raw_file, first * (off_t)sample_size, (off_t)(region_area(samples) * sample_size),
                      POSIX_FADV_WILLNEED);
    }
}
#else
#define read_ahead(...) ((void)0) // macOS has no such call.
#endif

static karst_status read_rows(const karst_bake_job *job, karst_region samples, void *bytes, float *heights,
                              karst_error *error) {
    const karst_document *document = job->document;
    const char *path = karst_document_get_file(document, job->raw_index)->path;
    const size_t sample_size = karst_raw_sample_size(document, path);
    const size_t row_size = (size_t)samples.width * sample_size;
    read_ahead(job, samples, sample_size);
    for (int32_t z = samples.z; z < samples.z + samples.depth; z++) {
        const size_t y = document->flip_heightmap ? document->terrain.samples_z - 1 - (size_t)z : (size_t)z;
        const uint64_t first = (uint64_t)y * document->terrain.samples_x + (uint64_t)samples.x;
        const ssize_t count = pread(job->raw_file, bytes, row_size, (off_t)(first * sample_size));
        if (count != (ssize_t)row_size) {
            return KARST_FAIL_READ(error, path, count < 0 ? errno : EIO);
        }
        KARST_TRY(karst_raw_convert(document, bytes, sample_size, (size_t)samples.x, y, (size_t)samples.width,
                                    heights + region_index(samples, samples.x, z), error));
    }
    return KARST_OK;
}

karst_status karst_raw_read(void *user, karst_region samples, float *heights, karst_error *error) {
    const karst_bake_job *job = user;
    void *bytes = karst_allocate(&job->host, (size_t)samples.width, sizeof(float));
    if (!bytes) {
        return KARST_FAIL_MEMORY(error);
    }
    const karst_status status = read_rows(job, samples, bytes, heights, error);
    karst_release(&job->host, bytes);
    if (status != KARST_OK) {
        karst_document_blame(job->document, job->raw_index, error);
    }
    return status;
}
