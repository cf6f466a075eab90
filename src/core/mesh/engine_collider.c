// Fits the ground to one physics engine: heightfields wherever they can hold it exactly, and a mesh of the rest.
#include "core/base/arena.h"
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/vec3.h"
#include "core/mesh/collider.h"

#include <float.h>
#include <string.h>

enum {
    SMALLEST_SPLIT = 16, /**< Cells a side, below which further heightfields would cost more than triangles do. */
    PHYSX_HOLE = 127,
    PHYSX_TESS_FLAG = 128
};

typedef enum cell_diagonal { DIAGONAL_EITHER, DIAGONAL_FROM_FIRST_SAMPLE, DIAGONAL_OTHER } cell_diagonal;

typedef enum hole_support {
    HOLES_NONE,
    HOLES_BY_SAMPLE, /**< A marked sample removes every triangle that touches it. */
    HOLES_BY_CELL
} hole_support;

/** How an engine reads a heightfield. */
typedef struct engine_layout {
    cell_diagonal diagonal;
    hole_support holes;
    float hole_height;
    bool z_varies_fastest;
    bool origin_at_first_sample; /**< Otherwise it is in the middle. */
    bool centres_heights;        /**< The origin is halfway up the heights, and not at 0. */
    bool is_square;
    bool scales_uniformly;
    bool scales_whole_shape;
    bool winds_clockwise; /**< In a right-handed space. */
} engine_layout;

static const engine_layout layouts[] = {
    [KARST_PHYSICS_BULLET] = {DIAGONAL_EITHER, HOLES_NONE, .centres_heights = true},
    [KARST_PHYSICS_JOLT] = {DIAGONAL_FROM_FIRST_SAMPLE, HOLES_BY_SAMPLE, FLT_MAX, .origin_at_first_sample = true,
                            .is_square = true},
    [KARST_PHYSICS_RAPIER] = {DIAGONAL_OTHER, HOLES_NONE, .z_varies_fastest = true, .scales_whole_shape = true},
    [KARST_PHYSICS_GODOT] = {DIAGONAL_OTHER, HOLES_BY_SAMPLE, NAN, .scales_uniformly = true, .winds_clockwise = true},
    [KARST_PHYSICS_PHYSX] = {DIAGONAL_EITHER, HOLES_BY_CELL, .z_varies_fastest = true, .origin_at_first_sample = true,
                             .centres_heights = true}};

typedef struct owned_collider {
    karst_collider collider;
    karst_host host;
    karst_arena arena; /**< Holds the fields and their arrays. */
    const karst_collider_field **fields;
    size_t field_capacity;
    karst_mesh *mesh;
} owned_collider;

typedef struct collider_fit {
    const karst_terrain *terrain;
    karst_physics_engine engine;
    const engine_layout *layout;
    strided_grid grid;
    const karst_heightfield *source; /**< The whole grid, in rows from the south. */
    karst_vec3 scale;
    bool right_handed;
    bool turned;   /**< A shape's own X runs along -Z, and its Z along +X. */
    uint8_t *held; /**< For each cell of the source, which of its triangles the heightfields hold. */
    owned_collider *owned;
} collider_fit;

static size_t cell_index(const collider_fit *fit, int32_t x, int32_t z) {
    return (size_t)z * (size_t)(fit->source->samples_x - 1) + (size_t)x;
}

static float source_height(const collider_fit *fit, karst_sample sample) {
    const size_t index = (size_t)sample.z * (size_t)fit->source->samples_x + (size_t)sample.x;
    return (float)(fit->source->heights[index] * fit->scale.y);
}

static karst_vec2 cell_size(const collider_fit *fit) {
    return (karst_vec2){fit->source->spacing_x * fit->scale.x, fit->source->spacing_z * fit->scale.z};
}

static bool has_hole(const collider_fit *fit, karst_region cells) {
    for (int32_t z = cells.z; z < cells.z + cells.depth; z++) {
        if (memchr(fit->source->holes + cell_index(fit, cells.x, z), 255, (size_t)cells.width)) {
            return true;
        }
    }
    return false;
}

/** A hole is marked on its cell's south-east corner, which both of that cell's triangles touch. */
static bool is_marked(const collider_fit *fit, karst_region cells, int32_t x, int32_t z) {
    return fit->layout->holes == HOLES_BY_SAMPLE && x > cells.x && z < cells.z + cells.depth &&
           fit->source->holes[cell_index(fit, x - 1, z)];
}

