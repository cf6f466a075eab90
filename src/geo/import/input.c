/** The bytes of an input, which lies on the disk or, read through GDAL, in an archive. */
#include "core/base/path.h"
#include "files/disk/failure.h"
#include "files/disk/system.h"
#include "geo/import/source.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

/** The prefix of GDAL's file system for an archive of this name, or NULL. */
static const char *archive_prefix(const char *path) {
    return karst_path_ends_with(path, ".zip")               ? "/vsizip/"
           : ENDS_WITH_ANY(path, ".tar", ".tgz", ".tar.gz") ? "/vsitar/"
                                                            : NULL;
}

/** For a path such as tiles.zip/a.tif, the prefix for the archive that it passes through. */
static const char *enclosing_prefix(const char *path) {
    char start[PATH_MAX];
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(start, sizeof start, "%.*s", (int)(slash - path), path);
        if (karst_entry_behind(start, NULL) == ENTRY_FILE) {
            return archive_prefix(start);
        }
    }
    return NULL;
}

static bool is_hidden_or_folder(const char *member) {
    const char *name = karst_path_name(member);
    return name[0] == '.' || name[0] == '\0';
}

static bool is_named_as_heights(const char *member) {
    return ENDS_WITH_ANY(member, ".tif", ".tiff", ".hgt", ".asc", ".xyz", ".csv", ".bil", ".flt", ".img", ".dem",
                         ".dt0", ".dt1", ".dt2", ".ter", ".bt", ".hf2", ".grd", ".sdat", ".ers", ".png", ".exr", ".pfm",
                         ".raw", ".r16", ".r32");
}

/** Takes the archive's only file, or the only one that is named as heights are. */
static karst_status choose_member(import_job *job, import_source *source, char **members) {
    const char *any = NULL, *heights[2] = {NULL};
    int file_count = 0, heights_count = 0;
    for (; members && *members; members++) {
        if (!is_hidden_or_folder(*members)) {
            any = *members;
            file_count++;
            if (is_named_as_heights(any)) {
                heights[heights_count++ > 0] = any;
            }
        }
    }
    if (file_count == 0) {
        return IMPORT_FAIL(job, source->path, CODE_UNREADABLE, "the archive is empty or damaged; download it again");
    }
    if (heights_count != 1 && file_count > 1) {
        return IMPORT_FAIL(
            job, source->path, CODE_UNREADABLE,
            "the archive holds %d files, and which has the heights is not clear; name it, as in %s/%s%s%s", file_count,
            source->path, heights[0] ? heights[0] : any, heights[1] ? ", or " : "", heights[1] ? heights[1] : "");
    }
    source->name = source->location = karst_import_text(job, "%s/%s", source->location, heights[0] ? heights[0] : any);
    return source->location ? KARST_OK : KARST_FAIL_MEMORY(job->error);
}

static karst_status find_packed(import_job *job, import_source *source, const char *prefix) {
    KARST_TRY(karst_gdal_load(&job->gdal, job->error));
    const char *path = source->path;
    source->is_packed = true;
    source->name = source->location = karst_import_text(job, "%s%s%s", prefix, path[0] == '/' ? "" : "./", path);
    if (source->location && strcmp(prefix, "/vsigzip/") == 0) {
        source->name =
            karst_import_text(job, "%.*s", (int)(strlen(source->location) - strlen(".gz")), source->location);
    }
    if (!source->name) {
        return KARST_FAIL_MEMORY(job->error);
    }
    if (archive_prefix(path)) {
        char **members = job->gdal->VSIReadDirRecursive(source->location);
        const karst_status status = choose_member(job, source, members);
        job->gdal->CSLDestroy(members);
        KARST_TRY(status);
    }
    VSIStatBufL facts;
    job->gdal->CPLErrorReset();
    if (job->gdal->VSIStatL(source->location, &facts) != 0 || job->gdal->CPLGetLastErrorType() >= CE_Failure) {
        return karst_fail_with_gdal(job, source, "the archive is truncated or damaged, or holds no such file");
    }
    source->is_folder = VSI_ISDIR(facts.st_mode);
    source->size = (uint64_t)facts.st_size;
    return KARST_OK;
}

