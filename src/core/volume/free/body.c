/** Gathers the volumes that tile into bodies, and keeps account of what is stale. */
#include "core/volume/free/body.h"

#include "core/base/desc.h"
#include "core/base/host.h"
#include "core/brush/check.h"
#include "core/terrain/terrain.h"

#include <string.h>

/** Volumes more voxels apart than this stay separate bodies, so that floats keep their precision. */
enum { FARTHEST_TILE = 1 << 15 };

static bool has_tags_of(const karst_volume_desc *volume, const karst_volume_desc *other) {
    bool has_all = true;
    for (uint32_t i = 0; i < other->tag_count; i++) {
        has_all &= karst_brush_matches(&(karst_brush_desc){.tag_count = 1, .tags = &other->tags[i]}, volume->tags,
                                       volume->tag_count);
    }
    return has_all;
}

static bool are_alike(const karst_volume_desc *a, const karst_volume_desc *b) {
    return a->size.x == b->size.x && a->size.y == b->size.y && a->size.z == b->size.z &&
           a->resolution == b->resolution && a->rotation == b->rotation && a->tilt.x == b->tilt.x &&
           a->tilt.z == b->tilt.z && a->smoothing == b->smoothing && a->crumb_size == b->crumb_size &&
           has_tags_of(a, b) && has_tags_of(b, a);
}

/** Finds a volume's voxels, counted from those of the body's first. False when it does not tile with that one. */
static bool place_tile(const karst_body *body, const karst_volume_desc *desc, karst_voxel_box *box) {
    double counts[3];
    const double voxel = karst_volume_voxels(desc, counts);
    const karst_vec3 apart = axes_into(&body->lattice.axes, vec3_subtract(desc->position, body->desc.position));
    const double metres[3] = {apart.x, apart.y, apart.z};
    const double sides[3] = {desc->size.x, desc->size.y, desc->size.z};
    for (int axis = 0; axis < 3; axis++) {
        const double tiles = floor(metres[axis] / sides[axis] + 0.5);
        if (fabs(metres[axis] - tiles * sides[axis]) > voxel / 4 || fabs(tiles * counts[axis]) > FARTHEST_TILE) {
            return false;
        }
        box->low[axis] = (int32_t)(tiles * counts[axis]);
        box->high[axis] = box->low[axis] + (int32_t)counts[axis] - 1;
    }
    return are_alike(&body->desc, desc);
}

static bool start_body(karst_body *body, karst_arena *arena, const karst_volume_desc *desc, size_t most_tiles) {
    const char **tags = karst_arena_allocate(arena, desc->tag_count, sizeof(char *));
    *body = (karst_body){.desc = *desc,
                         .lattice.axes = karst_axes_of(desc->rotation, desc->tilt),
                         .tiles = karst_arena_allocate(arena, most_tiles, sizeof(karst_body_tile))};
    body->desc.tags = tags;
    bool done = tags && body->tiles;
    for (uint32_t i = 0; done && i < desc->tag_count; i++) {
        tags[i] = karst_arena_text(arena, desc->tags[i], strlen(desc->tags[i]));
        done = tags[i] != NULL;
    }
    return done;
}

static bool mark_stale(karst_body *body, const karst_host *host, karst_voxel_box box) {
    if (!karst_reserve(host, &body->stale, &body->stale_capacity, body->stale_count + 1, sizeof box)) {
        return false;
    }
    body->stale[body->stale_count++] = box;
    return true;
}

