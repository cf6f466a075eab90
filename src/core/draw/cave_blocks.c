#include "core/draw/cave_blocks.h"

#include "core/base/host.h"
#include "core/draw/coarsen.h"

#include <stdlib.h>
#include <string.h>

enum {
    PALETTE_LAYERS = 8,
    /** Only a very fine volume has more in one chunk. The rest is left out, so that the nearest chunk always fits. */
    MOST_CHUNK_VERTICES = 3 << 20
};

/** As karst_voxel_vertex() reads them: a header, and then the block's vertices. */
typedef union gpu_vertex {
    struct {
        int32_t x, z;
        uint8_t palette[PALETTE_LAYERS];
    } header;
    struct {
        float x, y, z; /**< In field space, as the normal is. */
        int16_t normal[3], on_ground;
        uint8_t weights[PALETTE_LAYERS]; /**< Of the palette. The ground's own layers have the rest. */
        uint32_t header_word;
    } vertex;
} gpu_vertex;

_Static_assert(sizeof(gpu_vertex) == sizeof(uint32_t) * CAVE_VERTEX_WORDS, "as in voxels.wgsl");

typedef struct karst_gpu_block {
    uint64_t id;
    karst_box box; /**< In field space. */
    karst_heap_range vertices;
    uint32_t *indices; /**< The fine triangles and then the coarse ones, counted from the start of the pool. */
    uint32_t fine_count, coarse_count;
    float coarse_error; /**< Local metres. */
} karst_gpu_block;

static karst_vec3 vertex_place(const karst_cave_block *mesh, const karst_cave_vertex *vertex) {
    return (karst_vec3){mesh->x * KARST_CAVE_BLOCK_SIZE + (double)vertex->x, vertex->y,
                        mesh->z * KARST_CAVE_BLOCK_SIZE + (double)vertex->z};
}

karst_box karst_cave_block_box(const karst_cave_block *mesh) {
    karst_box box = empty_box();
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const karst_vec3 place = vertex_place(mesh, &mesh->vertices[i]);
        box = box_around(box, (karst_box){place, place});
    }
    return box;
}

karst_region karst_cells_nearest(const karst_terrain *terrain, karst_box box) {
    const karst_region all = all_cells(terrain);
    return region_between(
        (int32_t)clamp_double(box.min.x, 0, all.width - 1), (int32_t)clamp_double(box.min.z, 0, all.depth - 1),
        (int32_t)clamp_double(box.max.x, 0, all.width - 1) + 1, (int32_t)clamp_double(box.max.z, 0, all.depth - 1) + 1);
}

/** Picks the layers that cover most of a block, and gives each layer its slot: the first, if it has none. */
static void choose_palette(const karst_cave_block *mesh, uint8_t palette[PALETTE_LAYERS], uint8_t slots[256]) {
    uint64_t totals[256] = {0};
    for (const karst_cave_vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++) {
        for (int i = 0; i < 4; i++) {
            totals[v->layers[i]] += (uint64_t)v->weights[i] * v->cover;
        }
    }
    memset(slots, 0, 256);
    for (int slot = 0; slot < PALETTE_LAYERS; slot++) {
        int most = 0;
        for (int layer = 1; layer < 256; layer++) {
            most = totals[layer] > totals[most] ? layer : most;
        }
        palette[slot] = (uint8_t)most;
        slots[most] = totals[most] > 0 ? (uint8_t)slot : slots[most];
        totals[most] = 0;
    }
}