static void record_held_triangles(const collider_fit *fit, karst_region cells) {
    for (int32_t z = cells.z; z < cells.z + cells.depth; z++) {
        for (int32_t x = cells.x; x < cells.x + cells.width; x++) {
            const bool has_diagonal = !is_marked(fit, cells, x + 1, z) && !is_marked(fit, cells, x, z + 1);
            const int halves = (is_marked(fit, cells, x, z) ? 0 : SOUTH_WEST_TRIANGLE) |
                               (is_marked(fit, cells, x + 1, z + 1) ? 0 : NORTH_EAST_TRIANGLE);
            fit->held[cell_index(fit, x, z)] = has_diagonal ? (uint8_t)halves : 0;
        }
    }
}

/** From a shape's own sample to the source's. With `cells` one smaller each way, it does the same for a cell. */
static karst_sample to_source(const collider_fit *fit, karst_region cells, int32_t u, int32_t v) {
    const int32_t along_z = fit->turned ? cells.depth - u : v;
    return (karst_sample){cells.x + (fit->turned ? v : u),
                          cells.z + (fit->right_handed ? cells.depth - along_z : along_z)};
}

static karst_range height_range(const collider_fit *fit, karst_region cells) {
    karst_range range = {INFINITY, -INFINITY};
    for (int32_t z = cells.z; z <= cells.z + cells.depth; z++) {
        for (int32_t x = cells.x; x <= cells.x + cells.width; x++) {
            const double height = source_height(fit, (karst_sample){x, z});
            range = (karst_range){min_double(range.low, height), max_double(range.high, height)};
        }
    }
    return range;
}

static karst_vec3 local_position(const collider_fit *fit, karst_sample sample) {
    return vec3_multiply(karst_sample_position(fit->terrain, strided_sample(&fit->grid, sample.x, sample.z),
                                               fit->right_handed ? KARST_RIGHT_HANDED : 0),
                         fit->scale);
}

/** Everything but the arrays, for a shape that has `size` cells along its own axes. */
static karst_collider_field place_field(const collider_fit *fit, karst_region cells, karst_sample size) {
    const engine_layout *layout = fit->layout;
    const karst_vec2 cell = cell_size(fit);
    karst_collider_field field = {.samples_x = size.x + 1,
                                  .samples_z = size.z + 1,
                                  .scale = {fit->turned ? cell.z : cell.x, 1, fit->turned ? cell.x : cell.z},
                                  .rotation = {0, fit->turned ? sqrt(0.5) : 0, 0, fit->turned ? sqrt(0.5) : 1},
                                  .range = height_range(fit, cells),
                                  .flip_quad_edges = fit->right_handed};
    if (layout->is_square) {
        // Jolt works in blocks of 2 by 2 samples, and needs two blocks a side.
        field.samples_x = field.samples_z = 2 * max_int(divide_up(max_int(size.x, size.z) + 1, 2), 2);
    }
    if (layout->scales_uniformly) {
        field.scale.y = field.scale.z = field.scale.x;
    }
    if (layout->scales_whole_shape) {
        field.scale = (karst_vec3){field.scale.x * size.x, 1, field.scale.z * size.z};
    }
    if (fit->engine == KARST_PHYSICS_PHYSX) {
        field.scale.y = max_double(field.range.high - field.range.low, 1) / (2 * INT16_MAX);
    }
    const karst_vec3 first = local_position(fit, to_source(fit, cells, 0, 0));
    const karst_vec3 last = local_position(fit, to_source(fit, cells, size.x, size.z));
    field.position =
        layout->origin_at_first_sample ? first : (karst_vec3){(first.x + last.x) / 2, 0, (first.z + last.z) / 2};
    field.position.y = layout->centres_heights ? (field.range.low + field.range.high) / 2 : 0;
    return field;
}

karst_box karst_collider_field_extent(karst_physics_engine engine, const karst_collider_field *field) {
    const engine_layout *layout = &layouts[engine];
    const double width = field->scale.x * (layout->scales_whole_shape ? 1 : field->samples_x - 1);
    const double depth = field->scale.z * (layout->scales_whole_shape ? 1 : field->samples_z - 1);
    const double start = layout->origin_at_first_sample ? 0 : -0.5;
    return (karst_box){{start * width, field->range.low - field->position.y, start * depth},
                       {(start + 1) * width, field->range.high - field->position.y, (start + 1) * depth}};
}

static size_t engine_index(const collider_fit *fit, int32_t u, int32_t v, int32_t count_u, int32_t count_v) {
    return fit->layout->z_varies_fastest ? (size_t)u * (size_t)count_v + (size_t)v
                                         : (size_t)v * (size_t)count_u + (size_t)u;
}

