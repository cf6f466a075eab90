/** In place of libFuzzer: runs a target once on each file of the folder that the argument names. */
#include "support/fuzzing.h"
#include "support/scratch.h"

#include <glob.h>
#include <limits.h>

/** Absolute, as a target may change the working folder. */
static char folder[PATH_MAX];

TEST(every_seed_keeps_the_promises) {
    glob_t found;
    require(glob(text_of("%s/*", folder), 0, NULL, &found) == 0, "%s holds no seeds", folder);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        size_t size;
        const char *seed = read_file(found.gl_pathv[i], &size);
        print_message("%s\n", found.gl_pathv[i]);
        uint8_t *exact = exact_copy(seed, size, 0);
        LLVMFuzzerTestOneInput(exact, size);
        free(exact);
    }
    globfree(&found);
}

int main(int count, char **arguments) {
    if (count != 2 || !realpath(arguments[1], folder)) {
        fprintf(stderr, "Name a folder of seeds.\n");
        return 1;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_seed_keeps_the_promises)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
