#include "cli/ground.h"

/** Up to these sides of a square, a terrain is built whole in about the time that streaming would take. */
static const uint64_t WIDEST_HELD_WHOLE[] = {
    [CLI_NEEDS_ALL] = KARST_MAX_SAMPLES, [CLI_NEEDS_A_VIEW] = 4097, [CLI_NEEDS_PARTS] = 2049};

/** One short key can ask for gigabytes of detail, so past this side it is always streamed. */
enum { WIDEST_WITH_DETAIL = 8193 };

/** Enough for every level of every tile. */
static const uint64_t BYTES_A_SAMPLE = 18;

/** A picture wants every level around its eye. This holds them on any world, for 1080 rows at the usual field of view.
 */
static const size_t VIEW_BUDGET = (size_t)1024 << 20;

static bool wants_none(void *user, const karst_document_file *file) {
    (void)user, (void)file;
    return false;
}

/** Reads the size of a document's grid, and none of its files. */
static karst_status measure(const char *path, const karst_load_options *given, uint64_t *sample_count, bool *fits_whole,
                            karst_error *error) {
    karst_host quiet = *given->host;
    quiet.warn = NULL;
    karst_load_options options = *given;
    options.host = &quiet;
    options.wants = wants_none;
    options.for_streaming = true;
    karst_document *document;
    const karst_status status = karst_document_load(path, &options, &document, error);
    if (status == KARST_OK) {
        const karst_terrain_desc *terrain = karst_document_get_info(document)->terrain;
        const karst_grid grid = karst_terrain_desc_grid(terrain);
        const int32_t most = terrain->detail ? WIDEST_WITH_DETAIL : KARST_MAX_SAMPLES;
        *sample_count = (uint64_t)grid.samples_x * (uint64_t)grid.samples_z;
        *fits_whole = grid.samples_x <= most && grid.samples_z <= most;
        karst_document_destroy(document);
    }
    return status;
}

karst_status cli_ground_load(const cli_call *call, cli_need need, const karst_load_options *options, cli_ground *ground,
                             karst_error *error) {
    const char *path = call->operands[0];
    *ground = (cli_ground){0};
    uint64_t sample_count = 0;
    bool fits_whole = false;
    karst_status status =
        karst_path_is_world(path) ? KARST_OK : measure(path, options, &sample_count, &fits_whole, error);
    if (status != KARST_OK) {
        return status;
    }
    if (fits_whole && sample_count <= WIDEST_HELD_WHOLE[need] * WIDEST_HELD_WHOLE[need]) {
        status = karst_document_load(path, options, &ground->document, error);
        return status == KARST_OK ? karst_document_build(ground->document, &ground->terrain, error) : status;
    }
    karst_world_desc desc = karst_world_desc_default();
    desc.host = options->host;
    if (need == CLI_NEEDS_A_VIEW) {
        desc.budget = VIEW_BUDGET;
        desc.thread_count = KARST_WORLD_ALL_CORES;
    }
    // What is streamed only to start sooner may grow to its whole size, so that no tile has to be built twice.
    if (fits_whole && need == CLI_NEEDS_PARTS && sample_count * BYTES_A_SAMPLE <= SIZE_MAX - desc.budget) {
        desc.budget += (size_t)(sample_count * BYTES_A_SAMPLE);
    }
    desc.budget = cli_given(call, "budget") ? (size_t)(cli_number(call, "budget", 0) * (1 << 20)) : desc.budget;
    status = karst_world_load_with_document(path, &desc, options, &ground->world, &ground->document, error);
    ground->terrain = status == KARST_OK ? karst_world_get_terrain(ground->world) : NULL;
    return status;
}

karst_status cli_ground_open_save(const cli_call *call, const cli_ground *ground, karst_save_mode mode,
                                  karst_error *error) {
    const char *path = cli_text(call, "save", NULL);
    return path ? karst_save_open(ground->terrain, path, mode, error) : KARST_OK;
}

karst_status cli_ground_open(const cli_call *call, cli_need need, const karst_load_options *given, cli_ground *ground,
                             karst_error *error) {
    karst_load_options options = *given;
    options.host = call->host;
    const karst_status status = cli_ground_load(call, need, &options, ground, error);
    return status == KARST_OK ? cli_ground_open_save(call, ground, KARST_SAVE_READ, error) : status;
}

void cli_ground_close(cli_ground *ground) {
    karst_terrain_destroy(ground->terrain);
    karst_world_close(ground->world);
    karst_document_destroy(ground->document);
    *ground = (cli_ground){0};
}

bool cli_ground_is_baked(const cli_ground *ground) {
    return ground->world && karst_world_get_info(ground->world)->document;
}
