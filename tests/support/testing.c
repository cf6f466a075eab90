#include "support/testing.h"

void skip_if_left_out(const char *message) {
    static const char *const NEEDS[] = {"install wgpu-native", "install GDAL", "needs karst::geo"};
    for (size_t i = 0; ON_WINDOWS && i < COUNT(NEEDS); i++) {
        if (strstr(message, NEEDS[i])) {
            print_message("Skipped from here: %s\n", message);
            skip();
        }
    }
}

void check_near(double actual, double expected, double tolerance, const char *what, const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%s is %.17g, not within %g of %.17g\n", what, actual, tolerance, expected);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part)) {
        print_error("\"%s\" is not in: %s\n", part, text ? text : "(null)");
        _fail(file, line);
    }
}

void check_ok(karst_status status, const karst_error *error, const char *file, int line) {
    if (status != KARST_OK) {
        char text[KARST_ERROR_TEXT_SIZE];
        skip_if_left_out(error ? error->message : "");
        print_error("status %d: %s\n", status, error ? karst_error_format(error, text, sizeof text) : "");
        _fail(file, line);
    }
}

uint32_t random_bits(uint64_t *seed) {
    *seed = *seed * 6364136223846793005ULL + 1442695040888963407ULL;
    return (uint32_t)(((*seed ^ (*seed >> 31)) * 0x9E3779B97F4A7C15ULL) >> 32);
}

double random_between(uint64_t *seed, double low, double high) {
    return low + (high - low) * (random_bits(seed) / 4294967296.0);
}

int32_t random_int(uint64_t *seed, int32_t low, int32_t high) {
    return low + (int32_t)(random_bits(seed) % (uint32_t)(high - low + 1));
}

const char *test_data(const char *relative_path) {
    static char path[4096];
    const char *folder = getenv("KARST_TEST_DATA");
    if (!folder || !folder[0]) {
        skip();
    }
    snprintf(path, sizeof path, "%s/%s", folder, relative_path);
    return path;
}
