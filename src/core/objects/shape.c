/** Choosing and fitting an entry's collider. */
#include "core/objects/shape.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/model.h"

#include <stdlib.h>
#include <string.h>

/** Trunks go this far under the ground, so that nothing slips beneath one on a slope. */
#define ROOT_DEPTH 1.0
/** The share of a model's height at which its stem is measured. */
#define STEM_HEIGHT 0.08
/** A model whose stem is less than this share of its whole width is a tree. */
#define TREE_STEM_SHARE 0.34

enum { ROCK_VERTICES = 22, ROCK_RINGS = 12 };

static void make_capsule(karst_entry_shape *shape, double radius, double low, double high) {
    const double half_height = max_double((high - low) / 2 - radius, 0);
    shape->forms[0] = (karst_object_shape){KARST_SHAPE_CAPSULE, radius, half_height, 0, 0, NULL, NULL};
    shape->centre.y = (low + high) / 2;
    shape->radius = half_height + radius;
    shape->exists = true;
}

/** A triangle, and its place on a curve that keeps neighbours near (Morton's). */
typedef struct ranked_triangle {
    uint32_t rank, corners[3];
} ranked_triangle;

static int compare_ranks(const void *first, const void *second) {
    const ranked_triangle *a = first, *b = second;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank)
                              : (a->corners[0] > b->corners[0]) - (a->corners[0] < b->corners[0]);
}

static uint32_t morton_rank(const float *point, double radius) {
    uint32_t rank = 0;
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t step = (uint32_t)clamp_double((point[axis] / radius + 1) * 512, 0, 1023);
        for (int bit = 0; bit < 10; bit++) {
            rank |= (step >> bit & 1) << (3 * bit + axis);
        }
    }
    return rank;
}

static bool make_tree(karst_entry_shape *shape, karst_arena *arena) {
    const karst_object_shape *form = &shape->forms[0];
    karst_box_tree *tree = &shape->tree;
    for (tree->leaf_count = 1; tree->leaf_count * SHAPE_LEAF_TRIANGLES < form->triangle_count;) {
        tree->leaf_count *= 2;
    }
    tree->nodes = karst_arena_allocate(arena, 2 * tree->leaf_count, sizeof *tree->nodes);
    if (!tree->nodes) {
        return false;
    }
    for (size_t leaf = 0; leaf < tree->leaf_count; leaf++) {
        karst_tree_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
        const size_t first = 3 * leaf * SHAPE_LEAF_TRIANGLES;
        for (size_t i = first; i < first + (size_t)3 * SHAPE_LEAF_TRIANGLES && i / 3 < form->triangle_count; i++) {
            const float *at = form->positions + 3 * (size_t)form->indices[i];
            box = tree_box_union(box, (karst_tree_box){{at[0], at[1], at[2]}, {at[0], at[1], at[2]}});
        }
        tree->nodes[tree->leaf_count + leaf] = box;
    }
    box_tree_fit(tree);
    return true;
}

/** `indices` is NULL when each triangle has three positions of its own. False when memory runs out. */
static bool make_mesh(karst_entry_shape *shape, const float *given, uint32_t vertex_count, const uint32_t *indices,
                      uint32_t triangle_count, karst_arena *arena) {
    const size_t number_count = 3 * (size_t)vertex_count, index_count = 3 * (size_t)triangle_count;
    float *positions = karst_arena_allocate(arena, 2 * number_count, sizeof *positions);
    uint32_t *sorted = karst_arena_allocate(arena, 2 * index_count, sizeof *sorted);
    ranked_triangle *ranked = positions && sorted ? karst_allocate(arena->host, triangle_count, sizeof *ranked) : NULL;
    if (!ranked) {
        return false;
    }
    for (size_t i = 0; i < number_count; i++) {
        positions[i] = given[i];
        positions[number_count + i] = i % 3 == 2 ? -given[i] : given[i];
        shape->radius = max_double(shape->radius, vec3_length(vec3_of_floats(given + i / 3 * 3)));
    }
    for (uint32_t i = 0; i < triangle_count; i++) {
        for (uint32_t k = 0; k < 3; k++) {
            ranked[i].corners[k] = indices ? indices[3 * i + k] : 3 * i + k;
        }
        // A hull is small, and keeps the order in which its faces came.
        ranked[i].rank = indices ? i : morton_rank(given + 3 * (size_t)ranked[i].corners[0], shape->radius + 1e-9);
    }
    qsort(ranked, triangle_count, sizeof *ranked, compare_ranks);
    for (size_t i = 0; i < index_count; i++) {
        sorted[i] = ranked[i / 3].corners[i % 3];
        sorted[index_count + i] = ranked[i / 3].corners[2 - i % 3];
    }
    karst_release(arena->host, ranked);
    shape->forms[0] = (karst_object_shape){KARST_SHAPE_MESH, 0, 0, vertex_count, triangle_count, positions, sorted};
    shape->exists = true;
    return make_tree(shape, arena);
}

