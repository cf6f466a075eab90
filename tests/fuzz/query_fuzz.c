/**
 * The standard input of karst query, over a small document or, if it starts with a space, over a bake of that. Each
 * line must get one line of JSON, and a question after them all must still get a height.
 */
#include "cli/command.h"
#include "cli/console.h"
#include "karst/bake.h"
#include "support/fuzzing.h"
#include "support/scratch.h"

#include <jansson.h>

extern const cli_command cli_query;

/** Input comes in pieces, as it does from a pipe. */
enum { PIECE_BYTES = 61 };

static const char DOCUMENT[] =
    "{\"format\": \"karst.terrain\", \"formatVersion\": 2, \"size\": {\"width\": 24, \"depth\": 8, \"height\": 1},"
    " \"resolution\": [25, 9], \"noise\": {}, \"layers\": [{\"name\": \"grass\"}, {\"name\": \"rock\"}],"
    " \"brushes\": [{\"mode\": \"set\", \"position\": [8, -3, 0], \"innerRadius\": 2, \"outerRadius\": 1}],"
    " \"water\": {\"lakes\": [{\"at\": [8, 0], \"level\": -1}]},"
    " \"scatter\": [{\"name\": \"rocks\", \"mesh\": \"rock\", \"density\": 0.05}]}";
static const char LAST_LINE[] = "\n{\"at\": [1, 2]}";

static const char *unread;
static size_t unread_size;

/* The console. Its clock stands still. */

size_t cli_read_input(char *buffer, size_t size) {
    promise(size >= PIECE_BYTES);
    const size_t count = unread_size < PIECE_BYTES ? unread_size : PIECE_BYTES;
    memcpy(buffer, unread, count);
    unread += count;
    unread_size -= count;
    return count;
}

void cli_listen_for_interrupts(void) {
}

bool cli_interrupted(void) {
    return false;
}

bool cli_errors_go_to_terminal(void) {
    return false;
}

double cli_seconds(void) {
    return 0;
}

static void leave(void) {
    leave_scratch(NULL);
}

static void write_files(void) {
    promise(enter_scratch(NULL) == 0 && atexit(leave) == 0);
    write_text("a.terrain.json", DOCUMENT);
    write_text("stamp.r16", "0123456789abcdefgh");
    karst_bake_desc desc = karst_bake_desc_default();
    desc.document = "a.terrain.json";
    desc.folder = "world";
    karst_error error;
    promise(had_room(karst_bake(&desc, NULL, &error), &error));
}

/** Returns what the command printed, which the caller frees. */
static char *run_query(const char *input, size_t size) {
    karst_host host = karst_host_default();
    host.thread_count = 1;
    char document[] = "a.terrain.json", world[] = "world", *operand = input[0] == ' ' ? world : document;
    const cli_call call = {.command = &cli_query, .host = &host, .operands = &operand, .operand_count = 1};
    unread = input;
    unread_size = size;
    char *output;
    size_t output_size;
    FILE *const standard_output = stdout;
    stdout = open_memstream(&output, &output_size);
    karst_error error;
    promise(stdout && had_room(cli_query.run(&call, &error), &error) && fclose(stdout) == 0);
    stdout = standard_output;
    return output;
}

/** Returns the next answer, which the caller releases. */
static json_t *take_answer(const char **output) {
    const char *end = strchr(*output, '\n');
    promise(end);
    json_t *answer = json_loadb(*output, (size_t)(end - *output), JSON_DECODE_INT_AS_REAL, NULL);
    if (!json_is_object(answer)) {
        fprintf(stderr, "%s", *output);
    }
    promise(json_is_object(answer));
    promise(!json_object_get(answer, "error") ||
            (json_string_length(json_object_get(answer, "error")) > 0 &&
             json_string_length(json_object_get(answer, "code")) == strlen("KST-0000")));
    *output = end + 1;
    return answer;
}

/** A stamp names a file. Without slashes or escapes, that is one of the scratch folder. */
static bool may_leave_scratch(const uint8_t *data, size_t size) {
    bool has_brush = false;
    for (size_t i = 0; i + strlen("Brush") <= size; i++) {
        has_brush |= memcmp(data + i, "Brush", strlen("Brush")) == 0;
    }
    return has_brush && (memchr(data, '/', size) || memchr(data, '\\', size));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    return mutate_json(data, size, capacity, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static bool has_files;
    if (!has_files) {
        write_files();
        has_files = true;
    }
    if (may_leave_scratch(data, size)) {
        return 0;
    }
    char *input = exact_copy(data, size, sizeof LAST_LINE);
    memcpy(input + size, LAST_LINE, sizeof LAST_LINE);
    char *output = run_query(input, size + strlen(LAST_LINE));
    const char *next = output;
    for (size_t i = 0; i <= size; i++) {
        if (input[i] == '\n') {
            json_decref(take_answer(&next));
        }
    }
    json_t *last = take_answer(&next);
    promise(json_is_number(json_object_get(last, "height")) && *next == '\0');
    json_decref(last);
    free(output);
    free(input);
    return 0;
}
