/**
 * The command: reading lines, and saving their edits.
 *
 * Answers are held back while there are more lines at hand, so that one write serves them all. With --save, so does one
 * save, as no edit is answered before it is on the disk.
 */
#include "cli/json_output.h"
#include "cli/query/lines.h"
#include "cli/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double LONGEST_HOLD_SECONDS = 0.25;
enum { READ_BYTES = 1 << 16 };

typedef struct query_session {
    query_ground ground;
    bool saves;
    bool is_unsaved;
    double held_since; /**< By cli_seconds(). */
} query_session;

/** Each kind of line is known by its first key. */
static const struct line_kind {
    const char *keys[8];
    query_answerer *answer;
    bool edits;
} KINDS[] = {
    {{"at"}, query_answer_place, false},
    {{"point"}, query_answer_point, false},
    {{"origin", "direction", "maxDistance", "objects", "water"}, query_answer_ray, false},
    {{"dab"}, query_dab, true},
    {{"addBrush"}, query_add_brush, true},
    {{"remove"}, query_remove, true},
    {{"restore"}, query_restore, true},
    {{"place"}, query_place, true},
};

karst_status query_check_keys(const karst_json *object, const char *const *keys, karst_error *error) {
    for (uint32_t i = 0; i < object->count; i++) {
        const char *const *known = keys;
        while (*known && strcmp(*known, object->items[i].key) != 0) {
            known++;
        }
        if (!*known) {
            return cli_fail(error, QUERY_CODE_LINE, "a line with \"%s\" has no key \"%s\"; see karst query --help",
                            keys[0], object->items[i].key);
        }
    }
    return KARST_OK;
}

/** Saves, and then prints the answers that were held back. If the save fails they are dropped, as their edits are lost.
 */
static karst_status send_answers(query_session *session, karst_error *error) {
    karst_status status = session->is_unsaved ? karst_save_write(session->ground.loaded.terrain, error) : KARST_OK;
    session->is_unsaved = false;
    if (!cli_release_output(status == KARST_OK) && status == KARST_OK) {
        status = cli_fail(error, "KST-0002", "out of memory");
    }
    fflush(stdout);
    cli_hold_output();
    session->held_since = cli_seconds();
    return status;
}

static karst_status answer(query_session *session, const karst_json *line, karst_error *error) {
    for (const struct line_kind *kind = KINDS; kind < KINDS + sizeof KINDS / sizeof KINDS[0]; kind++) {
        if (!karst_json_member(line, kind->keys[0])) {
            continue;
        }
        const bool is_saved = kind->edits && session->saves;
        if (is_saved && !session->is_unsaved) {
            send_answers(session, error); // A save that fails must not take earlier answers with it.
        }
        karst_status status = query_check_keys(line, kind->keys, error);
        status = status == KARST_OK ? kind->answer(&session->ground, line, error) : status;
        session->is_unsaved |= is_saved && status == KARST_OK;
        return status;
    }
    return cli_fail(error, QUERY_CODE_LINE,
                    "ask {\"at\": [x, z]}, {\"point\": [x, y, z]} or {\"origin\": [x, y, z], \"direction\": [x, y, z], "
                    "\"maxDistance\": d}, or edit with {\"dab\": {...}}, or addBrush, remove, restore or place");
}

static karst_status take_line(query_session *session, char *text, size_t length, karst_error *error) {
    karst_json *line = NULL;
    karst_error refusal;
    karst_json_blank(text, length);
    if (karst_json_parse(text, length, NULL, &line, &refusal) != KARST_OK ||
        answer(session, line, &refusal) != KARST_OK) {
        cli_print("{\"error\":");
        cli_print_json_string(refusal.message);
        cli_print(",\"code\":");
        cli_print_json_string(refusal.status == KARST_INVALID ? QUERY_CODE_LINE : refusal.code);
        cli_print("}\n");
    }
    karst_json_release(line, NULL);
    return cli_seconds() - session->held_since < LONGEST_HOLD_SECONDS ? KARST_OK : send_answers(session, error);
}

static bool goes_on(karst_status status) {
    return status == KARST_OK && !cli_interrupted() && !ferror(stdout);
}

