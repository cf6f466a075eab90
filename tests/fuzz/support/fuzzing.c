#include "support/fuzzing.h"

#include "karst/water.h"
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

void promise_sound_water(const karst_terrain *terrain) {
    for (int x = 0; x <= 12; x++) {
        karst_water water;
        karst_hit hit;
        promise(!karst_water_at(terrain, x, 0.2, &water) ||
                (water.depth > 0 && isfinite(water.level + water.depth + water.flow.x + water.flow.z)));
        promise(!karst_water_at_point(terrain, (karst_vec3){x, -1.5, 0.2}, &water) || isfinite(water.level));
        promise(!karst_raycast_water(terrain, &(karst_ray){{x, 5, 0}, {0.3, -1, 0.1}, INFINITY}, &hit, &water) ||
                isfinite(hit.distance + hit.normal.y));
    }
    karst_water_mesh_desc desc = karst_water_mesh_desc_default();
    desc.cells = (karst_region){0, 0, 256, 256};
    for (desc.level = 0; desc.level <= 2; desc.level += 2) {
        karst_water_mesh *mesh;
        karst_error error;
        if (had_room(karst_water_mesh_create(terrain, &desc, &mesh, &error), &error)) {
            for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
                promise(mesh->indices[i] < mesh->vertex_count &&
                        isfinite(mesh->vertices[mesh->indices[i]].position[1]));
            }
            karst_water_mesh_destroy(mesh);
        }
    }
}

static bool is_in_number(uint8_t byte) {
    return (byte >= '0' && byte <= '9') || byte == '.' || byte == '-';
}

/** Puts an extreme value in place of one number, and returns the new size. */
static size_t mutate_number(uint8_t *text, size_t size, size_t capacity, uint64_t seed) {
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

/** Absent when seeds are replayed. */
__attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

size_t mutate_json(uint8_t *text, size_t size, size_t capacity, unsigned seed) {
    return seed & 256 ? mutate_number(text, size, capacity, seed) : LLVMFuzzerMutate(text, size, capacity);
}