/** Of triangles that each have three positions. Where they lie in one plane, they stay a mesh. */
static bool make_hull(karst_entry_shape *shape, const float *given, uint32_t triangle_count, uint32_t most_vertices,
                      karst_arena *arena) {
    karst_hull hull;
    if (!karst_hull_make(&hull, given, 3 * (size_t)triangle_count, most_vertices)) {
        return make_mesh(shape, given, 3 * triangle_count, NULL, triangle_count, arena);
    }
    float positions[HULL_MAX_VERTICES * 3];
    for (size_t i = 0; i < hull.vertex_count; i++) {
        store_vec3(positions + 3 * i, hull.vertices[i]);
    }
    karst_hull_plane *planes = karst_arena_allocate(arena, hull.face_count, sizeof *planes);
    if (!planes || !make_mesh(shape, positions, hull.vertex_count, hull.faces[0], hull.face_count, arena)) {
        return false;
    }
    karst_object_shape *form = &shape->forms[0];
    for (size_t i = 0; i < hull.face_count; i++) {
        planes[i] = karst_plane_of(shape_corner(form, i, 0), shape_corner(form, i, 1), shape_corner(form, i, 2));
    }
    form->kind = KARST_SHAPE_HULL;
    shape->planes = planes;
    return true;
}

/** Every shape of the built-in rock is near one ellipsoid. The hull's corners are a little outside that, and its faces
 * inside. */
static bool make_rock(karst_entry_shape *shape, karst_arena *arena) {
    float points[ROCK_RINGS * 2 * ROCK_RINGS][3];
    for (int ring = 0; ring < ROCK_RINGS; ring++) {
        const double latitude = 180.0 * (ring + 0.5) / ROCK_RINGS;
        for (int i = 0; i < 2 * ROCK_RINGS; i++) {
            const double longitude = 180.0 * i / ROCK_RINGS, across = karst_sin_degrees(latitude);
            store_vec3(points[ring * 2 * ROCK_RINGS + i],
                       (karst_vec3){0.96 * across * karst_cos_degrees(longitude), 0.66 * karst_cos_degrees(latitude),
                                    0.75 * across * karst_sin_degrees(longitude)});
        }
    }
    shape->centre.y = 0.2;
    return make_hull(shape, points[0], ROCK_RINGS * 2 * ROCK_RINGS / 3, ROCK_VERTICES, arena);
}

static bool make_built_in(karst_entry_shape *shape, const char *mesh, karst_arena *arena) {
    static const struct {
        const char *mesh;
        double radius, height;
    } TRUNKS[] = {{"pine", 0.25, 14}, {"broadleaf", 0.33, 4.2}, {"birch", 0.16, 10}, {"snag", 0.24, 7}};
    for (size_t i = 0; i < sizeof TRUNKS / sizeof *TRUNKS; i++) {
        if (strcmp(mesh, TRUNKS[i].mesh) == 0) {
            make_capsule(shape, TRUNKS[i].radius, -ROOT_DEPTH, TRUNKS[i].height);
        }
    }
    if (strcmp(mesh, "log") == 0) {
        make_capsule(shape, 0.25, -2.2, 2.2);
        shape->centre.y = 0.15;
        shape->lies_along_x = true;
    }
    return strcmp(mesh, "rock") != 0 || make_rock(shape, arena);
}

/** The triangles of a model's finest level that are not leaves, with three positions each. */
typedef struct solid_part {
    float *positions;
    uint32_t triangle_count;
    double top, widest; /**< `widest` is of the leaves too, around the model's axis. */
} solid_part;

static bool read_solid_part(const karst_model *model, const karst_host *host, solid_part *solid) {
    solid->positions = karst_allocate(host, (size_t)model->index_count + 1, 3 * sizeof(float));
    size_t count = 0;
    for (const karst_model_part *part = model->parts; solid->positions && part < model->parts + model->part_count;
         part++) {
        for (uint32_t i = 0; part->level == 0 && i < part->index_count && count < model->index_count; i++) {
            const float *at = model->vertices[part->first_vertex + model->indices[part->first_index + i]].position;
            solid->widest = max_double(solid->widest, sqrt((double)at[0] * at[0] + (double)at[2] * at[2]));
            if (part->translucency <= 0) {
                solid->top = max_double(solid->top, at[1]);
                memcpy(solid->positions + 3 * count++, at, 3 * sizeof(float));
            }
        }
    }
    solid->triangle_count = (uint32_t)(count / 3);
    return solid->positions != NULL;
}

