/** Keeping the pages of cells up with the terrain. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/workers.h"
#include "core/objects/objects.h"

enum {
    PAGE_CELLS = OBJECT_PAGE_SIDE * OBJECT_PAGE_SIDE,
    CELLS_BYTES = PAGE_CELLS * sizeof(karst_object_cell) + CACHE_LINE
};

/** Fewer pages than this are filled before threads would have started. */
enum { PAGES_FOR_THREADS = 8 };

static size_t cell_bytes(uint32_t count) {
    return count == 0 ? 0
                      : count * sizeof(karst_object_pose) + (count - 1) / PACKET_OBJECTS * sizeof(karst_circle_packet);
}

typedef struct object_list {
    const karst_host *host;
    karst_bounded_object *items;
    size_t count, capacity;
} object_list;

static bool append_object(void *user, const karst_bounded_object *object) {
    object_list *list = user;
    if (!karst_reserve(list->host, &list->items, &list->capacity, list->count < 16 ? 16 : list->count + 1,
                       sizeof *object)) {
        return false;
    }
    list->items[list->count++] = *object;
    return true;
}

/** Every bound is widened by more than floats lose, as only the exact test may decide. */
static void fill_cell(karst_object_cell *cell, const object_list *list, karst_vec2 corner, double side) {
    cell->low = INFINITY;
    cell->high = -INFINITY;
    for (uint32_t i = 0; i < cell->count || i % PACKET_OBJECTS > 0; i++) {
        karst_circle_packet *packet = (karst_circle_packet *)cell_packet(cell, i - i % PACKET_OBJECTS);
        const karst_bounded_object *object = &list->items[i < cell->count ? i : 0];
        packet->x[i % PACKET_OBJECTS] = (float)(object->pose.position.x - corner.x);
        packet->z[i % PACKET_OBJECTS] = (float)(object->pose.position.z - corner.z);
        packet->radius[i % PACKET_OBJECTS] =
            i < cell->count ? (float)(1.001 * object->radius + 1e-5 * side) : -INFINITY;
        const double slack = 1e-6 * (fabs(object->heights.low) + fabs(object->heights.high));
        cell->low = min_float(cell->low, (float)(object->heights.low - slack));
        cell->high = max_float(cell->high, (float)(object->heights.high + slack));
        cell->poses[i < cell->count ? i : 0] = object->pose;
    }
    for (uint32_t i = 0; i < cell->count; i++) {
        const double share = (list->items[i].heights.high - cell->low) / ((double)cell->high - cell->low);
        karst_circle_packet *packet = (karst_circle_packet *)cell_packet(cell, i - i % PACKET_OBJECTS);
        packet->tops[i % PACKET_OBJECTS] = (uint8_t)min_double(255 * share + 1.01, 255);
    }
}

static bool renew_cell(const karst_objects *objects, karst_object_page *page, int32_t index, object_list *list) {
    const karst_object_grid *grid = &objects->grid;
    const int32_t x = page->x * OBJECT_PAGE_SIDE + index % OBJECT_PAGE_SIDE;
    const int32_t z = page->z * OBJECT_PAGE_SIDE + index / OBJECT_PAGE_SIDE;
    list->count = 0;
    if (x < grid->columns && z < grid->rows &&
        !karst_gather_cell(objects, grid, x, z, (karst_range){-INFINITY, INFINITY}, append_object, list)) {
        return false;
    }
    if (!page->cells && list->count > 0) {
        page->allocation = karst_allocate_zeroed(list->host, 1, CELLS_BYTES);
        if (!page->allocation) {
            return false;
        }
        page->cells = (void *)((char *)page->allocation + (0 - (uintptr_t)page->allocation) % CACHE_LINE);
        page->bytes += CELLS_BYTES;
    }
    karst_object_pose *poses =
        list->count > 0 ? karst_allocate(list->host, 1, cell_bytes((uint32_t)list->count)) : NULL;
    if (!page->cells || (list->count > 0 && !poses)) {
        return list->count == 0;
    }
    karst_object_cell *cell = &page->cells[index];
    page->bytes += cell_bytes((uint32_t)list->count) - cell_bytes(cell->count);
    karst_release(list->host, cell->poses);
    cell->poses = poses;
    cell->count = (uint32_t)list->count;
    fill_cell(cell, list, (karst_vec2){grid->corner.x + x * grid->side, grid->corner.z + z * grid->side}, grid->side);
    return true;
}

static bool renew_page(void *user, uint32_t task) {
    const karst_objects *objects = user;
    karst_object_page *page = objects->stale_pages.items[task];
    object_list list = {.host = &objects->host};
    bool done = true;
    for (int32_t row = 0; done && row < OBJECT_PAGE_SIDE; row++) {
        for (int32_t column = 0; done && page->stale[row] >> column != 0; column++) {
            done =
                !(page->stale[row] >> column & 1) || renew_cell(objects, page, row * OBJECT_PAGE_SIDE + column, &list);
        }
        page->stale[row] = done ? 0 : page->stale[row];
    }
    karst_release(list.host, list.items);
    return done;
}