static size_t source_cell(const collider_fit *fit, karst_region cells, int32_t u, int32_t v) {
    const karst_sample cell = to_source(fit, (karst_region){cells.x, cells.z, cells.width - 1, cells.depth - 1}, u, v);
    return cell_index(fit, cell.x, cell.z);
}

static void write_layers(const collider_fit *fit, karst_region cells, karst_sample size,
                         const karst_collider_field *field, uint8_t *layers) {
    for (int32_t v = 0; v + 1 < field->samples_z; v++) {
        for (int32_t u = 0; u + 1 < field->samples_x; u++) {
            layers[engine_index(fit, u, v, field->samples_x - 1, field->samples_z - 1)] =
                u < size.x && v < size.z ? fit->source->layers[source_cell(fit, cells, u, v)] : 0;
        }
    }
}

static void write_heights(const collider_fit *fit, karst_region cells, karst_sample size,
                          const karst_collider_field *field, float *heights) {
    for (int32_t v = 0; v < field->samples_z; v++) {
        for (int32_t u = 0; u < field->samples_x; u++) {
            const karst_sample sample = to_source(fit, cells, u, v);
            const bool is_ground = u <= size.x && v <= size.z && !is_marked(fit, cells, sample.x, sample.z);
            heights[engine_index(fit, u, v, field->samples_x, field->samples_z)] =
                is_ground ? (float)(source_height(fit, sample) / field->scale.y) : fit->layout->hole_height;
        }
    }
}

static void write_physx_samples(const collider_fit *fit, karst_region cells, const karst_collider_field *field,
                                karst_physx_sample *samples) {
    for (int32_t u = 0; u < field->samples_x; u++) {
        for (int32_t v = 0; v < field->samples_z; v++) {
            const size_t cell =
                source_cell(fit, cells, min_int(u, field->samples_x - 2), min_int(v, field->samples_z - 2));
            const int32_t material =
                fit->source->holes[cell] ? PHYSX_HOLE : min_int(fit->source->layers[cell], PHYSX_HOLE - 1);
            const double level = (source_height(fit, to_source(fit, cells, u, v)) - field->position.y) / field->scale.y;
            samples[engine_index(fit, u, v, field->samples_x, field->samples_z)] = (karst_physx_sample){
                (int16_t)floor(level + 0.5),
                {(uint8_t)(material | (fit->right_handed ? PHYSX_TESS_FLAG : 0)), (uint8_t)material}};
        }
    }
}

/** False when memory runs out. */
static bool add_field(const collider_fit *fit, karst_region cells) {
    owned_collider *owned = fit->owned;
    const karst_sample size = {fit->turned ? cells.depth : cells.width, fit->turned ? cells.width : cells.depth};
    const karst_collider_field placed = place_field(fit, cells, size);
    const size_t count = (size_t)placed.samples_x * (size_t)placed.samples_z;
    const bool is_physx = fit->engine == KARST_PHYSICS_PHYSX;
    karst_collider_field *field = karst_arena_allocate(&owned->arena, 1, sizeof *field);
    void *samples = karst_arena_allocate(&owned->arena, count, is_physx ? sizeof(karst_physx_sample) : sizeof(float));
    uint8_t *layers = karst_arena_allocate(&owned->arena, count, 1);
    if (!field || !samples || !layers ||
        !karst_reserve(&owned->host, (void *)&owned->fields, &owned->field_capacity, owned->collider.field_count + 1,
                       sizeof(void *))) {
        return false;
    }
    *field = placed;
    if (is_physx) {
        write_physx_samples(fit, cells, field, samples);
        field->physx_samples = samples;
    } else {
        write_heights(fit, cells, size, field, samples);
        field->heights = samples;
    }
    write_layers(fit, cells, size, field, layers);
    field->layers = layers;
    record_held_triangles(fit, cells);
    owned->fields[owned->collider.field_count++] = field;
    return true;
}

/** Halves the cells until each part suits one heightfield, or is small enough to leave to the mesh. */
static bool cover(const collider_fit *fit, karst_region cells) {
    const int32_t longer = max_int(cells.width, cells.depth);
    const bool is_blocked = fit->layout->holes == HOLES_NONE && has_hole(fit, cells);
    const bool is_mostly_padding = fit->layout->is_square && longer > 4 * min_int(cells.width, cells.depth);
    if (longer <= SMALLEST_SPLIT || !(is_blocked || is_mostly_padding)) {
        return is_blocked || add_field(fit, cells);
    }
    karst_region first = cells, second = cells;
    if (cells.width == longer) {
        first.width /= 2;
        second.x += first.width;
        second.width -= first.width;
    } else {
        first.depth /= 2;
        second.z += first.depth;
        second.depth -= first.depth;
    }
    return cover(fit, first) && cover(fit, second);
}

