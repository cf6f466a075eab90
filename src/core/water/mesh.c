/**
 * The surface of water over one level of the ground. Where that ground has the water's bed, the surface is a sheet on
 * the same triangles, and the shore is where the two cross. A river that is too narrow for that is a ribbon, cut along
 * the ground's triangles and laid on them.
 */
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/water/mesher.h"
#include "karst/maps.h"

enum { MOST_LEVEL = 20 };
enum { MOST_POOL_LEVEL = 6 }; /**< Coarser ground is too far away for its caves to show. */

KARST_DEFINE_DEFAULT(karst_water_mesh_desc, 0)

uint32_t karst_water_add_vertex(water_mesher *work, karst_vec2 at, karst_water_vertex vertex) {
    owned_water_mesh *owner = work->owner;
    const uint32_t number = owner->mesh.vertex_count;
    work->lacks_memory |= number == NO_VERTEX || !karst_reserve(&owner->host, &owner->vertices, &owner->vertex_capacity,
                                                                (size_t)number + 1, sizeof vertex);
    if (!work->lacks_memory) {
        const float northward = work->desc.conventions & KARST_RIGHT_HANDED ? -1.0F : 1.0F;
        const karst_vec2 finest = finest_at(work, at);
        vertex.position[0] = (float)((finest.x - work->origin.x) * work->lattice.step.x);
        vertex.position[2] = (float)((finest.z - work->origin.z) * work->lattice.step.z) * northward;
        vertex.flow[1] *= northward;
        owner->vertices[owner->mesh.vertex_count++] = vertex;
    }
    return number;
}

void karst_water_add_triangle(water_mesher *work, uint32_t a, uint32_t b, uint32_t c) {
    owned_water_mesh *owner = work->owner;
    const size_t first = 3 * (size_t)owner->mesh.triangle_count;
    work->lacks_memory |= !karst_reserve(&owner->host, &owner->indices, &owner->index_capacity, first + 3, sizeof a);
    if (!work->lacks_memory) {
        const bool is_clockwise = work->desc.conventions & KARST_CLOCKWISE;
        owner->indices[first] = a;
        owner->indices[first + 1] = is_clockwise ? c : b;
        owner->indices[first + 2] = is_clockwise ? b : c;
        owner->mesh.triangle_count++;
    }
}

static void add_pool(void *user, const karst_cave_pool *pool) {
    water_mesher *work = user;
    const double stride = 1 << work->lattice.level;
    uint32_t numbers[4];
    for (int i = 0; i < 4; i++) {
        const karst_vec2 corner = {i & 1, i >> 1};
        const karst_water_sample water = karst_pool_sample(pool, &work->lattice, corner);
        numbers[i] = karst_water_add_vertex(
            work, (karst_vec2){(work->cell.x + corner.x) / stride, (work->cell.z + corner.z) / stride},
            (karst_water_vertex){.position = {0, water.level, 0},
                                 .coarser_height = water.level,
                                 .flow = {water.flow[0], water.flow[1]},
                                 .slope = water.slope,
                                 .depth = water.level - pool->floors[i],
                                 .kind = (float)water.kind});
    }
    karst_water_add_triangle(work, numbers[0], numbers[1], numbers[2]);
    karst_water_add_triangle(work, numbers[1], numbers[3], numbers[2]);
}

/** The surfaces in caves, over cells of level 0. They have no coarser form. */
static void add_pools(water_mesher *work, karst_region cells) {
    const karst_flood *flood = &work->network->flood;
    const karst_region squares = region_intersect(region_coarsen(cells, FLOOD_SHIFT), flood->extent);
    for (size_t i = 0; i < region_area(squares); i++) {
        const karst_region square = region_part(squares, 0, i);
        const karst_region part = cells_of_stacks(square, cells);
        for (size_t k = 0, count = flood_square(flood, square.x, square.z) ? region_area(part) : 0; k < count; k++) {
            work->cell = region_part(part, 0, k);
            karst_flood_visit_pools(flood, work->cell.x, work->cell.z, add_pool, work);
        }
    }
}

static void read_ground(water_mesher *work) {
    const int32_t stride = 1 << work->lattice.level;
    const karst_terrain *copy = work->copy.piece;
    const karst_region cells = work->copy.cells;
    const karst_region samples = {work->square.x * stride, work->square.z * stride, PART_PITCH * stride,
                                  PART_PITCH * stride};
    if (!copy || region_is_empty(cells)) {
        karst_read_heights(work->terrain, samples, stride, work->ground);
        return;
    }
    for (int32_t z = 0; z < PART_PITCH; z++) {
        for (int32_t x = 0; x < PART_PITCH; x++) {
            const karst_vec2 grid = {((double)samples.x + x * stride - cells.x) * copy->field.cells_x / cells.width,
                                     ((double)samples.z + z * stride - cells.z) * copy->field.cells_z / cells.depth};
            work->ground[z * PART_PITCH + x] = (float)field_height(&copy->field, KARST_SURFACE_TRIANGLES, grid);
        }
    }
}