static void pack_vertices(const karst_cave_block *mesh, const karst_terrain_info *info, uint32_t header_word,
                          gpu_vertex *packed) {
    memset(packed, 0, (mesh->vertex_count + (size_t)1) * sizeof *packed);
    packed->header.x = mesh->x * KARST_CAVE_BLOCK_SIZE;
    packed->header.z = mesh->z * KARST_CAVE_BLOCK_SIZE;
    uint8_t slots[256];
    choose_palette(mesh, packed->header.palette, slots);
    for (const karst_cave_vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++) {
        packed++;
        packed->vertex.x = v->x;
        packed->vertex.y = v->y;
        packed->vertex.z = v->z;
        const karst_vec3 normal =
            vec3_normalize((karst_vec3){v->normal[0] * info->spacing_x, v->normal[1], v->normal[2] * info->spacing_z});
        packed->vertex.normal[0] = (int16_t)(normal.x * INT16_MAX);
        packed->vertex.normal[1] = (int16_t)(normal.y * INT16_MAX);
        packed->vertex.normal[2] = (int16_t)(normal.z * INT16_MAX);
        packed->vertex.on_ground = v->on_ground ? INT16_MAX : 0;
        packed->vertex.header_word = header_word;
        // Rounding the running total keeps the sum.
        for (int i = 0, running = 0; i < 4; running += v->weights[i++] * v->cover) {
            uint8_t *weight = &packed->vertex.weights[slots[v->layers[i]]];
            *weight = (uint8_t)(*weight + (running + v->weights[i] * v->cover) / 255 - running / 255);
        }
    }
}

static void free_block(karst_gpu_block *block, karst_cave_heaps *heaps) {
    karst_heap_free(&heaps->storage, &block->vertices);
    karst_release(&heaps->storage.pools->host, block->indices);
}

static bool upload_block(const karst_cave_block *mesh, karst_cave_heaps *heaps, const karst_terrain_info *info,
                         karst_gpu_block *block) {
    const karst_host *host = &heaps->storage.pools->host;
    const size_t packed_count = mesh->vertex_count + (size_t)1;
    *block =
        (karst_gpu_block){.id = mesh->id, .box = karst_cave_block_box(mesh), .fine_count = 3 * mesh->triangle_count};
    gpu_vertex *packed = karst_allocate(host, packed_count, sizeof *packed);
    block->indices = karst_allocate(host, 2 * (size_t)block->fine_count, sizeof *block->indices);
    const bool done = packed && block->indices &&
                      cave_storage_allocate(&heaps->storage, packed_count * CAVE_VERTEX_WORDS, &block->vertices) &&
                      karst_coarsen_block(mesh, info, host, block->indices + block->fine_count, &block->coarse_count,
                                          &block->coarse_error);
    if (done) {
        memcpy(block->indices, mesh->indices, block->fine_count * sizeof *block->indices);
        if (block->coarse_count == 0) {
            memcpy(block->indices + block->fine_count, mesh->indices, block->fine_count * sizeof *block->indices);
            block->coarse_count = block->fine_count;
        }
        for (uint32_t i = 0; i < block->fine_count + block->coarse_count; i++) {
            block->indices[i] += block->vertices.first / CAVE_VERTEX_WORDS + 1;
        }
        pack_vertices(mesh, info, block->vertices.first, packed);
        karst_heap_write(&heaps->storage, block->vertices.first, packed, block->vertices.count);
    } else {
        free_block(block, heaps);
    }
    karst_release(host, packed);
    return done;
}

static bool upload_indices(karst_cave_chunk *chunk, karst_heap *heap) {
    size_t count = 0;
    chunk->fine_count = 0;
    chunk->coarse_error = 0;
    for (const karst_gpu_block *block = chunk->blocks; block < chunk->blocks + chunk->block_count; block++) {
        count += block->fine_count + block->coarse_count;
        chunk->fine_count += block->fine_count;
        chunk->coarse_error = max_float(chunk->coarse_error, block->coarse_error);
    }
    uint32_t *indices = karst_allocate(&heap->pools->host, count, sizeof *indices);
    const bool done = indices && karst_heap_allocate(heap, count, &chunk->indices);
    if (done) {
        uint32_t *fine = indices, *coarse = indices + chunk->fine_count;
        for (const karst_gpu_block *block = chunk->blocks; block < chunk->blocks + chunk->block_count; block++) {
            memcpy(fine, block->indices, block->fine_count * sizeof *indices);
            memcpy(coarse, block->indices + block->fine_count, block->coarse_count * sizeof *indices);
            fine += block->fine_count;
            coarse += block->coarse_count;
        }
        karst_heap_write(heap, chunk->indices.first, indices, count);
    }
    karst_release(&heap->pools->host, indices);
    return done;
}

