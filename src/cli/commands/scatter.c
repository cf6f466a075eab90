#include "karst/scatter.h"
#include "cli/command.h"
#include "cli/ground.h"
#include "cli/json_output.h"
#include "cli/terminal.h"
#include "karst/query.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LINES_A_WRITE = 512 };

typedef struct instance_listing {
    const karst_terrain *terrain;
    const karst_scatter *scatter;
    uint32_t index;
    karst_scatter_entry entry;
    bool prints;
    uint64_t count;
    uint32_t held_lines;
} instance_listing;

static bool print_instance(void *user, const karst_instance *instance) {
    instance_listing *work = user;
    const karst_scatter_entry *entry = &work->entry;
    cli_print("{\"name\":");
    cli_print_json_string(entry->name);
    cli_print_json_id(instance->id);
    cli_print(",\"position\":");
    cli_print_json_vector(instance->position);
    cli_print(",\"yaw\":");
    cli_print_json_number(instance->yaw);
    cli_print(",\"scale\":");
    cli_print_json_number(instance->scale);
    if (entry->align_to_normal) {
        cli_print(",\"up\":");
        cli_print_json_vector(instance->up);
    }
    cli_print("}\n");
    if (++work->held_lines % LINES_A_WRITE != 0) {
        return true;
    }
    const bool is_sent = cli_release_output(true);
    cli_hold_output();
    return is_sent && !ferror(stdout) && !cli_interrupted();
}

static void print_count(const char *name, uint64_t count) {
    fputs("{\"name\":", stdout);
    cli_print_json_string(name);
    printf(",\"count\":%llu}\n", (unsigned long long)count);
}

/** On a world, a rectangle that does not fit the budget is listed half by half. */
static karst_status list_area(instance_listing *work, karst_vec2 low, karst_vec2 high, karst_error *error) {
    karst_world *world = karst_terrain_get_world(work->terrain);
    const double reach = karst_scatter_get_info(work->scatter, work->index)->reach;
    const karst_vec2 first_read = {low.x - reach, low.z - reach}, last_read = {high.x + reach, high.z + reach};
    const karst_status status = world ? karst_world_wait_for_area(world, first_read, last_read, error) : KARST_OK;
    const karst_terrain_info *info = karst_terrain_get_info(work->terrain);
    const karst_vec2 cells = {(high.x - low.x) / info->spacing_x, (high.z - low.z) / info->spacing_z};
    if (status == KARST_OVER_LIMIT && fmax(cells.x, cells.z) > KARST_WORLD_TILE_SIZE) {
        const karst_vec2 middle = {(low.x + high.x) / 2, (low.z + high.z) / 2};
        const bool is_wide = cells.x > cells.z;
        const karst_status first =
            list_area(work, low, (karst_vec2){is_wide ? middle.x : high.x, is_wide ? high.z : middle.z}, error);
        return first != KARST_OK
                   ? first
                   : list_area(work, (karst_vec2){is_wide ? middle.x : low.x, is_wide ? low.z : middle.z}, high, error);
    }
    if (status != KARST_OK) {
        return status;
    }
    if (world && !karst_world_has_area(world, low, high)) {
        return cli_fail(error, "KST-1202", "a tile of this ground is missing or damaged; bake again to mend the world");
    }
    cli_end_progress();
    cli_hold_output();
    work->count +=
        karst_scatter_visit(work->scatter, work->index, low, high, work->prints ? print_instance : NULL, work);
    if (!cli_release_output(true)) {
        return cli_fail(error, "KST-0002", "out of memory");
    }
    if (ferror(stdout)) {
        return cli_fail(error, CLI_CODE_OUTPUT, "cannot write to standard output: %s", strerror(errno));
    }
    return cli_interrupted() ? cli_fail(error, "KST-0004", "cancelled") : KARST_OK;
}

