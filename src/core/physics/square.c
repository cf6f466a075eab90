/** Making the shapes of one square, and keeping those that it has already. */
#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/mesh/collider.h"
#include "core/physics/physics.h"

/** Under this, in metres or in a quaternion's components, two poses differ only by rounding. */
#define SAME_POSE 1e-6

/** A shape as its maker gives it. The arrays are borrowed, and `positions` are yet to be scaled. */
typedef struct shape_draft {
    karst_physics_shape shape;
    karst_vec3 scale;
    frame_pose pose;
    karst_box extent; /**< Where there are no positions to take it from. */
} shape_draft;

typedef struct square_update {
    karst_physics *physics;
    physics_square *square;
    karst_map *shapes;
    karst_collider_desc region;
} square_update;

/** A heightfield's samples or a mesh's positions, then the indices, then the layers. */
typedef struct shape_arrays {
    const void *data[3];
    size_t sizes[3];
} shape_arrays;

static shape_arrays arrays_of(const karst_physics_shape *shape) {
    const karst_collider_field *field = shape->field;
    if (field) {
        const size_t columns = (size_t)field->samples_x, rows = (size_t)field->samples_z;
        const size_t sample_size = field->heights ? sizeof *field->heights : sizeof *field->physx_samples;
        return (shape_arrays){
            {field->heights ? (const void *)field->heights : field->physx_samples, NULL, field->layers},
            {columns * rows * sample_size, 0, (columns - 1) * (rows - 1)}};
    }
    return (shape_arrays){{shape->positions, shape->indices, shape->layers},
                          {3 * sizeof(float) * shape->vertex_count, 3 * sizeof(uint32_t) * shape->triangle_count,
                           shape->layers ? shape->triangle_count : 0}};
}

/** An object's form follows from its entry and its scale. Its pose is left out, so that it can ride on the ground. */
static uint64_t hash_form(const shape_draft *draft) {
    const karst_physics_shape *shape = &draft->shape;
    uint64_t hash = HASH_NUMBERS(karst_hash_finish(shape->object.id), shape->object.entry, draft->scale.x,
                                 draft->scale.y, draft->scale.z);
    if (shape->object.entry != KARST_NO_ENTRY) {
        return hash;
    }
    const shape_arrays arrays = arrays_of(shape);
    for (int i = 0; i < 3; i++) {
        hash = karst_hash_bytes(hash, arrays.data[i], arrays.sizes[i]);
    }
    const karst_vec3 at = draft->pose.position;
    const karst_collider_field field = shape->field ? *shape->field : (karst_collider_field){0};
    return HASH_NUMBERS(hash, at.x, at.y, at.z, field.samples_x, field.scale.x, field.scale.y, field.scale.z);
}

static karst_box scale_positions(float *positions, uint32_t count, karst_vec3 scale) {
    karst_box extent = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (float *at = positions; at < positions + 3 * (size_t)count; at += 3) {
        store_vec3(at, vec3_multiply(load_vec3(at), scale));
        extent = (karst_box){vec3_min(extent.min, load_vec3(at)), vec3_max(extent.max, load_vec3(at))};
    }
    return extent;
}

static kept_shape *copy_draft(const karst_host *host, const shape_draft *draft) {
    const shape_arrays arrays = arrays_of(&draft->shape);
    kept_shape *kept = karst_allocate(host, 1, sizeof *kept + arrays.sizes[0] + arrays.sizes[1] + arrays.sizes[2]);
    if (!kept) {
        return NULL;
    }
    *kept = (kept_shape){.shape = draft->shape, .pose = draft->pose, .extent = draft->extent, .news = NEWS_ADDED};
    void *copies[3];
    char *next = (char *)(kept + 1);
    for (int i = 0; i < 3; next += arrays.sizes[i++]) {
        copies[i] = arrays.sizes[i] > 0 ? memcpy(next, arrays.data[i], arrays.sizes[i]) : NULL;
    }
    if (draft->shape.field) {
        kept->field = *draft->shape.field;
        kept->field.heights = kept->field.heights ? copies[0] : NULL;
        kept->field.physx_samples = kept->field.physx_samples ? copies[0] : NULL;
        kept->field.layers = copies[2];
        kept->shape.field = &kept->field;
    } else if (copies[0]) {
        kept->extent = scale_positions(copies[0], draft->shape.vertex_count, draft->scale);
        kept->shape.positions = copies[0];
        kept->shape.indices = copies[1];
        kept->shape.layers = copies[2];
    }
    return kept;
}

static bool poses_agree(frame_pose a, frame_pose b) {
    const double alike = vec3_dot(a.rotation.axis, b.rotation.axis) + a.rotation.w * b.rotation.w;
    const double sign = alike < 0 ? -1 : 1; // A quaternion and its negative are the same rotation.
    return vec3_length(vec3_subtract(a.position, b.position)) < SAME_POSE &&
           vec3_length(vec3_along(a.rotation.axis, b.rotation.axis, -sign)) < SAME_POSE &&
           fabs(a.rotation.w - sign * b.rotation.w) < SAME_POSE;
}

/** False when memory runs out. */
static bool keep_shape(const square_update *job, const shape_draft *draft) {
    const karst_host *host = &job->physics->host;
    const uint64_t key = hash_form(draft);
    kept_shape *kept = karst_map_get(job->shapes, key);
    if (!kept) {
        kept = karst_map_reserve(job->shapes, host, 1) ? copy_draft(host, draft) : NULL;
        if (!kept) {
            return false;
        }
        kept->key = key;
        karst_map_put(job->shapes, key, kept);
    } else if (!poses_agree(kept->pose, draft->pose)) {
        kept->pose = draft->pose;
        kept->news = kept->news == NEWS_NONE ? NEWS_MOVED : kept->news;
    }
    kept->renewal = job->physics->renewal_count;
    job->square->has_news |= kept->news != NEWS_NONE;
    return true;
}

