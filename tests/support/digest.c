#include "support/digest.h"

#include "support/testing.h"

uint32_t digest_words(const void *words, size_t count) {
    uint32_t digest = 0x811C9DC5U;
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, (const char *)words + 4 * i, sizeof word);
        digest = (digest ^ word) * 0x01000193U;
    }
    return digest;
}

static uint32_t digest_and_free(void *words, size_t count) {
    const uint32_t digest = digest_words(words, count);
    free(words);
    return digest;
}

uint32_t digest_heights(const karst_terrain *terrain) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const size_t count = (size_t)info->samples_x * info->samples_z;
    float *heights = malloc(count * sizeof *heights);
    karst_read_heights(terrain, (karst_region){0, 0, info->samples_x, info->samples_z}, 1, heights);
    return digest_and_free(heights, count);
}

uint32_t digest_control(const karst_terrain *terrain, uint32_t map) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const size_t count = (size_t)info->texels_x * info->texels_z;
    uint8_t *texels = malloc(count * 4);
    karst_read_control(terrain, (karst_region){0, 0, info->texels_x, info->texels_z}, 1, map, texels);
    return digest_and_free(texels, count);
}

uint32_t digest_terrain(const karst_terrain *terrain) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const size_t words = (size_t)info->samples_x * info->samples_z / 4 + 1;
    uint8_t *holes = calloc(words, 4);
    karst_read_holes(terrain, (karst_region){0, 0, info->samples_x, info->samples_z}, 1, holes);
    uint32_t parts[2 + 64] = {digest_heights(terrain), digest_and_free(holes, words)};
    for (uint32_t map = 0; map * 4 < info->layer_count; map++) {
        parts[2 + map] = digest_control(terrain, map);
    }
    return digest_words(parts, COUNT(parts));
}
