/** `karst import terrain` of an 8192² GeoTIFF, against gdal_translate to raw floats. Each is a whole process. */
#include "karst/files.h"
#include "support/harness.h"

#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIDE = 8192, ROUNDS = 5 };

typedef struct command {
    const char *const *arguments;
    const char *folder; /**< Where it writes. */
    double peak_bytes;
} command;

static void run_command(void *user) {
    command *program = user;
    fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        if (freopen("printed.txt", "w", stdout)) {
            execvp(program->arguments[0], (char *const *)program->arguments);
        }
        _exit(127);
    }
    int status = 1;
    struct rusage usage = {0};
    bench_require(child > 0 && wait4(child, &status, 0, &usage) == child && status == 0, "%s failed",
                  program->arguments[0]);
    program->peak_bytes = fmax(program->peak_bytes, 1024.0 * (double)usage.ru_maxrss);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

/** So that every round paints its textures anew, and none has to replace a file. */
static void empty_folder(void *user) {
    const command *program = user;
    nftw(program->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    mkdir(program->folder, 0777);
}

static void write_input(void) {
    static const char header[] = "ENVI\nsamples = 8192\nlines = 8192\nbands = 1\ndata type = 4\nbyte order = 0\n";
    karst_error error;
    karst_output *output = NULL;
    bench_require_ok(karst_file_write("hills.hdr", header, strlen(header), NULL, &error), &error);
    bench_require_ok(karst_output_open("hills.bin", NULL, &output, &error), &error);
    static float wave[SIDE], row[SIDE];
    for (int i = 0; i < SIDE; i++) {
        wave[i] = (float)(sin(i * 0.003) + 0.2 * sin(i * 0.031));
    }
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            row[x] = 1500 + 600 * wave[x] * wave[y] + 200 * wave[(x + y) / 2];
        }
        karst_output_write(output, row, sizeof row, NULL);
    }
    bench_require_ok(karst_output_commit(output, &error), &error);
    run_command(&(command){.arguments = (const char *const[]){"gdal_translate", "-q", "-a_srs", "EPSG:32612",
                                                              "-a_nodata", "-9999", "-a_ullr", "400000", "4081920",
                                                              "481920", "4000000", "hills.bin", "hills.tif", NULL}});
    remove("hills.bin");
}

static void require_same_heights(void) {
    karst_bytes ours, theirs;
    karst_error error;
    bench_require_ok(karst_file_read("ours/hills.heights.r32", SIZE_MAX - 1, NULL, &ours, &error), &error);
    bench_require_ok(karst_file_read("theirs/hills.bin", SIZE_MAX - 1, NULL, &theirs, &error), &error);
    bench_require(ours.size == theirs.size && memcmp(ours.data, theirs.data, ours.size) == 0, "the heights differ");
    karst_bytes_release(&ours, NULL);
    karst_bytes_release(&theirs, NULL);
}

int main(void) {
    static const char karst[] = KARST_BINARY_DIR "/bin/karst";
    char folder[] = KARST_BINARY_DIR "/bench/import-XXXXXX", first_folder[4096];
    bench_require(getcwd(first_folder, sizeof first_folder) && mkdtemp(folder) && chdir(folder) == 0, "cannot make %s",
                  folder);
    write_input();
    command ours = {
        (const char *const[]){karst, "import", "terrain", "hills.tif", "-o", "ours/hills.terrain.json", NULL}, "ours",
        0};
    command theirs = {(const char *const[]){"gdal_translate", "-q", "-of", "ENVI", "-ot", "Float32", "hills.tif",
                                            "theirs/hills.bin", NULL},
                      "theirs", 0};
    bench_entrant entrants[] = {{.run = run_command, .user = &ours, .prepare = empty_folder},
                                {.run = run_command, .user = &theirs, .prepare = empty_folder}};
    bench_race(entrants, 2, ROUNDS);
    require_same_heights();
    bench_require(chdir(first_folder) == 0 && nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0,
                  "cannot remove %s", folder);
    bench_ratio("import", entrants[1].seconds / entrants[0].seconds, 0.67, "gdal_translate",
                "8192² floats: %.2f s against %.2f s; %.1f bytes a sample against %.1f", entrants[0].seconds,
                entrants[1].seconds, ours.peak_bytes / SIDE / SIDE, theirs.peak_bytes / SIDE / SIDE);
    return 0;
}
