/** The hashes that the ids of tiles are made of. Whatever can change a tile's bytes must reach one of them. */
#include "core/base/pixels.h"
#include "core/edit/wire/brush_bytes.h"
#include "core/world/bake/baker.h"

#include <string.h>

uint64_t karst_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const uint8_t *next = bytes;
    for (; size >= 4; size -= 4, next += 4) {
        hash = hash_with(hash, next[0] | (uint32_t)next[1] << 8 | (uint32_t)next[2] << 16 | (uint32_t)next[3] << 24);
    }
    for (; size > 0; size--) {
        hash = hash_with(hash, *next++);
    }
    return hash;
}

uint64_t karst_hash_rows(uint64_t hash, const void *items, size_t item_bytes, int32_t columns, karst_region region) {
    for (int32_t z = region.z; items && z < region.z + region.depth; z++) {
        const size_t first = (size_t)z * (size_t)columns + (size_t)region.x;
        hash = karst_hash_bytes(hash, (const uint8_t *)items + first * item_bytes, (size_t)region.width * item_bytes);
    }
    return hash;
}

uint64_t karst_hash_blocks(uint64_t hash, const karst_blocks *blocks, karst_region region) {
    for (int32_t i = 0; blocks->count > 0 && i < block_part_count(region); i++) {
        const karst_region part = block_part(region, i);
        const void *first = blocks_at(blocks, part.x, part.z);
        if (first) {
            hash = karst_hash_rows(hash_with(hash, (uint32_t)i), first, blocks->item_bytes, BLOCK_SIDE,
                                   (karst_region){0, 0, part.width, part.depth});
        }
    }
    return hash;
}

uint64_t karst_hash_brushes(const karst_baker *baker, uint64_t hash, const karst_brush_list *brushes) {
    for (size_t i = 0; i < brushes->count; i++) {
        hash = hash_with(hash, baker->brush_hashes[brushes->items[i]->id - 1]);
    }
    return hash_with(hash, brushes->count);
}

static uint64_t hash_numbers(uint64_t hash, const double *numbers, size_t count) {
    karst_writer writer = {.hash = hash};
    for (size_t i = 0; i < count; i++) {
        karst_put_double(&writer, numbers[i]);
        karst_put(&writer, i, 1); // Stirs in the high bits, which is all that tells 1 from -1.
    }
    return writer.hash;
}

#define HASH_NUMBERS(hash, ...)                                                                                        \
    hash_numbers(hash, (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

static uint64_t hash_noise(const karst_noise_desc *noise) {
    _Static_assert(offsetof(karst_noise_desc, dunes) + sizeof noise->dunes == sizeof *noise, "hash the new field too");
    return HASH_NUMBERS(0, noise->seed, noise->octaves, noise->terraces, noise->height, noise->frequency,
                        noise->lacunarity, noise->persistence, noise->ridged, noise->center.x, noise->center.z,
                        noise->base, noise->warp, noise->island.radius, noise->island.depth, noise->canyons.depth,
                        noise->canyons.width, noise->canyons.spacing, noise->dunes.height, noise->dunes.spacing,
                        noise->dunes.wind);
}

static uint64_t hash_layers(const karst_terrain *recipe) {
    const karst_terrain_info *info = &recipe->info;
    uint64_t hash =
        HASH_NUMBERS(0, info->texels_x, info->texels_z, info->layer_count, info->fallback_layer, recipe->ignifx_edges);
    for (uint32_t i = 0; i < recipe->rules.count; i++) {
        const karst_rule *rule = &recipe->rules.by_layer[i];
        const karst_image *mask = &rule->mask;
        hash = HASH_NUMBERS(hash, rule->layer, rule->band_count, rule->noise_frequency, mask->width, mask->height,
                            mask->channels, mask->type);
        for (const karst_rule_band *band = rule->bands; band < rule->bands + rule->band_count; band++) {
            hash = HASH_NUMBERS(hash, band->measure, band->low, band->high, band->feather, band->noise);
        }
        hash = karst_hash_bytes(hash, mask->pixels, mask->pixels ? karst_image_byte_count(mask) : 0);
    }
    return hash;
}

/** A path that follows the ground takes its heights from far beyond any one tile. */
static uint64_t hash_brush(const karst_brush *brush) {
    karst_writer writer = {0};
    karst_put_brush(&writer, &brush->desc);
    for (int32_t i = 0; brush->desc.follow.enabled && i <= brush->shape.path.segment_count; i++) {
        karst_put_double(&writer, brush->shape.path.nodes[i].height);
    }
    return writer.hash;
}

bool karst_baker_hash_recipe(karst_baker *baker) {
    karst_terrain *recipe = baker->recipe;
    const karst_terrain_info *info = &recipe->info;
    // Another version may make other ground from the same document.
    const uint64_t version = karst_hash_bytes(0, KARST_VERSION, strlen(KARST_VERSION));
    baker->grid_hash = HASH_NUMBERS(version, info->samples_x, info->samples_z, info->width, info->depth);
    baker->noise_hash = hash_noise(&baker->noise);
    baker->layers_hash = hash_layers(recipe);
    const karst_brush_list *brushes = &recipe->stages.brushes;
    baker->brush_hashes = karst_arena_allocate(&recipe->arena, brushes->count, sizeof *baker->brush_hashes);
    for (size_t i = 0; baker->brush_hashes && i < brushes->count; i++) {
        baker->brush_hashes[brushes->items[i]->id - 1] = hash_brush(brushes->items[i]);
    }
    return baker->brush_hashes != NULL;
}