static karst_status list(const cli_call *call, const karst_terrain *terrain, const karst_scatter *scatter,
                         karst_error *error) {
    static const double EVERYWHERE[] = {-INFINITY, -INFINITY, INFINITY, INFINITY};
    const double *bounds = cli_given(call, "bounds") ? cli_numbers(call, "bounds") : EVERYWHERE;
    const char *name = cli_text(call, "name", NULL);
    const bool counts = cli_given(call, "count");
    bool found = !name;
    const karst_box all = karst_terrain_bounds(terrain);
    const karst_vec2 low = {fmax(fmin(bounds[0], bounds[2]), all.min.x), fmax(fmin(bounds[1], bounds[3]), all.min.z)};
    // A rectangle leaves out its east and north edges, where an instance may have been placed by hand.
    const karst_vec2 high = {fmin(fmax(bounds[0], bounds[2]), nextafter(all.max.x, INFINITY)),
                             fmin(fmax(bounds[1], bounds[3]), nextafter(all.max.z, INFINITY))};
    for (uint32_t i = 0; karst_scatter_get_info(scatter, i); i++) {
        karst_scatter_entry entry = *karst_scatter_get_info(scatter, i)->entry;
        if (name && strcmp(name, entry.name) != 0) {
            continue;
        }
        found = true;
        instance_listing work = {terrain, scatter, i, entry, !counts, 0, 0};
        const karst_status status = low.x < high.x && low.z < high.z ? list_area(&work, low, high, error) : KARST_OK;
        if (status != KARST_OK) {
            return status;
        }
        if (counts) {
            print_count(entry.name, work.count);
        }
    }
    if (!name && !karst_scatter_get_info(scatter, 0) && call->host->warn) {
        karst_error warning;
        cli_fail(&warning, CLI_CODE_USAGE, "the document has no \"scatter\" entries, so there is nothing to list");
        call->host->warn(call->host->user, &warning);
    }
    return found ? KARST_OK : cli_fail(error, CLI_CODE_USAGE, "no entry is called \"%s\"; --count lists them", name);
}

/** Meshes are read too, so that a list is never given for a document that cannot be drawn. */
static bool wants_file(void *user, const karst_document_file *file) {
    (void)user;
    return file->role == KARST_FILE_MODEL || !karst_file_is_for_drawing(file);
}

static karst_status run(const cli_call *call, karst_error *error) {
    karst_load_options loading = karst_load_options_default();
    loading.wants = wants_file;
    const cli_need need = cli_given(call, "bounds") ? CLI_NEEDS_PARTS : CLI_NEEDS_ALL;
    cli_ground ground;
    karst_scatter *scatter = NULL;
    karst_status status = cli_ground_open(call, need, &loading, &ground, error);
    if (status == KARST_OK) {
        status =
            karst_scatter_create(ground.terrain, karst_document_get_info(ground.document)->scatter, &scatter, error);
        if (status != KARST_OK) {
            karst_document_locate(ground.document, error);
        }
    }
    status = status == KARST_OK ? list(call, ground.terrain, scatter, error) : status;
    karst_scatter_destroy(scatter);
    cli_ground_close(&ground);
    return status;
}

static const cli_option options[] = {{"bounds", CLI_NUMBER, "W,S,E,N", .help = "Only within this rectangle, in metres"},
                                     {"name", CLI_TEXT, "NAME", .help = "Only this entry"},
                                     {"count", CLI_FLAG, .help = "One line for each entry, with its name and count"},
                                     CLI_READ_SAVE_OPTION,
                                     CLI_BUDGET_OPTION,
                                     {0}};

const cli_command cli_scatter = {
    .summary = "List every tree, rock and tuft of grass",
    .operands = "DOC",
    .min_operands = 1,
    .max_operands = 1,
    .options = options,
    .details =
        "Each line is JSON: name, id, position, yaw in degrees clockwise from above, and scale. An entry that is\n"
        "aligned to the ground also has up. Grass can run to millions of lines.",
    .example = "karst scatter island.terrain.json --name pines --bounds -100,-100,100,100",
    .run = run};