static karst_region page_cells(int32_t x, int32_t z) {
    return (karst_region){x * OBJECT_PAGE_SIDE, z * OBJECT_PAGE_SIDE, OBJECT_PAGE_SIDE, OBJECT_PAGE_SIDE};
}

/** The list of stale pages always has room for them all. */
static void mark_page(karst_objects *objects, karst_object_page *page, karst_region cells) {
    const karst_region part = page ? region_intersect(cells, page_cells(page->x, page->z)) : (karst_region){0};
    for (int32_t z = part.z; z < part.z + part.depth; z++) {
        page->stale[z % OBJECT_PAGE_SIDE] |= (uint16_t)(((1U << part.width) - 1) << part.x % OBJECT_PAGE_SIDE);
        if (!page->is_listed_stale) {
            page->is_listed_stale = true;
            objects->stale_pages.items[objects->stale_pages.count++] = page;
        }
    }
}

/** The cells within `margin` of part of a grid that cuts the terrain into so many columns and rows. */
static karst_region cells_near(const karst_objects *objects, karst_region part, double columns, double rows,
                               double margin) {
    const karst_object_grid *grid = &objects->grid;
    const double width = -2 * grid->corner.x / columns, depth = -2 * grid->corner.z / rows;
    return region_is_empty(part)
               ? part
               : region_between(grid_index(part.x * width - margin, grid->side, grid->columns),
                                grid_index(part.z * depth - margin, grid->side, grid->rows),
                                grid_index((part.x + part.width) * width + margin, grid->side, grid->columns) + 1,
                                grid_index((part.z + part.depth) * depth + margin, grid->side, grid->rows) + 1);
}

typedef struct index_update {
    karst_objects *objects;
    bool has_new_heights;
} index_update;

static void mark_change(void *user, const karst_terrain *terrain, const karst_change *change) {
    index_update *self = user;
    karst_objects *objects = self->objects;
    const karst_terrain_info *info = &terrain->info;
    const karst_region ground = region_union(region_union(change->normals, change->holes), change->caves);
    const double margin = karst_objects_reach(objects) +
                          objects->footprint_reach * max_double(info->transform.scale.x, info->transform.scale.z);
    // Blending reaches one element further.
    const karst_region cells =
        region_union(cells_near(objects, region_union(region_grow(ground, 1), change->cleared), info->samples_x - 1,
                                info->samples_z - 1, margin),
                     cells_near(objects, region_grow(change->weights, 1), info->texels_x, info->texels_z, margin));
    const karst_region pages = region_coarsen(cells, OBJECT_PAGE_SHIFT);
    const bool is_small = region_area(pages) < objects->pages.count;
    for (size_t i = 0; i < (is_small ? region_area(pages) : objects->pages.count); i++) {
        const karst_region at = is_small ? region_part(pages, 0, i) : pages;
        mark_page(objects, is_small ? objects->table.rows[at.z][at.x] : objects->pages.items[i], cells);
    }
    self->has_new_heights |= !region_is_empty(change->heights);
}

static void release_page(karst_objects *objects, karst_object_page *page) {
    for (int32_t i = 0; page->cells && i < PAGE_CELLS; i++) {
        karst_release(&objects->host, page->cells[i].poses);
    }
    karst_table_remove(&objects->table, &objects->host, page->x, page->z);
    karst_release(&objects->host, page->allocation);
    karst_release(&objects->host, page);
}

/** Those over some of the terrain's cells, as far as the budget goes. False when memory runs out. */
static bool add_pages(karst_objects *objects, karst_region ground) {
    const karst_field *field = &objects->terrain->field;
    const karst_object_grid *grid = &objects->grid;
    const karst_region pages =
        region_coarsen(cells_near(objects, ground, field->cells_x, field->cells_z, 0), OBJECT_PAGE_SHIFT);
    const double each = objects->density * grid->side * grid->side / (grid->scale.x * grid->scale.z);
    const double most =
        (double)KARST_MAX_OBJECT_BYTES / (CELLS_BYTES + 2 * each * PAGE_CELLS * sizeof(karst_object_pose));
    for (size_t i = 0; i < region_area(pages) && (double)objects->pages.count < most; i++) {
        const karst_region at = region_part(pages, 0, i);
        if (objects->table.rows[at.z][at.x]) {
            continue;
        }
        karst_page_list *const lists[] = {&objects->pages, &objects->stale_pages};
        bool has_room = karst_table_reserve(&objects->table, &objects->host, at.z, 1);
        for (size_t k = 0; has_room && k < 2; k++) {
            has_room = karst_reserve(&objects->host, (void *)&lists[k]->items, &lists[k]->capacity,
                                     objects->pages.count + 1, sizeof(void *));
        }
        karst_object_page *page = has_room ? karst_allocate(&objects->host, 1, sizeof *page) : NULL;
        if (!page) {
            return false;
        }
        *page = (karst_object_page){.x = at.x, .z = at.z, .bytes = sizeof *page};
        objects->table.rows[at.z][at.x] = objects->pages.items[objects->pages.count++] = page;
        mark_page(objects, page, page_cells(at.x, at.z));
    }
    return true;
}

