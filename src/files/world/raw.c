#include "files/world/raw.h"

#include "core/base/region.h"
#include "core/document/document.h"
#include "files/disk/failure.h"
#include "files/disk/system.h"

#include <errno.h>

/** One read takes up to this many bytes. Samples that are further apart than a page are read one by one. */
enum { READ_BYTES = 1 << 14, WIDEST_GAP = 4096 };

bool karst_is_read_whole(void *user, const karst_document_file *file) {
    (void)user;
    if (file->role != KARST_FILE_HEIGHTMAP) {
        return true;
    }
    // As when a document is loaded, the first bytes decide and not the name.
    uint8_t first[12];
    const int descriptor = karst_stream_open(file->path, NULL);
    const int size = descriptor >= 0 ? karst_stream_read(descriptor, 0, first, sizeof first) : -1;
    if (descriptor >= 0) {
        karst_stream_close(descriptor);
    }
    const karst_image_format format = size > 0 ? karst_image_format_of(first, (size_t)size) : KARST_IMAGE_UNKNOWN;
    return size <= 0 || format == KARST_IMAGE_PNG || format == KARST_IMAGE_EXR;
}

static karst_status open_checked(karst_raw_heightmap *raw, const char *path, karst_error *error) {
    karst_stamp stamp;
    raw->descriptor = karst_stream_open(path, &stamp);
    if (raw->descriptor < 0) {
        return KARST_FAIL_READ(error, path, -raw->descriptor);
    }
    return karst_raw_check_size(raw->document, path, (size_t)stamp.bytes, error);
}

/** The file may be too large to read twice, so short runs from all over it stand for it. Reading finds any errors. */
static void warn_if_misread(karst_raw_heightmap *raw, const karst_document_file *file) {
    enum { RUN_COUNT = 128, LONGEST_RUN = 32 };
    const karst_terrain_desc *terrain = &raw->document->terrain;
    const uint64_t total = (uint64_t)terrain->samples_x * terrain->samples_z;
    const size_t run = total < LONGEST_RUN ? (size_t)total : LONGEST_RUN, count = RUN_COUNT * run;
    const size_t sample_size = karst_raw_sample_size(raw->document, file->path), run_size = run * sample_size;
    uint8_t bytes[(size_t)RUN_COUNT * LONGEST_RUN * sizeof(float)];
    for (size_t i = 0; i < RUN_COUNT; i++) {
        const uint64_t first = (total - run) * i / (RUN_COUNT - 1);
        if (karst_stream_read(raw->descriptor, first * sample_size, bytes + i * run_size, run_size) != (int)run_size) {
            return;
        }
    }
    float heights[RUN_COUNT * LONGEST_RUN];
    if (karst_raw_convert(raw->document, bytes, sample_size, 0, 0, count, heights, NULL) == KARST_OK) {
        const karst_document_file probe = {
            .path = file->path, .pointer = file->pointer, .bytes = bytes, .size = count * sample_size};
        karst_warn_of_heightmap(raw->document, &probe, heights, (uint32_t)count);
    }
}

/**
 * Tiles are baked row by row, and the system does not foresee their strided reads. So each asks for its share of the
 * rows that the next row of tiles will read, in one piece.
 */
static void read_ahead(const karst_raw_heightmap *raw, karst_region samples, size_t sample_size) {
    const karst_terrain_desc *terrain = &raw->document->terrain;
    const int64_t north = samples.z + samples.depth;
    const int64_t y = raw->document->flip_heightmap ? terrain->samples_z - north - samples.depth : north;
    const int64_t first = y * terrain->samples_x + (int64_t)samples.x * samples.depth;
    if (first >= 0) {
        karst_stream_read_ahead(raw->descriptor, (uint64_t)first * sample_size, region_area(samples) * sample_size);
    }
}

/** Reads `count` samples of a level's row, from column `x` on. They span at most READ_BYTES. */
static karst_status read_run(const karst_raw_heightmap *raw, int32_t level, int64_t x, int64_t z, int32_t count,
                             float *heights, karst_error *error) {
    const karst_document *document = raw->document;
    const char *path = karst_document_get_file(document, raw->index)->path;
    const size_t sample_size = karst_raw_sample_size(document, path);
    const int32_t last_x = (int32_t)document->terrain.samples_x - 1;
    const int32_t last_z = (int32_t)document->terrain.samples_z - 1;
    const int32_t row = min_int((int32_t)(z << level), last_z);
    const int64_t y = document->flip_heightmap ? last_z - row : row;
    const int32_t first = min_int((int32_t)(x << level), last_x);
    const int32_t last = min_int((int32_t)((x + count - 1) << level), last_x);
    const size_t size = (size_t)(last - first + 1) * sample_size;
    uint8_t bytes[READ_BYTES];
    const int done =
        karst_stream_read(raw->descriptor, (uint64_t)(y * (last_x + 1) + first) * sample_size, bytes, size);
    if (done != (int)size) {
        return KARST_FAIL_READ(error, path, done < 0 ? -done : EIO);
    }
    for (int32_t i = 1; level > 0 && i < count; i++) {
        memmove(bytes + (size_t)i * sample_size, bytes + (size_t)min_int(i << level, last - first) * sample_size,
                sample_size);
    }
    return karst_raw_convert(document, bytes, sample_size, (size_t)first, (size_t)y, (size_t)count, heights, error);
}

static karst_status read_heights(void *user, karst_region samples, int32_t level, float *heights, karst_error *error) {
    const karst_raw_heightmap *raw = user;
    const size_t sample_size =
        karst_raw_sample_size(raw->document, karst_document_get_file(raw->document, raw->index)->path);
    const size_t gap = sample_size << level;
    const int32_t run = gap > WIDEST_GAP ? 1 : (int32_t)(READ_BYTES / gap);
    if (level == 0) {
        read_ahead(raw, samples, sample_size);
    }
    karst_status status = KARST_OK;
    for (int32_t z = samples.z; z < samples.z + samples.depth; z++) {
        for (int32_t x = samples.x; status == KARST_OK && x < samples.x + samples.width; x += run) {
            status = read_run(raw, level, x, z, min_int(run, samples.x + samples.width - x),
                              heights + region_index(samples, x, z), error);
        }
    }
    if (status != KARST_OK) {
        karst_document_blame(raw->document, raw->index, error);
    }
    return status;
}

karst_status karst_raw_open(karst_raw_heightmap *raw, karst_document *document, karst_error *error) {
    for (uint32_t i = 0; i < karst_document_get_info(document)->file_count; i++) {
        const karst_document_file *file = karst_document_get_file(document, i);
        if (file->role == KARST_FILE_HEIGHTMAP && !file->given) {
            *raw = (karst_raw_heightmap){document, i, -1};
            const karst_status status = open_checked(raw, file->path, error);
            if (status != KARST_OK) {
                karst_document_blame(document, i, error);
                return status;
            }
            warn_if_misread(raw, file);
            document->terrain.read_heights = read_heights;
            document->terrain.heights_user = raw;
            return karst_document_check_recipe(document, error);
        }
    }
    return KARST_OK;
}

void karst_raw_close(karst_raw_heightmap *raw) {
    if (raw->document && raw->descriptor >= 0) {
        karst_stream_close(raw->descriptor);
    }
}
