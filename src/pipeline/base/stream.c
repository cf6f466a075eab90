#include "pipeline/base/stream.h"

#include "core/base/host.h"

#include <openssl/evp.h>
#include <string.h>
#include <uv.h>

static int finish(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return result;
}

int karst_stream_open(const char *path, karst_stamp *stamp) {
    uv_fs_t request;
    const int file = finish(&request, uv_fs_open(NULL, &request, path, UV_FS_O_RDONLY | UV_FS_O_NONBLOCK, 0, NULL));
    const karst_entry_kind kind = file < 0 ? ENTRY_MISSING : karst_entry_opened(file, stamp);
    if (file >= 0 && kind != ENTRY_FILE) {
        karst_stream_close(file);
        return kind == ENTRY_FOLDER ? UV_EISDIR : UV_EFTYPE;
    }
    return file;
}

int karst_stream_create(const char *path) {
    uv_fs_t request;
    const int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL;
    return finish(&request, uv_fs_open(NULL, &request, path, flags, 0666, NULL));
}

int karst_stream_read(int file, uint64_t offset, void *buffer, size_t size) {
    uv_fs_t request;
    const uv_buf_t target = uv_buf_init(buffer, (unsigned)size);
    return finish(&request, uv_fs_read(NULL, &request, file, &target, 1, (int64_t)offset, NULL));
}

int karst_stream_close(int file) {
    uv_fs_t request;
    return finish(&request, uv_fs_close(NULL, &request, file, NULL));
}

void karst_splices_add(const karst_host *host, karst_splices *splices, uint64_t start, uint64_t end, const void *bytes,
                       size_t size) {
    if (!karst_reserve(host, &splices->items, &splices->capacity, splices->count + 1, sizeof *splices->items)) {
        return;
    }
    char *copy = karst_duplicate(host, bytes, size, 1);
    if (copy) {
        size_t at = splices->count++;
        for (; at > 0 && splices->items[at - 1].start > start; at--) {
            splices->items[at] = splices->items[at - 1];
        }
        splices->items[at] = (karst_splice){.start = start, .end = end, .bytes = copy, .size = size};
    }
}

void karst_splices_release(const karst_host *host, karst_splices *splices) {
    for (size_t i = 0; i < splices->count; i++) {
        karst_release(host, splices->items[i].bytes);
    }
    karst_release(host, splices->items);
    *splices = (karst_splices){0};
}

typedef struct sink {
    EVP_MD_CTX *hash;
    int copy;
    uint64_t bytes;
} sink;

static int pour(sink *into, char *bytes, size_t size) {
    into->bytes += size;
    if (!EVP_DigestUpdate(into->hash, bytes, size)) {
        return UV_EIO;
    }
    while (into->copy >= 0 && size > 0) {
        uv_fs_t request;
        const uv_buf_t source = uv_buf_init(bytes, (unsigned)size);
        const int written = finish(&request, uv_fs_write(NULL, &request, into->copy, &source, 1, -1, NULL));
        if (written <= 0) {
            return written < 0 ? written : UV_EIO;
        }
        bytes += written;
        size -= (size_t)written;
    }
    return 0;
}

static int pour_range(sink *into, int file, uint64_t start, uint64_t end) {
    char buffer[STREAM_BUFFER_BYTES];
    while (start < end) {
        const size_t wanted = end - start < sizeof buffer ? (size_t)(end - start) : sizeof buffer;
        const int count = karst_stream_read(file, start, buffer, wanted);
        const int result = count > 0 ? pour(into, buffer, (size_t)count) : count;
        if (count == 0 || result < 0) {
            return result;
        }
        start += (uint64_t)count;
    }
    return 0;
}

static void spell_digest(const unsigned char *sum, uint64_t bytes, karst_digest *digest) {
    *digest = (karst_digest){.bytes = bytes};
    for (size_t i = 0; i < DIGEST_DIGITS; i++) {
        digest->hex[i] = "0123456789abcdef"[i % 2 ? sum[i / 2] % 16 : sum[i / 2] / 16];
    }
}

int karst_stream_digest(int file, const karst_splices *splices, int copy, karst_digest *digest) {
    sink into = {.hash = EVP_MD_CTX_new(), .copy = copy};
    int result = into.hash && EVP_DigestInit_ex(into.hash, EVP_sha256(), NULL) ? 0 : UV_ENOMEM;
    uint64_t position = 0;
    for (size_t i = 0; result == 0 && splices && i < splices->count; i++) {
        const karst_splice *splice = &splices->items[i];
        result = pour_range(&into, file, position, splice->start);
        result = result < 0 ? result : pour(&into, splice->bytes, splice->size);
        position = splice->end;
    }
    result = result < 0 ? result : pour_range(&into, file, position, UINT64_MAX);
    unsigned char sum[DIGEST_DIGITS / 2] = {0};
    if (result == 0 && !EVP_DigestFinal_ex(into.hash, sum, NULL)) {
        result = UV_EIO;
    }
    EVP_MD_CTX_free(into.hash);
    spell_digest(sum, into.bytes, digest);
    return result;
}

int karst_path_digest(const char *path, const karst_splices *splices, karst_digest *digest, karst_stamp *stamp) {
    const int file = karst_stream_open(path, stamp);
    if (file < 0) {
        return file;
    }
    const int result = karst_stream_digest(file, splices, -1, digest);
    karst_stream_close(file);
    return result;
}

void karst_bytes_digest(const void *bytes, size_t size, karst_digest *digest) {
    unsigned char sum[DIGEST_DIGITS / 2] = {0};
    EVP_Digest(bytes, size, sum, NULL, EVP_sha256(), NULL);
    spell_digest(sum, size, digest);
}