static karst_status take_input(query_session *session, karst_error *error) {
    cli_text_buffer input = {0};
    karst_status status = KARST_OK;
    cli_hold_output();
    for (size_t count = 1; count > 0 && goes_on(status);) {
        if (!cli_text_reserve(&input, READ_BYTES)) {
            status = cli_fail(error, "KST-0002", "out of memory");
            break;
        }
        count = cli_read_input(input.text + input.size, READ_BYTES);
        session->held_since = cli_seconds();
        const char *end = input.text + input.size + count;
        size_t start = 0;
        for (const char *next = end - count; goes_on(status) && (next = memchr(next, '\n', (size_t)(end - next)));) {
            const size_t length = (size_t)(++next - input.text) - start;
            status = take_line(session, input.text + start, length, error);
            start += length;
        }
        input.size += count - start;
        memmove(input.text, input.text + start, input.size);
        if (count == 0 && input.size > 0 && goes_on(status)) {
            status = take_line(session, input.text, input.size, error);
        }
        status = status == KARST_OK ? send_answers(session, error) : status; // The next read may wait.
    }
    cli_release_output(false);
    free(input.text);
    return status;
}

static karst_status run(const cli_call *call, karst_error *error) {
    karst_load_options options = karst_load_options_default();
    options.textures = false;
    options.host = call->host;
    query_session session = {.saves = cli_given(call, "save")};
    karst_status status = cli_ground_load(call, CLI_NEEDS_PARTS, &options, &session.ground.loaded, error);
    status = status == KARST_OK ? cli_ground_open_save(call, &session.ground.loaded, KARST_SAVE_WRITE, error) : status;
    if (status == KARST_OK) {
        cli_end_progress();
        status = take_input(&session, error);
    }
    karst_objects_destroy(session.ground.objects);
    karst_scatter_destroy(session.ground.scatter);
    cli_ground_close(&session.ground.loaded);
    return status == KARST_OK && cli_interrupted() ? KARST_CANCELLED : status;
}

static const cli_option options[] = {CLI_WRITE_SAVE_OPTION, CLI_BUDGET_OPTION, {0}};

const cli_command cli_query = {
    .summary = "Answer questions about a terrain and take edits, a line of JSON each",
    .operands = "DOC",
    .min_operands = 1,
    .max_operands = 1,
    .options = options,
    .details = "  {\"at\":[x,z]}\n"
               "      gives height, normal, slope, layers, water and hole, of the topmost surface\n"
               "  {\"point\":[x,y,z]}\n"
               "      gives solid, underWater, water, and the floor under the point with its layers\n"
               "  {\"origin\":[x,y,z],\"direction\":[x,y,z],\"maxDistance\":d}\n"
               "      gives hit, and on a hit distance, point, normal and inside; maxDistance may be left out.\n"
               "      With \"objects\":true it sees trees and rocks too, and on one gives object, with name and id\n"
               "      With \"water\":true it stops at the surface of water too, and then gives water\n"
               "  {\"dab\":{\"tool\":\"dig\",\"position\":[x,y,z],\"radius\":3}}\n"
               "      gives ok. The tools are raise, lower, flatten, smooth, paint, erase, dig and build, and\n"
               "      the other keys softness, strength and layer\n"
               "  {\"addBrush\":{...}}\n"
               "      takes a brush as the document would have it, and gives ok and its id\n"
               "  {\"remove\":{\"name\":\"pines\",\"id\":\"...\"}}\n"
               "      takes an instance away, by the id that karst scatter gives; restore brings it back\n"
               "  {\"place\":{\"name\":\"pines\",\"position\":[x,z],\"yaw\":30,\"scale\":1}}\n"
               "      stands one on the ground, or exactly at [x,y,z], and gives ok and its id\n\n"
               "A bad line gives error, and the rest go on. Edits last for the run; with --save, each is on the\n"
               "disk before it is answered. Answers are at full detail; only where a baked world's tile is missing\n"
               "or damaged does one have \"fullDetail\":false.",
    .example = "echo '{\"at\":[10,-20]}' | karst query island.terrain.json",
    .run = run,
};
