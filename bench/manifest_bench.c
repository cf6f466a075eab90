/** Scanning a project of 5,000 files and 500 MB, and noticing one change in it. */
#include "core/base/maths.h"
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
#define KARST KARST_BINARY_DIR "/bin/karst"
#define DIGESTS PROJECT "/digests.txt"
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
static void scan(karst_bytes *manifest, uint32_t threads) {
    karst_project_desc desc = karst_project_desc_default();
    desc.root = PROJECT;
    desc.hash_length = 64;
    karst_host host = karst_host_default();
    host.thread_count = threads;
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

static void scan_on_one_thread(void *manifest) {
    scan(manifest, 1);
}

static void scan_on_two_threads(void *manifest) {
    scan(manifest, 2);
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

typedef struct best_seconds {
    double plugin, native;
} best_seconds;

/**
 * The plugin and the native command take turns at `check` or `build`. Each round of either is a new process, which has
 * every core, finds no earlier output and writes the whole report.
 */
static best_seconds race_the_plugin(const char *command) {
    char line[8192];
    snprintf(line, sizeof line, "cd '" PROJECT "' && '" KARST "' %s --hash-length 64 --report >/dev/null", command);
    best_seconds best = {INFINITY, INFINITY};
    for (int round = 0; round < ROUNDS; round++) {
        double numbers[2];
        bench_run_node("manifest_plugin.mjs", "", PROJECT, command, numbers, 2);
        bench_require(numbers[1] == FILE_COUNT, "the plugin agrees on only %.0f hashes", numbers[1]);
        best.plugin = fmin(best.plugin, numbers[0]);
        run_shell("rm -rf '" PROJECT "/dist'");
        const double start = bench_now();
        run_shell(line);
        best.native = fmin(best.native, bench_now() - start);
        run_shell("rm -rf '" PROJECT "/dist'");
    }
    return best;
}

static void on_event(void *heard_at, const char *name, const char *data) {
    if (strcmp(name, "ignifx:asset-changed") == 0 && strstr(data, "asset0.png\"")) {
        *(double *)heard_at = bench_now();
    }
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
    qsort(seconds, CHANGES, sizeof *seconds, compare_doubles);
    return seconds[CHANGES / 2];
}

int main(void) {
    char *bytes = bench_allocate(LARGEST_FILE, 1);
    make_project(bytes);
    karst_bytes manifest = {0};
    bench_entrant entrants[] = {{.run = scan_on_one_thread, .user = &manifest},
                                {.run = hash_with_openssl},
                                {.run = scan_on_two_threads, .user = &manifest}};
    bench_race(entrants, 3, ROUNDS);
    compare_digests((const char *)manifest.data);
    const best_seconds check = race_the_plugin("check"), build = race_the_plugin("build --out=dist");
    const double cold = entrants[2].seconds, change = fmax(time_a_change(bytes, false), time_a_change(bytes, true));
    bench_ratio("manifest-cold", entrants[1].seconds / entrants[0].seconds, 0.8, "openssl dgst -sha256",
                "5,000 files, 500 MB, one thread each: %.0f ms against %.0f ms; %.0f ms on two",
                entrants[0].seconds * 1e3, entrants[1].seconds * 1e3, cold * 1e3);
    bench_figure("manifest-plugin", check.plugin * 1e3, "ms", 2 * build.native * 1e3,
                 "the Vite plugin's scan; karst check takes %.0f ms, and karst build %.0f ms", check.native * 1e3,
                 build.native * 1e3);
    bench_figure("manifest-plugin-build", build.plugin * 1e3, "ms", 2 * build.native * 1e3,
                 "the Vite plugin's scan and copies; karst build takes %.0f ms", build.native * 1e3);
    bench_figure("manifest-change", change * 1e3, "ms", cold * 1e3 / 10, "from a write to its event");
    karst_bytes_release(&manifest, NULL);
    free(bytes);
    run_shell("rm -r '" PROJECT "'");
    return 0;
}