static karst_status find_location(import_job *job, import_source *source) {
    const char *path = source->path;
    if (strstr(path, "://") || strncmp(path, "/vsi", 4) == 0) {
        return IMPORT_FAIL(job, path, CODE_UNREADABLE, "Karst reads local files only; download it first");
    }
    karst_stamp stamp;
    const int cause = karst_entry_describe(path, true, &stamp);
    if (cause != 0) {
        const char *prefix = enclosing_prefix(path);
        return prefix ? find_packed(job, source, prefix) : KARST_FAIL_READ(job->error, path, cause);
    }
    source->is_folder = stamp.kind == ENTRY_FOLDER; // Some formats are folders.
    if (!source->is_folder && stamp.kind != ENTRY_FILE) {
        return KARST_FAIL_READ(job->error, path, ENODEV);
    }
    const char *prefix = archive_prefix(path) ? archive_prefix(path) : ENDS_WITH_ANY(path, ".gz") ? "/vsigzip/" : NULL;
    if (prefix && !source->is_folder) {
        return find_packed(job, source, prefix);
    }
    source->size = stamp.bytes;
    // GDAL takes some names, such as "NETCDF:..." and "<VRTDataset...", for other things than files.
    source->name = source->location = karst_import_text(job, "%s%s", path[0] == '/' ? "" : "./", path);
    return source->location ? KARST_OK : KARST_FAIL_MEMORY(job->error);
}

karst_status karst_input_find(import_job *job, import_source *source) {
    KARST_TRY(find_location(job, source));
    if (source->is_folder) {
        return KARST_OK;
    }
    if (source->size == 0) {
        return IMPORT_FAIL(job, source->path, CODE_UNREADABLE, "the file is empty; download or export it again");
    }
    // The last byte stays 0, so that they can be read as text.
    const size_t count = source->size < FIRST_BYTE_COUNT ? (size_t)source->size : FIRST_BYTE_COUNT - 1;
    return karst_input_read(job, source, 0, count, source->first_bytes);
}

static karst_status read_packed(import_job *job, import_source *source, uint64_t offset, size_t size, void *bytes) {
    const karst_gdal *gdal = job->gdal;
    gdal->CPLErrorReset();
    source->packed_file = source->packed_file ? source->packed_file : gdal->VSIFOpenL(source->location, "rb");
    const bool is_read = source->packed_file && gdal->VSIFSeekL(source->packed_file, offset, SEEK_SET) == 0 &&
                         gdal->VSIFReadL(bytes, 1, size, source->packed_file) == size;
    return is_read ? KARST_OK : karst_fail_with_gdal(job, source, "the archive is truncated or damaged");
}

karst_status karst_input_read(import_job *job, import_source *source, uint64_t offset, size_t size, void *bytes) {
    if (source->is_packed) {
        return read_packed(job, source, offset, size, bytes);
    }
    if (!source->has_file) {
        source->file = karst_stream_open(source->path, NULL);
        source->has_file = source->file >= 0;
    }
    for (size_t done = 0; done < size;) {
        const int got = source->has_file
                            ? karst_stream_read(source->file, offset + done, (char *)bytes + done, size - done)
                            : source->file;
        if (got <= 0) {
            return KARST_FAIL_READ(job->error, source->path, got < 0 ? -got : EIO);
        }
        done += (size_t)got;
    }
    return KARST_OK;
}

void karst_input_close(import_job *job, import_source *source) {
    if (source->has_file) {
        karst_stream_close(source->file);
    }
    if (source->packed_file) {
        job->gdal->VSIFCloseL(source->packed_file);
    }
    source->has_file = false;
    source->packed_file = NULL;
}

static bool exists(const import_job *job, const import_source *source, const char *location) {
    VSIStatBufL facts;
    return source->is_packed ? job->gdal->VSIStatL(location, &facts) == 0
                             : karst_entry_behind(location, NULL) != ENTRY_MISSING;
}

bool karst_input_has_sibling(const import_job *job, const import_source *source, const char *ending) {
    const char *dot = strrchr(source->location, '.');
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s%s", dot ? (int)(dot - source->location) : PATH_MAX, source->location, ending);
    if (exists(job, source, path)) {
        return true;
    }
    for (char *letter = path + strlen(path) - strlen(ending); *letter; letter++) {
        *letter = (char)toupper((unsigned char)*letter);
    }
    return exists(job, source, path);
}
