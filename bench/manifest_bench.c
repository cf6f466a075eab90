/** Scanning a project of 5,000 files and 500 MB, and noticing one change in it. */
#include "karst/dev.h"
#include "support/harness.h"

#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define PROJECT KARST_BINARY_DIR "/bench/manifest-project"
#define DIGESTS KARST_BINARY_DIR "/bench/manifest-digests.txt"
#define EDITED PROJECT "/assets/folder0/asset0.png"

enum { FILE_COUNT = 5000, FOLDER_COUNT = 50, LARGEST_FILE = 1 << 20, ROUNDS = 7, CHANGES = 21 };
static const double TOTAL_BYTES = 500e6;

extern char **environ;

static void run_shell(const char *command) {
    pid_t child;
    int status = -1;
    const bool started =
        posix_spawnp(&child, "sh", NULL, NULL, (char *[]){"sh", "-c", (char *)command, NULL}, environ) == 0;
    bench_require(started && waitpid(child, &status, 0) == child && status == 0, "this failed: %s", command);
}

static void write_asset(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    bench_require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "cannot write %s", path);
}

static size_t make_scene(char *text) {
    size_t length = (size_t)sprintf(text, "{\"format\": \"ignifx.scene\", \"formatVersion\": 1, \"entities\": [");
    for (int i = 0; i < 200; i++) {
        length += (size_t)sprintf(text + length, "%s\n  {\"uid\": \"entity%d\", \"position\": [%d.5, 0, -1.25]}",
                                  i ? "," : "", i, i);
    }
    return length + (size_t)sprintf(text + length, "]}\n");
}

/** One file in twenty is a scene and one in ten has a sidecar. The others spread evenly in scale, up to 150 to 1. */
static void make_project(char *bytes) {
    static const char sidecar[] = "{\"groups\": [\"boot\"], \"texture\": {\"srgb\": true}}";
    uint64_t seed = 1;
    for (size_t i = 0; i < LARGEST_FILE; i++) {
        bytes[i] = (char)(int)bench_random(&seed, -128, 127);
    }
    char *scene = bench_allocate(LARGEST_FILE, 1);
    const size_t scene_size = make_scene(scene);
    double shares[FILE_COUNT], sum = 0, left = TOTAL_BYTES;
    for (int i = 0; i < FILE_COUNT; i++) {
        shares[i] = i % 20 == 19 ? 0 : exp(bench_random(&seed, 0, 5));
        sum += shares[i];
        left -= i % 20 == 19 ? (double)scene_size : 0;
    }
    for (int i = 0; i < FILE_COUNT; i++) {
        char path[4096];
        const int length = snprintf(path, sizeof path, PROJECT "/assets/folder%d", i % FOLDER_COUNT);
        karst_error error;
        bench_require_ok(karst_folder_create(path, &error), &error);
        snprintf(path + length, sizeof path - (size_t)length, "/asset%d.%s", i, shares[i] == 0 ? "scene.json" : "png");
        memcpy(bytes, &i, sizeof i);
        write_asset(path, shares[i] == 0 ? scene : bytes,
                    shares[i] == 0 ? scene_size : (size_t)(left * shares[i] / sum));
        if (i % 10 == 0) {
            snprintf(path + length, sizeof path - (size_t)length, "/asset%d.png.meta.json", i);
            write_asset(path, sidecar, strlen(sidecar));
        }
    }
    free(scene);
    sync();
}

/** From nothing to the manifest's text, with every check. */
static void scan(void *manifest) {
    karst_project_desc desc = karst_project_desc_default();
    desc.root = PROJECT;
    desc.hash_length = 64;
    karst_host host = karst_host_default();
    host.thread_count = 2;
    desc.host = &host;
    karst_project *project;
    karst_error error;
    bench_require_ok(karst_project_open(&desc, &project, &error), &error);
    const karst_project_info *info = karst_project_get_info(project);
    bench_require(info->asset_count == FILE_COUNT && info->error_count == 0, "the scan is incomplete");
    karst_bytes_release(manifest, NULL);
    bench_require_ok(karst_project_write_json(project, KARST_PROJECT_MANIFEST, manifest, &error), &error);
    karst_project_close(project);
}

