#include "karst/presets.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/workers.h"
#include "files/disk/failure.h"
#include "files/disk/system.h"
#include "files/image/codecs.h"
#include "files/preset/textures.h"
#include "karst/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define CODE_EXISTS "KST-0760"

enum { TEXTURE_SIDE = 512, MAP_COUNT = 4, MOST_TEXTURES = 16 };

/* The build embeds the documents beside this file. */
extern const char karst_island_json[], karst_alps_json[], karst_canyon_json[], karst_dunes_json[], karst_caves_json[];

static const struct {
    const char *name, *document;
} PRESETS[] = {
    {"island", karst_island_json}, {"alps", karst_alps_json},   {"canyon", karst_canyon_json},
    {"dunes", karst_dunes_json},   {"caves", karst_caves_json},
};

static const char *const MAP_NAMES[MAP_COUNT] = {"albedo", "normal", "height", "roughness"};

/** How coarsely JPEG rounds each map. With these, the island's textures leave a page room for its code in 2.5 MB. */
static const uint32_t MAP_STEPS[MAP_COUNT] = {10, 18, 16, 10};

const char *karst_preset_name(uint32_t index) {
    return index < sizeof PRESETS / sizeof *PRESETS ? PRESETS[index].name : NULL;
}

const char *karst_preset_document(const char *preset) {
    for (uint32_t i = 0; preset && karst_preset_name(i); i++) {
        if (strcmp(PRESETS[i].name, preset) == 0) {
            return PRESETS[i].document;
        }
    }
    return NULL;
}

/** A link that leads nowhere counts too. */
static bool is_taken(const char *path) {
    return karst_entry_at(path, NULL) != ENTRY_MISSING;
}

typedef struct texture_task {
    const char *name;
    bool wanted[MAP_COUNT];
    karst_bytes files[MAP_COUNT];
    karst_status status;
    karst_error error;
} texture_task;

typedef struct texture_tasks {
    const char *folder; /**< The document's. */
    uint32_t side;
    karst_host host;
    texture_task textures[MOST_TEXTURES];
    uint32_t texture_count;
} texture_tasks;

/** Returns the part of `path` that a document gives as the address. */
static const char *texture_path(const texture_tasks *plan, const char *name, int map, char path[PATH_SIZE]) {
    snprintf(path, PATH_SIZE, "%stextures/%s_%s.jpg", plan->folder, name, MAP_NAMES[map]);
    return path + strlen(plan->folder);
}

static void list_missing_textures(texture_tasks *plan, const char *document) {
    for (uint32_t i = 0; karst_texture_name(i) && plan->texture_count < MOST_TEXTURES; i++) {
        texture_task *task = &plan->textures[plan->texture_count];
        task->name = karst_texture_name(i);
        bool any = false;
        for (int map = 0; map < MAP_COUNT; map++) {
            char path[PATH_SIZE];
            task->wanted[map] = strstr(document, texture_path(plan, task->name, map, path)) && !is_taken(path);
            any |= task->wanted[map];
        }
        plan->texture_count += any;
    }
}

static bool paint_and_encode(void *job, uint32_t index) {
    texture_tasks *plan = job;
    texture_task *task = &plan->textures[index];
    karst_texture_set set;
    task->status = karst_texture_generate(task->name, plan->side, 1, &plan->host, &set, &task->error);
    const karst_image *maps[MAP_COUNT] = {&set.albedo, &set.normal, &set.height, &set.roughness};
    for (int map = 0; task->status == KARST_OK && map < MAP_COUNT; map++) {
        if (task->wanted[map]) {
            task->status = karst_jpeg_encode(maps[map], MAP_STEPS[map], &plan->host, &task->files[map], &task->error);
        }
    }
    karst_texture_set_release(&set, &plan->host);
    return task->status != KARST_OUT_OF_MEMORY;
}

static karst_status write_textures(texture_tasks *plan, karst_error *error) {
    karst_workers workers = {.host = &plan->host};
    karst_status status = karst_workers_run(&workers, "textures", paint_and_encode, plan, plan->texture_count, error);
    karst_workers_stop(&workers);
    for (texture_task *task = plan->textures; task < plan->textures + plan->texture_count; task++) {
        if (status == KARST_OK && task->status != KARST_OK) {
            status = KARST_FAIL(error, task->status, task->error.code, "%s", task->error.message);
        }
        for (int map = 0; map < MAP_COUNT; map++) {
            char path[PATH_SIZE];
            texture_path(plan, task->name, map, path);
            if (status == KARST_OK && task->wanted[map] && !is_taken(path)) {
                status = karst_file_write(path, task->files[map].data, task->files[map].size, &plan->host, error);
            }
            karst_bytes_release(&task->files[map], &plan->host);
        }
    }
    return status;
}

karst_status karst_write_missing_textures(const char *document, const char *folder, uint32_t side,
                                          const karst_host *host, karst_error *error) {
    texture_tasks plan = {.folder = folder, .side = side, .host = *host};
    char textures[PATH_SIZE];
    snprintf(textures, sizeof textures, "%stextures", folder);
    KARST_TRY(karst_folder_create(textures, error));
    list_missing_textures(&plan, document);
    return write_textures(&plan, error);
}

static karst_status check_free(const char *path, karst_error *error) {
    if (!is_taken(path)) {
        return KARST_OK;
    }
    return KARST_FAIL_IN_FILE(error, path, 0, KARST_INVALID, CODE_EXISTS,
                              "it exists already, and is left as it is; choose another folder, or move it away first");
}

/** For completion in editors. It lies outside the assets, so that it is not published with them. */
static karst_status write_missing_schema(const char *folder, const karst_host *host, karst_error *error) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/karst.terrain.schema.json", folder);
    if (is_taken(path)) {
        return KARST_OK;
    }
    const size_t length = karst_document_schema(NULL, 0);
    char *text = karst_allocate(host, length + 1, 1);
    if (!text) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_document_schema(text, length + 1);
    const karst_status status = karst_file_write(path, text, length, host, error);
    karst_release(host, text);
    return status;
}

karst_status karst_preset_write(const char *preset, const char *folder, const karst_host *host, karst_error *error) {
    const char *document = karst_preset_document(preset);
    if (!document) {
        return KARST_FAIL_ARGUMENT(error, "there is no preset \"%s\"; choose island, alps, canyon, dunes or caves",
                                   preset ? preset : "");
    }
    if (!folder || !folder[0]) {
        return KARST_FAIL_ARGUMENT(error, "a project needs a folder; \".\" is the current one");
    }
    if (strlen(folder) > PATH_SIZE - 128) {
        return KARST_FAIL_WRITE(error, folder, ENAMETOOLONG);
    }
    karst_host full_host;
    KARST_TRY(karst_host_read(&full_host, host, error));
    char path[PATH_SIZE];
    char beside[PATH_SIZE];
    snprintf(path, sizeof path, KARST_PRESET_PATH, folder, preset);
    snprintf(beside, sizeof beside, "%s/assets/terrain/", folder);
    KARST_TRY(check_free(path, error));
    KARST_TRY(karst_write_missing_textures(document, beside, TEXTURE_SIDE, &full_host, error));
    KARST_TRY(write_missing_schema(folder, &full_host, error));
    KARST_TRY(check_free(path, error)); // Painting takes long enough for that to have changed.
    return karst_file_write(path, document, strlen(document), &full_host, error);
}