static bool add_pages_beneath(karst_objects *objects, const karst_page *tile) {
    bool done =
        !tile || tile->level > 0 ||
        add_pages(objects, region_intersect(tile_cells(tile->x, tile->z), field_cells(&objects->terrain->field)));
    for (int32_t quarter = 0; done && tile && quarter < 4; quarter++) {
        done = add_pages_beneath(objects, tile->finer[quarter]);
    }
    return done;
}

static bool is_over_full_detail(const karst_objects *objects, const karst_object_page *page) {
    const karst_object_grid *grid = &objects->grid;
    const karst_terrain *terrain = objects->terrain;
    karst_region ground = {0};
    for (int32_t end = 0; end < 2; end++) {
        const double x = grid->corner.x + (page->x + end) * OBJECT_PAGE_SIDE * grid->side;
        const double z = grid->corner.z + (page->z + end) * OBJECT_PAGE_SIDE * grid->side;
        ground = region_union(ground, karst_cell_under(&terrain->info, x / grid->scale.x, z / grid->scale.z));
    }
    const karst_region tiles =
        region_coarsen(region_intersect(region_grow(ground, 1), field_cells(&terrain->field)), TILE_SHIFT);
    bool is_over = false;
    for (size_t i = 0; !is_over && i < region_area(tiles); i++) {
        is_over = terrain->field.tiles.rows[region_part(tiles, 0, i).z][region_part(tiles, 0, i).x] != NULL;
    }
    return is_over;
}

/** A world has pages over its full-detail tiles, and a terrain that is held whole has them all. */
static bool choose_pages(karst_objects *objects) {
    const karst_field *field = &objects->terrain->field;
    if (!field->pyramid) {
        return objects->revision > 0 || add_pages(objects, field_cells(field));
    }
    const size_t count = objects->pages.count;
    objects->pages.count = objects->stale_pages.count = 0;
    for (size_t i = 0; i < count; i++) {
        karst_object_page *page = objects->pages.items[i];
        if (!is_over_full_detail(objects, page)) {
            release_page(objects, page);
            continue;
        }
        objects->pages.items[objects->pages.count++] = page;
        objects->stale_pages.items[objects->stale_pages.count] = page;
        objects->stale_pages.count += page->is_listed_stale;
    }
    return add_pages_beneath(objects, field->pyramid);
}

void karst_object_index_release(karst_objects *objects) {
    for (size_t i = 0; i < objects->pages.count; i++) {
        release_page(objects, objects->pages.items[i]);
    }
    karst_release(&objects->host, (const void *)objects->pages.items);
    karst_release(&objects->host, (const void *)objects->stale_pages.items);
    karst_table_release(&objects->table, &objects->host);
    objects->pages = objects->stale_pages = (karst_page_list){0};
    objects->table = (karst_table){0};
    objects->grid = (karst_object_grid){0};
    objects->revision = 0;
}

karst_status karst_objects_update(karst_objects *objects, karst_error *error) {
    if (!objects) {
        return KARST_FAIL_ARGUMENT(error, "karst_objects_update needs objects");
    }
    if (objects->widest_shape == 0) {
        return KARST_OK;
    }
    if (!objects_have_scale(objects)) {
        karst_object_index_release(objects);
        const karst_object_grid grid = karst_object_grid_of(objects);
        const karst_region pages = region_coarsen((karst_region){0, 0, grid.columns, grid.rows}, OBJECT_PAGE_SHIFT);
        KARST_TRY(karst_table_init(&objects->table, &objects->host, pages.width, pages.depth)
                      ? KARST_OK
                      : KARST_FAIL_MEMORY(error));
        objects->grid = grid;
    }
    index_update self = {objects, false};
    const uint64_t revision = karst_terrain_changes(objects->terrain, objects->revision, mark_change, &self);
    KARST_TRY(!self.has_new_heights || choose_pages(objects) ? KARST_OK : KARST_FAIL_MEMORY(error));
    karst_page_list *stale = &objects->stale_pages;
    if (stale->count >= PAGES_FOR_THREADS) {
        karst_workers workers = {.host = &objects->host};
        const karst_status status =
            karst_workers_run(&workers, NULL, renew_page, objects, (uint32_t)stale->count, error);
        karst_workers_stop(&workers);
        KARST_TRY(status);
    }
    for (; stale->count > 0; stale->count--) {
        KARST_TRY(renew_page(objects, (uint32_t)stale->count - 1) ? KARST_OK : KARST_FAIL_MEMORY(error));
        stale->items[stale->count - 1]->is_listed_stale = false;
    }
    objects->revision = revision;
    return KARST_OK;
}
