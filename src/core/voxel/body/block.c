/** The mesh of one block of a body, painted in its own space and then moved to the terrain's. */
#include "core/base/host.h"
#include "core/voxel/body/body.h"
#include "core/voxel/isosurface/isosurface.h"

#include <string.h>

/** The layer of the tile that holds a lattice point. */
static uint8_t layer_at(const karst_body_shape *shape, int32_t x, int32_t y, int32_t z) {
    const karst_body_tile *tile = shape->tiles + shape->tile_count - 1;
    while (tile > shape->tiles && !voxel_boxes_meet(tile->box, (karst_voxel_box){{x, y, z}, {x, y, z}})) {
        tile--;
    }
    return tile->layer;
}

static karst_cave_vertex own_vertex(const karst_body_shape *shape, const karst_sampler *sampler,
                                    const karst_iso_vertex *crossing) {
    const int32_t side = sampler->side;
    const int32_t index = (int32_t)(crossing->edge / 4);
    const int32_t y = index % side, x = index / side % side, z = index / (side * side);
    const int32_t up = crossing->edge % 4 == 0, east = crossing->edge % 4 == 1, north = crossing->edge % 4 == 2;
    const double start = sampler->field[index];
    const float t = surface_fraction(start / (start - sampler->field[index + up + (east + north * side) * side]));
    const int32_t to_rock = start > 0;
    karst_cave_vertex vertex = {
        .x = (float)(x - sampler->margin) + (float)east * t,
        .y = layer_y(&sampler->grid, sampler->first_layer + y + up * (double)t),
        .z = (float)(z - sampler->margin) + (float)north * t,
        .cover = 255,
        .layers = {layer_at(shape, sampler->first_x + x + east * to_rock, sampler->first_layer + y + up * to_rock,
                            sampler->first_z + z + north * to_rock)}};
    karst_cave_vertex_set_normal(
        &vertex,
        axes_out_of(&shape->lattice.axes, (karst_vec3){crossing->normal[1], crossing->normal[0], crossing->normal[2]}));
    return vertex;
}

static void move_to_grid(const karst_body_shape *shape, const karst_sampler *sampler, karst_cave_vertex *vertex) {
    const double voxel = sampler->grid.widest;
    const karst_vec3 own = {(sampler->first_x + sampler->margin + 0.5 + vertex->x) * voxel, vertex->y,
                            (sampler->first_z + sampler->margin + 0.5 + vertex->z) * voxel};
    const karst_vec3 local = vec3_add(shape->lattice.origin, axes_out_of(&shape->lattice.axes, own));
    const karst_vec2 grid = lattice_indices(&shape->ground, (karst_vec2){local.x, local.z});
    vertex->x = (float)(grid.x - shape->stack_x * STACK_SIDE);
    vertex->y = (float)local.y;
    vertex->z = (float)(grid.z - shape->stack_z * STACK_SIDE);
    vertex->cover = 255;
}

static void fit_tree(karst_body_block *block) {
    const karst_cave_block *mesh = &block->mesh;
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        const karst_cave_vertex *v = &mesh->vertices[mesh->indices[i]];
        const karst_tree_box point = {{v->x, v->y, v->z}, {v->x, v->y, v->z}};
        karst_tree_box *leaf = &block->tree.nodes[block->tree.leaf_count + i / 3 / LEAF_TRIANGLES];
        *leaf = i % (3 * (size_t)LEAF_TRIANGLES) == 0 ? point : tree_box_union(*leaf, point);
    }
    box_tree_fit(&block->tree);
    block->mesh.heights = (karst_range){block->tree.nodes[1].low[1], block->tree.nodes[1].high[1]};
}

static karst_body_block *make_block(const karst_body_shape *shape, karst_sampler *sampler,
                                    const karst_isosurface *surface) {
    const size_t leaves = (surface->triangle_count + LEAF_TRIANGLES - 1) / LEAF_TRIANGLES;
    const size_t index_bytes = 3 * surface->triangle_count * sizeof *surface->indices;
    const size_t bytes = sizeof(karst_body_block) + 2 * leaves * sizeof(karst_tree_box) +
                         surface->vertex_count * sizeof(karst_cave_vertex) + index_bytes;
    karst_body_block *block = karst_allocate(sampler->host, 1, bytes);
    if (!block) {
        return NULL;
    }
    karst_tree_box *nodes = (karst_tree_box *)(void *)(block + 1);
    karst_cave_vertex *vertices = (karst_cave_vertex *)(void *)(nodes + 2 * leaves);
    *block =
        (karst_body_block){.mesh = {.x = shape->stack_x,
                                    .z = shape->stack_z,
                                    .vertex_count = (uint32_t)surface->vertex_count,
                                    .triangle_count = (uint32_t)surface->triangle_count,
                                    .vertices = vertices,
                                    .indices = memcpy(vertices + surface->vertex_count, surface->indices, index_bytes)},
                           .references = 1,
                           .bytes = bytes,
                           .tree = {leaves, nodes}};
    for (size_t i = 0; i < surface->vertex_count; i++) {
        vertices[i] = own_vertex(shape, sampler, &surface->vertices[i]);
    }
    karst_sampler_paint(sampler, vertices, surface->vertex_count);
    for (size_t i = 0; i < surface->vertex_count; i++) {
        move_to_grid(shape, sampler, &vertices[i]);
    }
    fit_tree(block);
    return block;
}

bool karst_body_mesh(const karst_body_inputs *inputs, karst_sampler *sampler, karst_body_block **block) {
    const karst_host *host = sampler->host;
    const karst_voxels voxels = {sampler->field, {sampler->side, sampler->side, sampler->side}, sampler->margin};
    karst_isosurface surface = {0};
    bool done = KARST_PICK_KERNEL(host, karst_isosurface_extract)(&voxels, inputs->cases, host, &surface);
    *block = NULL;
    if (done && surface.triangle_count > 0) {
        *block = make_block(inputs->shape, sampler, &surface);
        done = *block != NULL;
    }
    karst_isosurface_release(&surface, host);
    return done;
}