static void hash_with_openssl(void *user) {
    (void)user;
    run_shell("cd '" PROJECT
              "/assets' && find . -type f ! -name '*.meta.json' -exec openssl dgst -sha256 -r {} + >'" DIGESTS "'");
}

static void compare_digests(const char *manifest) {
    FILE *file = fopen(DIGESTS, "r");
    char digest[65], path[256], address[320];
    int count = 0;
    for (; file && fscanf(file, "%64s *./%255s", digest, path) == 2; count++) {
        snprintf(address, sizeof address, "\"address\": \"%s\"", path);
        const char *entry = strstr(manifest, address), *hash = entry ? strstr(entry, "\"hash\": \"") : NULL;
        bench_require(hash && strncmp(hash + strlen("\"hash\": \""), digest, 64) == 0, "%s has another hash", path);
    }
    bench_require(file && fclose(file) == 0 && count == FILE_COUNT, "openssl hashed %d files", count);
}

/** The best of its rounds, each of which compiles the WebAssembly and starts its threads. */
static double time_the_plugin(void) {
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double numbers[2];
        bench_run_node("manifest_plugin.mjs", "", PROJECT, DIGESTS, numbers, 2);
        bench_require(numbers[1] == FILE_COUNT, "the plugin agrees on only %.0f hashes", numbers[1]);
        best = fmin(best, numbers[0]);
    }
    return best;
}

static void on_event(void *heard_at, const char *name, const char *data) {
    if (strcmp(name, "ignifx:asset-changed") == 0 && strstr(data, "asset0.png\"")) {
        *(double *)heard_at = bench_now();
    }
}

static int compare_seconds(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/** The median, from starting to write a file of the average size until its event. */
static double time_a_change(char *bytes, bool by_rename) {
    karst_project_desc project = karst_project_desc_default();
    project.root = PROJECT;
    double heard_at, seconds[CHANGES];
    karst_dev_desc desc = karst_dev_desc_default();
    desc.project = &project;
    desc.port = 0;
    desc.user = &heard_at;
    desc.on_event = on_event;
    karst_dev *dev;
    karst_error error;
    bench_require_ok(karst_dev_open(&desc, &dev, &error), &error);
    for (int i = 0; i < CHANGES; i++) {
        bytes[0] = (char)i;
        heard_at = 0;
        const double start = bench_now();
        write_asset(by_rename ? EDITED ".new" : EDITED, bytes, (size_t)(TOTAL_BYTES / FILE_COUNT));
        bench_require(!by_rename || rename(EDITED ".new", EDITED) == 0, "cannot rename");
        while (heard_at == 0 && bench_now() < start + 10) {
            bench_require_ok(karst_dev_update(dev, 1000, &error), &error);
        }
        bench_require(heard_at > 0, "the change was not announced");
        seconds[i] = heard_at - start;
    }
    karst_dev_close(dev);
    qsort(seconds, CHANGES, sizeof *seconds, compare_seconds);
    return seconds[CHANGES / 2];
}

int main(void) {
    char *bytes = bench_allocate(LARGEST_FILE, 1);
    make_project(bytes);
    karst_bytes manifest = {0};
    bench_entrant entrants[] = {{.run = scan, .user = &manifest}, {.run = hash_with_openssl}};
    bench_race(entrants, 2, ROUNDS);
    compare_digests((const char *)manifest.data);
    const double plugin = time_the_plugin();
    const double cold = entrants[0].seconds, change = fmax(time_a_change(bytes, false), time_a_change(bytes, true));
    bench_row("manifest-cold", entrants[1].seconds / cold, 1.3, "openssl dgst -sha256",
              "5,000 files, 500 MB: %.0f ms on two threads, against %.0f ms", cold * 1e3, entrants[1].seconds * 1e3);
    bench_row("manifest-plugin", cold / plugin, 0.5, "Karst's native scan",
              "%.0f ms in the Vite plugin, against %.0f ms", plugin * 1e3, cold * 1e3);
    bench_row("manifest-change", cold / change, 10, "Karst's cold scan", "%.1f ms from a write to its event",
              change * 1e3);
    karst_bytes_release(&manifest, NULL);
    free(bytes);
    run_shell("rm -r '" PROJECT "' '" DIGESTS "'");
    return 0;
}
