#include "files/world/gzip.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/little_endian.h"
#include "core/tile/format/tile.h"

#include <libdeflate.h>

/** Higher levels take much longer over heights, whose low bytes are noise, and save little. */
enum { LEVEL = 2, MOST_EXPANSION = 1032 };

karst_status karst_gzip(const void *data, size_t size, const karst_host *host, karst_bytes *packed,
                        karst_error *error) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(LEVEL);
    const size_t bound = libdeflate_gzip_compress_bound(compressor, size);
    *packed = (karst_bytes){.data = compressor ? karst_allocate(host, bound, 1) : NULL};
    if (packed->data) {
        packed->size = libdeflate_gzip_compress(compressor, data, size, packed->data, bound);
    }
    libdeflate_free_compressor(compressor);
    return packed->data ? KARST_OK : KARST_FAIL_MEMORY(error);
}

static size_t most_packed(size_t size) {
    return size + size / 256 + 1024;
}

static karst_status refuse(const char *path, const char *code, karst_error *error) {
    return KARST_FAIL_IN_FILE(error, path, 0, KARST_INVALID, code,
                              "it is cut short or damaged, and does not unpack as gzip");
}

static karst_status unpack(const karst_bytes *packed, void *bytes, size_t size, const char *path, const char *code,
                           karst_error *error) {
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor) {
        return KARST_FAIL_MEMORY(error);
    }
    const enum libdeflate_result result =
        libdeflate_gzip_decompress(decompressor, packed->data, packed->size, bytes, size, NULL);
    libdeflate_free_decompressor(decompressor);
    return result == LIBDEFLATE_SUCCESS ? KARST_OK : refuse(path, code, error);
}

karst_status karst_gunzip_file(const char *path, size_t max_size, const char *code, const karst_host *host,
                               karst_bytes *bytes, karst_error *error) {
    karst_bytes packed;
    *bytes = (karst_bytes){0};
    KARST_TRY(karst_file_read(path, most_packed(max_size), host, &packed, error));
    // A gzip file ends with its unpacked size.
    const size_t size = packed.size >= 4 ? little_u32(packed.data + packed.size - 4) : 0;
    karst_status status = size > max_size || size / MOST_EXPANSION > packed.size ? refuse(path, code, error) : KARST_OK;
    if (status == KARST_OK) {
        *bytes = (karst_bytes){karst_allocate(host, size, 1), size};
        status = bytes->data ? unpack(&packed, bytes->data, size, path, code, error) : KARST_FAIL_MEMORY(error);
    }
    karst_bytes_release(&packed, host);
    if (status != KARST_OK) {
        karst_bytes_release(bytes, host);
    }
    return status;
}

karst_status karst_gunzip_tile(void *user, const karst_host *host, const char *path, void *bytes, size_t size,
                               karst_error *error) {
    (void)user;
    karst_bytes packed;
    KARST_TRY(karst_file_read(path, most_packed(size), host, &packed, error));
    const karst_status status = unpack(&packed, bytes, size, path, KARST_CODE_WORLD_TILE, error);
    karst_bytes_release(&packed, host);
    return status;
}