/** The box on the map around where the triangles cross a height. Its `min.x` is infinite when none does. */
static karst_box cross_section(const solid_part *solid, double height) {
    karst_box box = {{INFINITY, 0, INFINITY}, {-INFINITY, 0, -INFINITY}};
    for (size_t i = 0; i < 3 * (size_t)solid->triangle_count; i++) {
        const karst_vec3 from = vec3_of_floats(solid->positions + 3 * i);
        const karst_vec3 to = vec3_of_floats(solid->positions + 3 * (i / 3 * 3 + (i + 1) % 3));
        if ((from.y < height) != (to.y < height)) {
            const karst_vec3 at = vec3_mix(from, to, (height - from.y) / (to.y - from.y));
            box = (karst_box){vec3_min(box.min, at), vec3_max(box.max, at)};
        }
    }
    return box;
}

static bool fit(karst_entry_shape *shape, const solid_part *solid, karst_collider_kind kind, karst_arena *arena) {
    const karst_box stem = cross_section(solid, STEM_HEIGHT * solid->top);
    const double radius = (stem.max.x - stem.min.x + stem.max.z - stem.min.z) / 4;
    const bool is_tree = radius < TREE_STEM_SHARE * solid->widest && solid->top > 4 * radius;
    if (radius > 0 && (kind == KARST_COLLIDER_TRUNK || (kind == KARST_COLLIDER_AUTOMATIC && is_tree))) {
        shape->centre = vec3_mix(stem.min, stem.max, 0.5);
        make_capsule(shape, radius, -ROOT_DEPTH - radius, solid->top);
        return true;
    }
    return kind == KARST_COLLIDER_MESH
               ? make_mesh(shape, solid->positions, 3 * solid->triangle_count, NULL, solid->triangle_count, arena)
               : make_hull(shape, solid->positions, solid->triangle_count, HULL_MAX_VERTICES, arena);
}

static karst_status make_from_model(karst_entry_shape *shape, const karst_scatter_entry *entry, karst_arena *arena,
                                    karst_error *error) {
    karst_model model;
    KARST_TRY(karst_model_check(entry->model, error));
    KARST_TRY(KARST_READ_DESC(karst_model, &model, entry->model, error));
    shape->foot = karst_model_find_foot(&model, entry);
    const uint32_t authored = model.collision_triangle_count;
    if (entry->collider == KARST_COLLIDER_AUTOMATIC && authored > 0) {
        return make_mesh(shape, model.collision_positions, 3 * authored, NULL, authored, arena)
                   ? KARST_OK
                   : KARST_FAIL_MEMORY(error);
    }
    solid_part solid = {0};
    const bool done = read_solid_part(&model, arena->host, &solid) &&
                      (solid.triangle_count == 0 || fit(shape, &solid, entry->collider, arena));
    karst_release(arena->host, solid.positions);
    return done ? KARST_OK : KARST_FAIL_MEMORY(error);
}

karst_status karst_entry_shape_make(karst_entry_shape *shape, const karst_scatter_entry *entry, bool is_ground_cover,
                                    karst_arena *arena, karst_error *error) {
    if (entry->collider == KARST_COLLIDER_NONE || (entry->collider == KARST_COLLIDER_AUTOMATIC && is_ground_cover) ||
        (!entry->model && !entry->mesh)) {
        return KARST_OK;
    }
    if (entry->model) {
        KARST_TRY(make_from_model(shape, entry, arena, error));
    } else if (!karst_model_is_built_in(entry->mesh) || entry->collider != KARST_COLLIDER_AUTOMATIC) {
        return KARST_FAIL(
            error, KARST_INVALID, KARST_CODE_MODEL,
            "the collider of \"%s\" comes from its model, which has not been loaded; load the document with its models",
            entry->name);
    } else if (!make_built_in(shape, entry->mesh, arena)) {
        return KARST_FAIL_MEMORY(error);
    }
    const karst_object_shape own = shape->forms[0];
    for (uint32_t conventions = 1; conventions < 4; conventions++) {
        shape->forms[conventions] = own;
        if (own.positions) {
            shape->forms[conventions].positions += conventions & KARST_RIGHT_HANDED ? 3 * (size_t)own.vertex_count : 0;
            shape->forms[conventions].indices += conventions & KARST_CLOCKWISE ? 3 * (size_t)own.triangle_count : 0;
        }
    }
    const bool stays_upright = own.kind == KARST_SHAPE_CAPSULE && !shape->lies_along_x && !entry->align_to_normal;
    shape->reach = stays_upright ? own.radius + vec3_length((karst_vec3){shape->centre.x, 0, shape->centre.z})
                                 : shape->radius + vec3_length(shape->centre);
    return KARST_OK;
}
