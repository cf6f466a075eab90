/** Finds the blocks of free-standing volumes that lie over a region. */
#include "core/surface/cell.h"
#include "core/surface/terrain.h"

typedef struct block_search {
    const karst_field *field;
    karst_region cells;
    karst_cave_block_callback *callback;
    void *user;
} block_search;

static void search_node(const block_search *search, const karst_body *body, size_t node) {
    const karst_box box = tree_box_moved(body->tree.nodes[node], body_corner(body));
    const cell_point low = field_locate(search->field, (karst_vec2){box.min.x, box.min.z});
    const cell_point high = field_locate(search->field, (karst_vec2){box.max.x, box.max.z});
    const karst_region cells = search->cells;
    if (high.x < cells.x || high.z < cells.z || low.x >= (int64_t)cells.x + cells.width ||
        low.z >= (int64_t)cells.z + cells.depth) {
        return;
    }
    if (node >= body->tree.leaf_count) {
        search->callback(search->user, &body->blocks[node - body->tree.leaf_count]->mesh);
        return;
    }
    search_node(search, body, 2 * node);
    search_node(search, body, 2 * node + 1);
}

void karst_volume_blocks_over(const karst_terrain *terrain, karst_region cells, karst_cave_block_callback *callback,
                              void *user) {
    const block_search search = {&terrain->field, cells, callback, user};
    for (size_t i = 0; !region_is_empty(cells) && i < terrain->caves.bodies.count; i++) {
        if (terrain->caves.bodies.items[i].tree.leaf_count > 0) {
            search_node(&search, &terrain->caves.bodies.items[i], 1);
        }
    }
}
