#include "install/support/shell.h"

run_result run_shell(const char *command) {
    setenv("SOURCE", KARST_SOURCE_DIR, 1);
    setenv("BUILD", KARST_BINARY_DIR, 1);
    return run_program(ARGUMENTS("bash", "-e", "-o", "pipefail", "-c", command), "");
}