static void mesh_part(water_mesher *work, karst_region cells) {
    const karst_lattice *lattice = &work->lattice;
    const karst_vec2 low = lattice_point(lattice, cells.x, cells.z);
    const karst_vec2 high = lattice_point(lattice, cells.x + cells.width, cells.z + cells.depth);
    const double margin = least_ribbon(work);
    const karst_area area = {low.x - margin, low.z - margin, high.x + margin, high.z + margin};
    const karst_water_network *network = work->network;
    const bool is_reached = network && karst_water_reaches(network, karst_water_cells_in(network, area));
    const int32_t stride = 1 << lattice->level;
    const karst_region finest = {cells.x * stride, cells.z * stride, cells.width * stride, cells.depth * stride};
    work->has_flood = network && karst_flood_adds_to(&network->flood, NULL, finest);
    if (!is_reached && !work->has_flood && !(work->desc.with_sea && work->terrain->sea_level > -INFINITY)) {
        return;
    }
    work->cells = cells;
    work->square = (karst_region){cells.x & -PART_CELLS, cells.z & -PART_CELLS, PART_PITCH, PART_PITCH};
    read_ground(work);
    for (size_t i = 0; is_reached && lattice->level > 0 && i < network->parts.river_count; i++) {
        karst_water_add_ribbon(work, &network->parts.rivers[i], area);
    }
    karst_water_add_sheet(work);
    if (work->has_flood && lattice->level <= MOST_POOL_LEVEL) {
        add_pools(work, finest);
    }
}

karst_status karst_water_mesh_over(const karst_terrain *terrain, const karst_water_mesh_desc *given,
                                   karst_ground_copy copy, karst_water_mesh **mesh, karst_error *error) {
    if (!terrain || !mesh) {
        return KARST_FAIL_ARGUMENT(error, "karst_water_mesh_create needs a terrain, and a place for the mesh");
    }
    *mesh = NULL;
    karst_water_mesh_desc desc;
    KARST_TRY(KARST_READ_DESC(karst_water_mesh_desc, &desc, given, error));
    const karst_region all = field_cells(&terrain->field);
    const bool is_whole = (desc.cells.x | desc.cells.z | desc.cells.width | desc.cells.depth) == 0;
    const karst_region cells = is_whole ? all : region_clip(desc.cells, all);
    if (desc.level < 0 || desc.level > MOST_LEVEL || ((cells.x | cells.z) & ((1 << desc.level) - 1))) {
        return KARST_FAIL_ARGUMENT(
            error, "a water mesh needs a level from 0 to %d, and cells that start on a multiple of 2^level",
            MOST_LEVEL);
    }
    owned_water_mesh *owner = karst_allocate_zeroed(&terrain->host, 1, sizeof *owner);
    water_mesher *work = owner ? karst_allocate_zeroed(&terrain->host, 1, sizeof *work) : NULL;
    if (!work) {
        karst_release(&terrain->host, owner);
        return KARST_FAIL_MEMORY(error);
    }
    owner->host = terrain->host;
    work->terrain = terrain;
    work->network = terrain->water;
    work->desc = desc;
    work->copy = copy;
    work->lattice = lattice_of(&terrain->info, CHANNEL_HEIGHTS, desc.level);
    work->owner = owner;
    work->origin = (karst_vec2){cells.x, cells.z};
    const karst_region coarse = region_coarsen(cells, desc.level);
    for (size_t i = 0; !work->lacks_memory && i < region_part_count(coarse, PART_SHIFT); i++) {
        mesh_part(work, region_part(coarse, PART_SHIFT, i));
    }
    const karst_vec2 corner = lattice_point(&work->lattice, coarse.x, coarse.z);
    owner->mesh.origin = (karst_vec3){corner.x, 0, desc.conventions & KARST_RIGHT_HANDED ? -corner.z : corner.z};
    owner->mesh.vertices = owner->vertices;
    owner->mesh.indices = owner->indices;
    const bool lacks_memory = work->lacks_memory;
    karst_release(&terrain->host, work);
    if (lacks_memory) {
        karst_water_mesh_destroy(&owner->mesh);
        return KARST_FAIL_MEMORY(error);
    }
    *mesh = &owner->mesh;
    return KARST_OK;
}

karst_status karst_water_mesh_create(const karst_terrain *terrain, const karst_water_mesh_desc *desc,
                                     karst_water_mesh **mesh, karst_error *error) {
    return karst_water_mesh_over(terrain, desc, (karst_ground_copy){0}, mesh, error);
}

void karst_water_mesh_destroy(karst_water_mesh *mesh) {
    if (mesh) {
        const owned_water_mesh *owner = (const owned_water_mesh *)mesh;
        const karst_host host = owner->host;
        karst_release(&host, owner->vertices);
        karst_release(&host, owner->indices);
        karst_release(&host, owner);
    }
}
