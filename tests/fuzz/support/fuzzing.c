#include "support/fuzzing.h"

#include "support/testing.h"

#include <zlib.h>

enum { MOST_BYTES = 64 << 20, MOST_STEPS = 200, SIZE_PREFIX = 16, CHECKSUM_BYTES = 4 };

static size_t live_bytes;
static int steps;

void *exact_copy(const void *data, size_t size, size_t zeros) {
    void *copy = calloc(size + zeros > 0 ? size + zeros : 1, 1);
    promise(copy);
    return memcpy(copy, data, size);
}

void put_checksum_right(uint8_t *bytes, size_t size) {
    const uLong checksum = crc32(0, bytes, (uInt)(size - CHECKSUM_BYTES));
    for (size_t i = 0; i < CHECKSUM_BYTES; i++) {
        bytes[size - CHECKSUM_BYTES + i] = (uint8_t)(checksum >> (8 * i));
    }
}

static void *allocate(void *user, size_t size) {
    (void)user;
    char *memory = size < MOST_BYTES - live_bytes ? malloc(SIZE_PREFIX + size) : NULL;
    if (!memory) {
        return NULL;
    }
    memcpy(memory, &size, sizeof size);
    live_bytes += size;
    return memory + SIZE_PREFIX;
}

static void release(void *user, void *memory) {
    (void)user;
    size_t size;
    memcpy(&size, (char *)memory - SIZE_PREFIX, sizeof size);
    live_bytes -= size;
    free((char *)memory - SIZE_PREFIX);
}

static bool go_on(void *user, const char *step, double fraction) {
    (void)user;
    promise(step[0] && fraction >= 0 && fraction <= 1);
    return ++steps < MOST_STEPS;
}

const karst_host *frugal_host(void) {
    static const karst_host host = {
        .struct_size = sizeof host, .thread_count = 1, .allocate = allocate, .release = release, .progress = go_on};
    return &host;
}

void promise_no_leak(void) {
    promise(live_bytes == 0);
    steps = 0;
}

bool succeeded(karst_status status, const karst_error *error) {
    promise(status == KARST_OK ||
            (error->status == status && strlen(error->code) == strlen("KST-0000") && error->message[0]));
    return status == KARST_OK;
}

bool had_room(karst_status status, const karst_error *error) {
    if (!succeeded(status, error) && status != KARST_OUT_OF_MEMORY && status != KARST_CANCELLED) {
        char text[KARST_ERROR_TEXT_SIZE];
        fprintf(stderr, "broken promise: %s\n", karst_error_format(error, text, sizeof text));
        abort();
    }
    return status == KARST_OK;
}

void promise_sound_ground(const karst_terrain *terrain) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    promise(isfinite(info->heights.low) && isfinite(info->heights.high) && info->heights.low <= info->heights.high);
    uint64_t seed = 1;
    for (int i = 0; i < 8; i++) {
        const double x = random_between(&seed, -0.6, 0.6) * info->width;
        const double z = random_between(&seed, -0.6, 0.6) * info->depth;
        const double height = karst_height_at(terrain, x, z);
        promise(isfinite(height) && isfinite(karst_slope_at(terrain, x, z)));
        promise(karst_layer_at(terrain, x, z) < info->layer_count);
        const karst_ray ray = {{x, height + 1, z}, {random_between(&seed, -1, 1), -1, 0.3}, INFINITY};
        karst_hit hit;
        promise(!karst_raycast(terrain, &ray, &hit) || (isfinite(hit.distance) && isfinite(hit.normal.y)));
    }
}

static bool is_in_number(uint8_t byte) {
    return (byte >= '0' && byte <= '9') || byte == '.' || byte == '-';
}

size_t mutate_number(uint8_t *text, size_t size, size_t capacity, uint64_t seed) {
    static const char *const extremes[] = {
        "0",    "1",     "-1",    "2",      "3",      "0.5",      "10",   "85",         "-85",        "255",
        "256",  "16385", "1e6",   "1e9",    "-1e9",   "5e8",      "1e18", "1e308",      "-1e308",     "0.001",
        "1e-6", "1e-9",  "1e-40", "1e-300", "5e-324", "0.999999", "null", "2147483647", "4294967295", "-2147483648"};
    size_t start = size > 0 ? random_bits(&seed) % size : 0;
    while (start < size && !is_in_number(text[start])) {
        start++;
    }
    size_t end = start;
    while (start > 0 && is_in_number(text[start - 1])) {
        start--;
    }
    while (end < size && (is_in_number(text[end]) || text[end] == 'e')) {
        end++;
    }
    const char *extreme = extremes[random_bits(&seed) % COUNT(extremes)];
    const size_t length = strlen(extreme), new_size = size - (end - start) + length;
    if (new_size > capacity) {
        return size;
    }
    memmove(text + start + length, text + end, size - end);
    memcpy(text + start, extreme, length); // NOLINT(bugprone-not-null-terminated-result): it goes inside the text.
    return new_size;
}
