/**
 * Elevation in a format that Karst reads itself: a line for the ending of the file's name, and then the file. What is
 * imported must load as a terrain of the size that was reported.
 */
#include "karst/import.h"
#include "support/fuzzing.h"
#include "support/scratch.h"

enum { MOST_SAMPLES_LOADED = 100 * 100 };

static const char *const ENDINGS[] = {"asc\n", "xyz\n", "csv\n", "pfm\n", "r16\n", "r32\n"};

static void stop(void) {
    leave_scratch(NULL);
}

static void import(const char *path) {
    karst_import_desc desc = karst_import_desc_default();
    desc.inputs = &path;
    desc.input_count = 1;
    desc.output = "a.terrain.json";
    desc.textures = false;
    desc.force = true;
    desc.host = frugal_host();
    karst_import_result result = karst_import_result_default();
    karst_load_options options = karst_load_options_default();
    options.host = frugal_host();
    karst_terrain *terrain;
    karst_error error;
    if (!succeeded(karst_import_terrain(&desc, &result, &error), &error) ||
        (int64_t)result.samples_x * result.samples_z > MOST_SAMPLES_LOADED) {
        return;
    }
    // A heightmap is known by its first bytes, and the fuzzer finds heights that spell the signature of a PNG or EXR.
    const karst_status status = karst_terrain_load(desc.output, &options, &terrain, &error);
    if ((status == KARST_OK || !strstr(error.message, " image ")) && had_room(status, &error)) {
        const karst_terrain_info *info = karst_terrain_get_info(terrain);
        promise(info->samples_x == result.samples_x && info->samples_z == result.samples_z);
        promise_sound_ground(terrain);
        karst_terrain_destroy(terrain);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static bool has_started;
    promise(has_started || (enter_scratch(NULL) == 0 && atexit(stop) == 0));
    has_started = true;
    // XML would make it one of the formats that GDAL reads.
    const bool is_own = size >= 4 && !memchr(data, '<', size);
    for (size_t i = 0; is_own && i < COUNT(ENDINGS); i++) {
        if (memcmp(data, ENDINGS[i], 4) == 0) {
            char path[] = "input.___";
            memcpy(strchr(path, '_'), data, 3);
            write_file(path, data + 4, size - 4);
            import(path);
        }
    }
    promise_no_leak();
    return 0;
}
