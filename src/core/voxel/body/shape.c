/** Gathers the volumes that tile into bodies. */
#include "core/voxel/body/body.h"

#include "core/base/desc.h"
#include "core/brush/check.h"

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
    return vec3_equal(a->size, b->size) && a->resolution == b->resolution && a->rotation == b->rotation &&
           a->tilt.x == b->tilt.x && a->tilt.z == b->tilt.z && a->smoothing == b->smoothing &&
           a->crumb_size == b->crumb_size && has_tags_of(a, b) && has_tags_of(b, a);
}

/** Finds a volume's voxels, counted from those of the body's first. False when it does not tile with that one. */
static bool place_tile(const karst_body_shape *shape, const karst_volume_desc *desc, karst_voxel_box *box) {
    double counts[3];
    const double voxel = karst_volume_voxels(desc, counts);
    const karst_vec3 apart = axes_into(&shape->lattice.axes, vec3_subtract(desc->position, shape->desc.position));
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
    return are_alike(&shape->desc, desc);
}

static bool start_body(karst_body_shape *shape, karst_arena *arena, const karst_volume_desc *desc, size_t most_tiles) {
    const char **tags = karst_arena_allocate(arena, desc->tag_count, sizeof(char *));
    *shape = (karst_body_shape){.desc = *desc,
                                .lattice.axes = karst_axes_of(desc->rotation, desc->tilt),
                                .tiles = karst_arena_allocate(arena, most_tiles, sizeof(karst_body_tile))};
    shape->desc.tags = tags;
    bool done = tags && shape->tiles;
    for (uint32_t i = 0; done && i < desc->tag_count; i++) {
        tags[i] = karst_arena_text(arena, desc->tags[i], strlen(desc->tags[i]));
        done = tags[i] != NULL;
    }
    return done;
}

static void find_bounds(karst_body_shape *shape, double voxel) {
    const karst_free_lattice *lattice = &shape->lattice;
    shape->bounds = (karst_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (int corner = 0; corner < 8; corner++) {
        const karst_vec3 own = {corner & 1 ? lattice->samples.grid.width + 1 : -1,
                                corner & 2 ? lattice->layer_count + 1 : -1,
                                corner & 4 ? lattice->samples.grid.depth + 1 : -1};
        const karst_vec3 local = vec3_along(lattice->origin, axes_out_of(&lattice->axes, own), voxel);
        const karst_vec2 grid = lattice_indices(&shape->ground, (karst_vec2){local.x, local.z});
        const karst_vec3 point = {grid.x, local.y, grid.z};
        shape->bounds = (karst_box){vec3_min(shape->bounds.min, point), vec3_max(shape->bounds.max, point)};
    }
    const double last_x = shape->ground.grid.width - 2;
    const double last_z = shape->ground.grid.depth - 2;
    shape->cells = region_between((int32_t)clamp_double(shape->bounds.min.x, 0, last_x),
                                  (int32_t)clamp_double(shape->bounds.min.z, 0, last_z),
                                  (int32_t)clamp_double(shape->bounds.max.x, 0, last_x) + 1,
                                  (int32_t)clamp_double(shape->bounds.max.z, 0, last_z) + 1);
}

/** Starts the lattice at the lowest corner of all tiles. */
static void finish_body(karst_body_shape *shape, const karst_lattice *ground) {
    double counts[3];
    const double voxel = karst_volume_voxels(&shape->desc, counts);
    karst_voxel_box all = no_voxels();
    for (size_t i = 0; i < shape->tile_count; i++) {
        all = voxel_box_union(all, shape->tiles[i].box);
    }
    const karst_vec3 corner = {all.low[0] - counts[0] / 2, all.low[1] - counts[1] / 2, all.low[2] - counts[2] / 2};
    karst_free_lattice *lattice = &shape->lattice;
    lattice->origin = vec3_along(shape->desc.position, axes_out_of(&lattice->axes, corner), voxel);
    lattice->samples = (karst_lattice){.grid = {0, 0, all.high[0] - all.low[0] + 1, all.high[2] - all.low[2] + 1},
                                       .first = {voxel / 2, voxel / 2},
                                       .step = {voxel, voxel}};
    lattice->layer_count = all.high[1] - all.low[1] + 1;
    shape->ground = *ground;
    const karst_vec2 middle = lattice_indices(ground, (karst_vec2){shape->desc.position.x, shape->desc.position.z});
    shape->stack_x = (int32_t)clamp_double(middle.x / STACK_SIDE, -FARTHEST_LAYER, FARTHEST_LAYER);
    shape->stack_z = (int32_t)clamp_double(middle.z / STACK_SIDE, -FARTHEST_LAYER, FARTHEST_LAYER);
    for (karst_body_tile *tile = shape->tiles; tile < shape->tiles + shape->tile_count; tile++) {
        for (int axis = 0; axis < 3; axis++) {
            tile->box.low[axis] -= all.low[axis];
            tile->box.high[axis] -= all.low[axis];
        }
    }
    find_bounds(shape, voxel);
}

karst_body_shape *karst_body_shapes_make(const karst_terrain_desc *desc, const karst_lattice *ground,
                                         karst_arena *arena, size_t *count) {
    karst_body_shape *shapes = karst_arena_allocate(arena, desc->volume_count, sizeof *shapes);
    bool done = shapes != NULL;
    *count = 0;
    for (uint32_t i = 0; done && i < desc->volume_count; i++) {
        karst_volume_desc volume;
        done = KARST_READ_DESC_AT(karst_volume_desc, &volume, desc->volumes, i, NULL) == KARST_OK;
        karst_body_tile tile = {.fill_height = volume.fill_height, .layer = (uint8_t)volume.layer};
        karst_body_shape *shape = shapes;
        while (shape < shapes + *count && !place_tile(shape, &volume, &tile.box)) {
            shape++;
        }
        if (shape == shapes + *count) {
            ++*count;
            done = start_body(shape, arena, &volume, desc->volume_count - i) && place_tile(shape, &volume, &tile.box);
        }
        if (done) {
            shape->tiles[shape->tile_count++] = tile;
        }
    }
    for (size_t i = 0; done && i < *count; i++) {
        finish_body(&shapes[i], ground);
    }
    return done ? shapes : NULL;
}