static frame_pose pose_at(karst_vec3 position, const double rotation[4]) {
    return (frame_pose){position, {{rotation[0], rotation[1], rotation[2]}, rotation[3]}};
}

static bool keep_field(const square_update *job, const karst_collider_field *field) {
    const karst_box extent = karst_collider_field_extent(job->physics->desc.engine, field);
    return keep_shape(job,
                      &(shape_draft){{.kind = KARST_SHAPE_HEIGHTFIELD, .object.entry = KARST_NO_ENTRY, .field = field},
                                     .pose = pose_at(field->position, field->rotation),
                                     .extent = extent});
}

static bool keep_mesh(const square_update *job, const karst_mesh *mesh, karst_vec3 scale) {
    const karst_physics_shape shape = {.kind = KARST_SHAPE_MESH,
                                       .object.entry = KARST_NO_ENTRY,
                                       .vertex_count = mesh->vertex_count,
                                       .triangle_count = mesh->triangle_count,
                                       .positions = mesh->positions,
                                       .indices = mesh->indices,
                                       .layers = mesh->layers};
    return keep_shape(job, &(shape_draft){shape, scale, .pose = {vec3_multiply(mesh->origin, scale), {.w = 1}}});
}

static karst_status keep_ground(const square_update *job, karst_error *error) {
    const karst_physics *physics = job->physics;
    const karst_vec3 scale = physics->transform.scale;
    karst_collider *collider;
    KARST_TRY(
        karst_collider_create_scaled(physics->terrain, physics->desc.engine, &job->region, scale, &collider, error));
    bool done = !collider->mesh || keep_mesh(job, collider->mesh, scale);
    for (uint32_t i = 0; done && i < collider->field_count; i++) {
        done = keep_field(job, collider->fields[i]);
    }
    karst_collider_destroy(collider);
    return done ? KARST_OK : KARST_FAIL_MEMORY(error);
}

static bool keep_object(const square_update *job, const karst_object_collider *collider) {
    const karst_physics_desc *desc = &job->physics->desc;
    const uint32_t conventions = karst_engine_conventions(desc->engine, desc->conventions & KARST_RIGHT_HANDED);
    const karst_object_shape *form = karst_objects_get_shape(desc->objects, collider->object.entry, conventions);
    const double scale = collider->scale;
    const karst_physics_shape shape = {.kind = form->kind,
                                       .object = collider->object,
                                       .vertex_count = form->vertex_count,
                                       .triangle_count = form->triangle_count,
                                       .positions = form->positions,
                                       .indices = form->indices,
                                       .radius = form->radius * scale,
                                       .half_height = form->half_height * scale};
    const karst_vec3 corner = {shape.radius, shape.radius + shape.half_height, shape.radius};
    return keep_shape(job, &(shape_draft){shape,
                                          {scale, scale, scale},
                                          pose_at(collider->position, collider->rotation),
                                          {vec3_scale(corner, -1), corner}});
}

/** Listing places the instances, which is most of the cost, so the list starts with room for a usual square's. */
static karst_status keep_objects(const square_update *job, karst_error *error) {
    const karst_physics *physics = job->physics;
    karst_object_collider *colliders = NULL;
    size_t count = 256, capacity = 0;
    karst_status status = KARST_OK;
    while (status == KARST_OK && count > capacity) {
        status = karst_reserve(&physics->host, &colliders, &capacity, count, sizeof *colliders)
                     ? karst_objects_colliders(physics->desc.objects, &job->region, colliders, capacity, &count, error)
                     : KARST_FAIL_MEMORY(error);
    }
    for (size_t i = 0; status == KARST_OK && i < count; i++) {
        status = keep_object(job, &colliders[i]) ? KARST_OK : KARST_FAIL_MEMORY(error);
    }
    karst_release(&physics->host, colliders);
    return status;
}

bool karst_square_drop_shapes(karst_physics *physics, karst_map *shapes, uint64_t but_renewal) {
    shape_list *removed = &physics->removed;
    const size_t first = removed->count;
    if (!karst_reserve(&physics->host, (void *)&removed->items, &removed->capacity, first + shapes->count,
                       sizeof(void *))) {
        return false;
    }
    KARST_EACH_ENTRY(entry, shapes) {
        kept_shape *kept = entry->value;
        if (kept->renewal != but_renewal) {
            removed->items[removed->count++] = &kept->shape;
        }
    }
    for (size_t i = first; i < removed->count; i++) {
        karst_map_remove(shapes, ((const kept_shape *)removed->items[i])->key);
    }
    return true;
}

karst_status karst_square_renew(karst_physics *physics, physics_square *square, square_part part, karst_error *error) {
    const karst_region cells = square->cells;
    square_update job = {physics, square, &square->shapes[part], karst_collider_desc_default()};
    job.region.samples = (karst_region){cells.x, cells.z, cells.width + 1, cells.depth + 1};
    job.region.conventions = physics->desc.conventions;
    physics->renewal_count++;
    KARST_TRY(part == PART_GROUND     ? keep_ground(&job, error)
              : physics->desc.objects ? keep_objects(&job, error)
                                      : KARST_OK);
    KARST_TRY(karst_square_drop_shapes(physics, job.shapes, physics->renewal_count) ? KARST_OK
                                                                                    : KARST_FAIL_MEMORY(error));
    square->is_stale[part] = false;
    return KARST_OK;
}