uint32_t karst_engine_conventions(karst_physics_engine engine, bool right_handed) {
    // Karst's own winding, read with a right-handed cross product, faces up only in a right-handed space.
    return (right_handed ? KARST_RIGHT_HANDED : 0U) |
           (right_handed == layouts[engine].winds_clockwise ? KARST_CLOCKWISE : 0U);
}

karst_status karst_engine_check(karst_physics_engine engine, karst_error *error) {
    return (uint32_t)engine < sizeof layouts / sizeof *layouts
               ? KARST_OK
               : KARST_FAIL_ARGUMENT(error, "the physics engine must be bullet, jolt, rapier, godot or physx");
}

static karst_status fit_shapes(const collider_fit *fit, karst_error *error) {
    const karst_heightfield *source = fit->source;
    memset(fit->held, 0, cell_index(fit, 0, source->samples_z - 1));
    // A last row or column that the stride leaves narrower than the others goes to the mesh.
    const karst_region even = {0, 0, (fit->grid.samples.width - 1) / fit->grid.stride,
                               (fit->grid.samples.depth - 1) / fit->grid.stride};
    const karst_vec2 cell = cell_size(fit);
    const bool can_scale = !fit->layout->scales_uniformly || fabs(cell.x - cell.z) <= 1e-7 * cell.x;
    if (can_scale && !region_is_empty(even) && !cover(fit, even)) {
        return KARST_FAIL_MEMORY(error);
    }
    owned_collider *owned = fit->owned;
    const uint32_t conventions = karst_engine_conventions(fit->engine, fit->right_handed);
    KARST_TRY(karst_collider_triangles(fit->terrain, &fit->grid, conventions, fit->held, &owned->mesh, error));
    owned->collider.fields = owned->fields;
    owned->collider.mesh = owned->mesh->triangle_count > 0 ? owned->mesh : NULL;
    return KARST_OK;
}

karst_status karst_collider_create_scaled(const karst_terrain *terrain, karst_physics_engine engine,
                                          const karst_collider_desc *desc, karst_vec3 scale, karst_collider **collider,
                                          karst_error *error) {
    *collider = NULL;
    KARST_TRY(karst_engine_check(engine, error));
    collider_fit fit = {.terrain = terrain, .engine = engine, .layout = &layouts[engine], .scale = scale};
    uint32_t conventions;
    KARST_TRY(karst_collider_read_desc(terrain, desc, &fit.grid, &conventions, error));
    fit.right_handed = (conventions & KARST_RIGHT_HANDED) != 0;
    // With rows along +Z, Karst's diagonal starts at a cell's first sample only in a right-handed space.
    fit.turned = fit.layout->diagonal == (fit.right_handed ? DIAGONAL_OTHER : DIAGONAL_FROM_FIRST_SAMPLE);

    karst_collider_desc plain = karst_collider_desc_default();
    plain.samples = fit.grid.samples;
    plain.stride = fit.grid.stride;
    karst_heightfield *source;
    KARST_TRY(karst_collider_heightfield(terrain, &plain, &source, error));
    fit.source = source;
    fit.held = karst_allocate(&terrain->host, cell_index(&fit, 0, source->samples_z - 1), 1);
    fit.owned = karst_allocate(&terrain->host, 1, sizeof *fit.owned);
    if (fit.owned) {
        *fit.owned = (owned_collider){.host = terrain->host, .arena = {.host = &fit.owned->host}};
    }
    const karst_status status = fit.held && fit.owned ? fit_shapes(&fit, error) : KARST_FAIL_MEMORY(error);
    karst_release(&terrain->host, fit.held);
    karst_heightfield_destroy(source);
    if (status == KARST_OK) {
        *collider = (karst_collider *)fit.owned;
    } else {
        karst_collider_destroy((karst_collider *)fit.owned);
    }
    return status;
}

karst_status karst_collider_create(const karst_terrain *terrain, karst_physics_engine engine,
                                   const karst_collider_desc *desc, karst_collider **collider, karst_error *error) {
    return karst_collider_create_scaled(terrain, engine, desc, (karst_vec3){1, 1, 1}, collider, error);
}

void karst_collider_destroy(karst_collider *collider) {
    if (collider) {
        owned_collider *owned = (owned_collider *)collider;
        const karst_host host = owned->host;
        karst_mesh_destroy(owned->mesh);
        karst_arena_release(&owned->arena);
        karst_release(&host, (void *)owned->fields);
        karst_release(&host, owned);
    }
}
