#include "cli/support/run.h"

#include "cli/support/spawn.h"

#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MICROSECONDS = 10000, POLL_COUNT = 6000 };

/** Outside the scratch folder, so that tests can count the files in that. */
static int create_capture(const char **path) {
    const char *parent = getenv("TMPDIR");
    char *name = text_of("%s/karst-capture-XXXXXX", parent ? parent : "/tmp");
    const int file = mkstemp(name);
    require(file >= 0, "cannot create %s", name);
    *path = name;
    return file;
}

process start_program(const char *const *arguments) {
    process started;
    const int output = create_capture(&started.output_path);
    const int errors = create_capture(&started.errors_path);
    started.id = spawn(arguments, &started.input, output, errors);
    close(output);
    close(errors);
    return started;
}

void send_input(const process *running, const char *text) {
    for (size_t left = strlen(text); left > 0;) {
        const ssize_t count = write(running->input, text, left);
        if (count < 0) {
            return;
        }
        text += count;
        left -= (size_t)count;
    }
}

const char *wait_for_text(const char *path, const char *part) {
    const char *text = read_file(path, NULL);
    for (int attempt = 0; attempt < POLL_COUNT && !strstr(text, part); attempt++) {
        usleep(POLL_MICROSECONDS);
        text = read_file(path, NULL);
    }
    assert_contains(text, part);
    return text;
}

run_result finish_program(process *running) {
    close(running->input);
    int status = 0;
    require(waitpid(running->id, &status, 0) == running->id, "the program was lost");
    const run_result result = {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                               .output = read_file(running->output_path, NULL),
                               .errors = read_file(running->errors_path, NULL)};
    unlink(running->output_path);
    unlink(running->errors_path);
    return result;
}

run_result run_program(const char *const *arguments, const char *input) {
    process running = start_program(arguments);
    send_input(&running, input);
    return finish_program(&running);
}

run_result check_run(run_result result, int status, const char *part_of_errors, const char *file, int line) {
    // A sanitizer exits with 1 too.
    const bool is_sound = !strstr(result.errors, "Sanitizer") && !strstr(result.errors, "runtime error:");
    if (result.status != status || !strstr(result.errors, part_of_errors) || !is_sound) {
        skip_if_left_out(result.errors);
        print_error("expected status %d and \"%s\", but got %d:\n%s%s", status, part_of_errors, result.status,
                    result.errors, result.output);
        _fail(file, line);
    }
    return result;
}