typedef struct listed_mesh {
    uint64_t id;
    const karst_cave_block *mesh; /**< NULL once it is found to be on the GPU already. */
} listed_mesh;

/** The blocks that the terrain has for a chunk. */
typedef struct mesh_list {
    const karst_terrain *terrain;
    const karst_host *host;
    karst_region cells;
    listed_mesh *items;
    size_t count, capacity, vertex_count;
    bool out_of_memory;
} mesh_list;

static void list_mesh(void *user, const karst_cave_block *mesh) {
    mesh_list *list = user;
    list->vertex_count += mesh->vertex_count;
    if (mesh->triangle_count == 0 || list->vertex_count > MOST_CHUNK_VERTICES) {
        return;
    }
    if (karst_reserve(list->host, &list->items, &list->capacity, list->count + 1, sizeof *list->items)) {
        list->items[list->count++] = (listed_mesh){mesh->id, mesh};
    } else {
        list->out_of_memory = true;
    }
}

/** A volume's block belongs to the chunk under its first corner. */
static void list_volume_mesh(void *user, const karst_cave_block *mesh) {
    const mesh_list *list = user;
    const karst_vec3 place = vertex_place(mesh, &mesh->vertices[mesh->indices[0]]);
    if (regions_meet(list->cells, karst_cells_nearest(list->terrain, (karst_box){place, place}))) {
        list_mesh(user, mesh);
    }
}

static int compare_ids(const void *first, const void *second) {
    const listed_mesh *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

static void free_unlisted(karst_cave_chunk *chunk, karst_cave_heaps *heaps, const mesh_list *list) {
    size_t kept = 0;
    chunk->box = empty_box();
    for (size_t i = 0; i < chunk->block_count; i++) {
        const listed_mesh key = {.id = chunk->blocks[i].id};
        listed_mesh *listed = list->count > 0 ? bsearch(&key, list->items, list->count, sizeof key, compare_ids) : NULL;
        if (listed) {
            listed->mesh = NULL;
            chunk->box = box_around(chunk->box, chunk->blocks[i].box);
            chunk->blocks[kept++] = chunk->blocks[i];
        } else {
            free_block(&chunk->blocks[i], heaps);
        }
    }
    if (kept != chunk->block_count || kept != list->count) {
        karst_heap_free(&heaps->indices, &chunk->indices);
        chunk->fine_count = 0;
    }
    chunk->block_count = kept;
}

bool karst_blocks_upload(karst_cave_chunk *chunk, karst_cave_heaps *heaps, const karst_terrain *terrain) {
    mesh_list list = {
        .terrain = terrain, .host = &heaps->storage.pools->host, .cells = cave_chunk_cells(terrain, chunk)};
    karst_cave_blocks(terrain, list.cells, list_mesh, &list);
    karst_volume_blocks_over(terrain, list.cells, list_volume_mesh, &list);
    if (list.count > 0) {
        qsort(list.items, list.count, sizeof *list.items, compare_ids);
    }
    free_unlisted(chunk, heaps, &list);
    bool done = !list.out_of_memory &&
                karst_reserve(list.host, &chunk->blocks, &chunk->block_capacity, list.count, sizeof *chunk->blocks);
    for (size_t i = 0; done && i < list.count; i++) {
        if (list.items[i].mesh) {
            karst_gpu_block *block = &chunk->blocks[chunk->block_count];
            done = upload_block(list.items[i].mesh, heaps, karst_terrain_get_info(terrain), block);
            chunk->block_count += done;
            chunk->box = box_around(chunk->box, block->box);
        }
    }
    karst_release(list.host, list.items);
    return done && (chunk->indices.count > 0 || chunk->block_count == 0 || upload_indices(chunk, &heaps->indices));
}

void karst_blocks_evict(karst_cave_chunk *chunk, karst_cave_heaps *heaps) {
    free_unlisted(chunk, heaps, &(mesh_list){0});
    karst_release(&heaps->storage.pools->host, chunk->blocks);
    chunk->blocks = NULL;
    chunk->block_capacity = 0;
}
