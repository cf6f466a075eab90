/** What is left of a document once its ground is baked, and copies of the files that this still names. */
#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "files/image/codecs.h"
#include "files/model/embed.h"
#include "files/world/job.h"

#include <ctype.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_EXTENSION = 8, NAME_SIZE = 48 };

static const char *const BAKED_KEYS[] = {"$schema", "heightmap",  "noise", "erosion", "holes",
                                         "splat",   "splatRules", "tags",  "brushes", "volumes"};

/** The value at a JSON pointer whose keys need no escapes, or NULL. */
static json_t *find(json_t *value, const char *pointer) {
    while (value && *pointer == '/') {
        const size_t length = strcspn(++pointer, "/");
        value = json_is_array(value) ? json_array_get(value, strtoul(pointer, NULL, 10))
                                     : json_object_getn(value, pointer, length);
        pointer += length;
    }
    return value;
}

/** A copy keeps its extension, because web servers choose a file's type by it, and documents recognise meshes by it. */
static const char *extension_of(const char *path) {
    const char *dot = strrchr(path, '.');
    bool is_plain = dot && strlen(dot) <= LONGEST_EXTENSION;
    for (size_t i = 1; is_plain && dot[i]; i++) {
        is_plain = isalnum((unsigned char)dot[i]);
    }
    return is_plain ? dot : "";
}

/** A model takes with it the files that it keeps beside it. */
static karst_status copy_file(karst_bake_job *job, const karst_document_file *file, char *name, karst_error *error) {
    karst_bytes bytes;
    KARST_TRY(karst_file_read(file->path, KARST_MAX_IMAGE_BYTES, &job->host, &bytes, error));
    const bool is_model = file->role == KARST_FILE_MODEL;
    karst_status status =
        is_model ? karst_model_embed(&(karst_loader){.host = job->host}, file->path, &bytes, error) : KARST_OK;
    if (status == KARST_OK) {
        snprintf(name, NAME_SIZE, WORLD_FILES_FOLDER "/%016" PRIx64 ".karst%s",
                 karst_hash_bytes(bytes.size, bytes.data, bytes.size),
                 is_model && bytes.size >= 4 && memcmp(bytes.data, "glTF", 4) == 0 ? ".glb" : extension_of(file->path));
        status = karst_folder_write(job, name, &bytes, error);
    } else {
        karst_error_set_file(error, file->path, 0);
    }
    karst_bytes_release(&bytes, &job->host);
    return status;
}

static karst_status rewrite(karst_bake_job *job, json_t *root, karst_error *error) {
    const karst_document_info *info = karst_document_get_info(job->document);
    for (size_t i = 0; i < sizeof BAKED_KEYS / sizeof *BAKED_KEYS; i++) {
        json_object_del(root, BAKED_KEYS[i]);
    }
    // A name that is taken from the file's may not be UTF-8, and is then left out.
    json_object_set_new(root, "name", json_string(info->name));
    // An entry's name, and so its seed, may come from the path of its mesh, which changes below.
    for (uint32_t i = 0; i < info->scatter->entry_count; i++) {
        json_t *entry = json_array_get(json_object_get(root, "scatter"), i);
        if (json_object_set_new(entry, "name", json_string(info->scatter->entries[i].name)) != 0) {
            return KARST_FAIL_MEMORY(error);
        }
    }
    job->file_names = (const char **)karst_arena_allocate(&job->arena, info->file_count, sizeof(char *));
    for (uint32_t i = 0; job->file_names && i < info->file_count; i++) {
        const karst_document_file *file = karst_document_get_file(job->document, i);
        json_t *address = find(root, file->pointer);
        if (!json_is_string(address)) {
            continue;
        }
        char *name = karst_arena_allocate(&job->arena, NAME_SIZE, 1);
        KARST_TRY(name ? copy_file(job, file, name, error) : KARST_FAIL_MEMORY(error));
        job->file_names[i] = name;
        KARST_TRY(json_string_set(address, name) == 0 ? KARST_OK : KARST_FAIL_MEMORY(error));
    }
    return job->file_names ? KARST_OK : KARST_FAIL_MEMORY(error);
}

karst_status karst_write_remainder(karst_bake_job *job, char **text, karst_error *error) {
    karst_json_blank((char *)job->text.data, job->text.size);
    json_t *root = json_loadb((const char *)job->text.data, job->text.size, JSON_DECODE_INT_AS_REAL, NULL);
    karst_status status = root ? rewrite(job, root, error) : KARST_FAIL_MEMORY(error);
    *text = status == KARST_OK ? json_dumps(root, JSON_COMPACT) : NULL;
    json_decref(root);
    return status == KARST_OK && !*text ? KARST_FAIL_MEMORY(error) : status;
}