/** Starts the lattice at the lowest corner of all tiles. */
static bool finish_body(karst_body *body, const karst_terrain *terrain) {
    double counts[3];
    const double voxel = karst_volume_voxels(&body->desc, counts);
    karst_voxel_box all = no_voxels();
    for (size_t i = 0; i < body->tile_count; i++) {
        all = voxel_box_union(all, body->tiles[i].box);
    }
    const karst_vec3 corner = {all.low[0] - counts[0] / 2, all.low[1] - counts[1] / 2, all.low[2] - counts[2] / 2};
    karst_free_lattice *lattice = &body->lattice;
    lattice->origin = vec3_along(body->desc.position, axes_out_of(&lattice->axes, corner), voxel);
    lattice->samples = (karst_lattice){
        {0, 0, all.high[0] - all.low[0] + 1, all.high[2] - all.low[2] + 1}, {voxel / 2, voxel / 2}, {voxel, voxel}};
    lattice->layer_count = all.high[1] - all.low[1] + 1;
    const karst_lattice ground = lattice_of(&terrain->info, CHANNEL_HEIGHTS);
    const karst_vec2 middle = lattice_indices(&ground, (karst_vec2){body->desc.position.x, body->desc.position.z});
    body->stack_x = (int32_t)clamp_double(middle.x / STACK_SIDE, -FARTHEST_LAYER, FARTHEST_LAYER);
    body->stack_z = (int32_t)clamp_double(middle.z / STACK_SIDE, -FARTHEST_LAYER, FARTHEST_LAYER);
    bool done = true;
    for (karst_body_tile *tile = body->tiles; tile < body->tiles + body->tile_count; tile++) {
        for (int axis = 0; axis < 3; axis++) {
            tile->box.low[axis] -= all.low[axis];
            tile->box.high[axis] -= all.low[axis];
        }
        done = done && (tile->fill_height == 0 || mark_stale(body, &terrain->host, tile->box));
    }
    return done;
}

bool karst_bodies_make(karst_bodies *bodies, karst_terrain *terrain, const karst_terrain_desc *desc) {
    bodies->items = karst_arena_allocate(&terrain->arena, desc->volume_count, sizeof *bodies->items);
    bool done = bodies->items != NULL;
    for (uint32_t i = 0; done && i < desc->volume_count; i++) {
        karst_volume_desc volume;
        done = KARST_READ_DESC_AT(karst_volume_desc, &volume, desc->volumes, i, NULL) == KARST_OK;
        karst_body_tile tile = {.fill_height = volume.fill_height, .layer = (uint8_t)volume.layer};
        karst_body *body = bodies->items;
        while (body < bodies->items + bodies->count && !place_tile(body, &volume, &tile.box)) {
            body++;
        }
        if (body == bodies->items + bodies->count) {
            bodies->count++;
            done = start_body(body, &terrain->arena, &volume, desc->volume_count - i) &&
                   place_tile(body, &volume, &tile.box);
        }
        if (done) {
            body->tiles[body->tile_count++] = tile;
        }
    }
    for (size_t i = 0; done && i < bodies->count; i++) {
        done = finish_body(&bodies->items[i], terrain);
    }
    return done;
}

bool karst_body_expect(karst_body *body, const karst_host *host, const karst_brush_desc *brush) {
    karst_solid solid = {0};
    bool done = !karst_volume_takes(&body->desc, brush) || karst_solid_make_free(&solid, brush, &body->lattice, host);
    for (size_t i = 0; done && i < solid.prism_count; i++) {
        done = mark_stale(body, host, solid.prisms[i].box);
    }
    karst_release(host, solid.prisms);
    return done;
}

void karst_bodies_release(karst_bodies *bodies, const karst_host *host) {
    for (size_t i = 0; i < bodies->count; i++) {
        const karst_body *body = &bodies->items[i];
        for (size_t k = 0; k < body->tree.leaf_count; k++) {
            karst_release(host, body->blocks[k]);
        }
        karst_release(host, (const void *)body->blocks);
        karst_release(host, body->tree.nodes);
        karst_release(host, body->stale);
    }
}

size_t karst_bodies_memory(const karst_bodies *bodies) {
    size_t bytes = 0;
    for (size_t i = 0; i < bodies->count; i++) {
        for (size_t k = 0; k < bodies->items[i].tree.leaf_count; k++) {
            bytes += bodies->items[i].blocks[k]->bytes + sizeof(void *) + 2 * sizeof(karst_tree_box);
        }
    }
    return bytes;
}

void karst_volume_blocks(const karst_terrain *terrain, karst_cave_block_callback *callback, void *user) {
    for (size_t i = 0; terrain->caves && i < terrain->caves->bodies.count; i++) {
        const karst_body *body = &terrain->caves->bodies.items[i];
        for (size_t k = 0; k < body->tree.leaf_count; k++) {
            callback(user, &body->blocks[k]->mesh);
        }
    }
}
