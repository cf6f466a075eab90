/** Where a ray or a moving capsule first touches one object. Hulls and meshes are tried in their own space. */
#include "core/objects/shape.h"

static const karst_contact NEVER = {.distance = INFINITY};

/** A ray has no radius to tell its depth by. */
#define RAY_DEPTH 1.0

/** Of a capsule: from its middle to one end of its axis. */
static karst_vec3 half_axis_of(const karst_object_shape *form, const karst_object_pose *pose) {
    return quaternion_turn(pose_rotation(pose), (karst_vec3){0, form->half_height * pose->scale, 0});
}

/** When a point that moves by `velocity` first comes within `radius` of the origin. NaN or negative for never. */
static double entry_time(karst_vec3 point, karst_vec3 velocity, double radius) {
    const double squared_speed = vec3_dot(velocity, velocity);
    const karst_vec3 moment = vec3_cross(point, velocity);
    return (-vec3_dot(point, velocity) - sqrt(squared_speed * radius * radius - vec3_dot(moment, moment))) /
           squared_speed;
}

static karst_contact cast_at_capsule(const karst_object_shape *form, const karst_object_pose *pose, karst_vec3 start,
                                     karst_vec3 direction, double reach) {
    const karst_vec3 axis = quaternion_turn(pose_rotation(pose), (karst_vec3){0, 1, 0});
    const double radius = form->radius * pose->scale, half = form->half_height * pose->scale;
    const double height = vec3_dot(start, axis), climb = vec3_dot(direction, axis);
    const karst_vec3 from_axis = vec3_along(start, axis, -clamp_double(height, -half, half));
    const double squared = vec3_dot(from_axis, from_axis);
    if (squared <= radius * radius) {
        return (karst_contact){
            0, RAY_DEPTH, {0, 0, 0}, squared > 0 ? vec3_normalize(from_axis) : vec3_scale(direction, -1)};
    }
    // It meets the endless cylinder around the axis beside the capsule, or else can only meet the ball at that end.
    double distance = entry_time(vec3_along(start, axis, -height), vec3_along(direction, axis, -climb), radius);
    const double met = distance > 0 ? height + distance * climb : height;
    const double along = clamp_double(met, -half, half);
    if (!(distance > 0) || along != met) {
        distance = entry_time(vec3_along(start, axis, -along), direction, radius);
    }
    if (!(distance >= 0 && distance <= reach)) {
        return NEVER;
    }
    const karst_vec3 point = vec3_scale(direction, distance);
    return (karst_contact){distance, 0, point,
                           vec3_scale(vec3_along(vec3_add(start, point), axis, -along), 1 / radius)};
}

/** A ray or a sweep in the space of a hull or a mesh. */
typedef struct shape_probe {
    const karst_entry_shape *shape;
    karst_vec3 start;
    karst_mover mover;
    bool is_ray;
    karst_contact best; /**< Starts as the end of the path, with a depth of -1. */
} shape_probe;

/** Leaves by the nearest face. */
static bool starts_in_hull(shape_probe *self) {
    const karst_hull_plane *nearest = self->shape->planes;
    double highest = -INFINITY;
    for (uint32_t i = 0; i < self->shape->forms[0].triangle_count && highest <= 0; i++) {
        const double height = vec3_dot(self->shape->planes[i].normal, self->start) - self->shape->planes[i].offset;
        nearest = height > highest ? &self->shape->planes[i] : nearest;
        highest = max_double(highest, height);
    }
    if (highest <= 0) {
        self->best = (karst_contact){0, RAY_DEPTH + self->mover.radius - highest,
                                     vec3_scale(nearest->normal, self->is_ray ? 0 : -highest), nearest->normal};
    }
    return highest <= 0;
}

static void cast_at_hull(shape_probe *self) {
    const karst_hull_plane *entered = NULL;
    double enters = 0, leaves = self->best.distance;
    for (uint32_t i = 0; i < self->shape->forms[0].triangle_count && enters <= leaves; i++) {
        const karst_hull_plane *plane = &self->shape->planes[i];
        const double height = vec3_dot(plane->normal, self->start) - plane->offset;
        const double closing = -vec3_dot(plane->normal, self->mover.direction);
        if (closing > 0 && height > enters * closing) {
            enters = height / closing;
            entered = plane;
        } else if (closing <= 0) {
            leaves = height > 0 ? -1 : closing < 0 ? min_double(leaves, height / closing) : leaves;
        }
    }
    if (entered && enters <= leaves) {
        self->best = (karst_contact){enters, 0, vec3_scale(self->mover.direction, enters), entered->normal};
    }
}

/** From the origin. Triangles that share an edge work out the same number for it, so no ray slips between them. */
static karst_contact cast_at_triangle(karst_vec3 direction, const karst_vec3 corners[3]) {
    double sides[3];
    for (int i = 0; i < 3; i++) {
        sides[i] = vec3_dot(vec3_cross(corners[i], corners[(i + 1) % 3]), direction);
    }
    if (min_double(sides[0], min_double(sides[1], sides[2])) < 0 &&
        max_double(sides[0], max_double(sides[1], sides[2])) > 0) {
        return NEVER;
    }
    const karst_hull_plane plane = karst_plane_of(corners[0], corners[1], corners[2]);
    const double climb = vec3_dot(plane.normal, direction);
    const double distance = plane.offset / climb;
    return distance >= 0 ? (karst_contact){distance, 0, vec3_scale(direction, distance),
                                           vec3_scale(plane.normal, climb > 0 ? -1 : 1)}
                         : NEVER;
}

static void search_node(shape_probe *self, size_t node) {
    const karst_box_tree *tree = &self->shape->tree;
    const karst_object_shape *form = &self->shape->forms[0];
    const karst_box box = tree_box_moved(tree->nodes[node], vec3_scale(self->start, -1));
    if (box.min.x > box.max.x ||
        karst_contact_box_bound(&self->mover, box, self->best.distance).distance > self->best.distance) {
        return;
    }
    if (node < tree->leaf_count) {
        search_node(self, 2 * node);
        search_node(self, 2 * node + 1);
        return;
    }
    const size_t first = (node - tree->leaf_count) * SHAPE_LEAF_TRIANGLES;
    for (size_t i = first; i < first + SHAPE_LEAF_TRIANGLES && i < form->triangle_count; i++) {
        karst_vec3 corners[3];
        for (size_t k = 0; k < 3; k++) {
            corners[k] = vec3_subtract(shape_corner(form, i, k), self->start);
        }
        const karst_contact contact = self->is_ray ? cast_at_triangle(self->mover.direction, corners)
                                                   : karst_contact_triangle(&self->mover, corners, self->best.distance);
        self->best = contact.distance < INFINITY && contact_precedes(&contact, &self->best) ? contact : self->best;
    }
}

/** `start` counts from the pose's position. */
static karst_contact touch_triangles(const karst_entry_shape *shape, const karst_object_pose *pose, karst_vec3 start,
                                     const karst_mover *mover, bool is_ray, double reach) {
    const double around = shape->radius * pose->scale + mover->radius + vec3_length(mover->half_axis) + 1e-6;
    const double nearest = clamp_double(-vec3_dot(start, mover->direction), 0, reach);
    const karst_vec3 passing = vec3_along(start, mover->direction, nearest);
    if (vec3_dot(passing, passing) > around * around) {
        return NEVER;
    }
    karst_quaternion turn = pose_rotation(pose);
    const double unit = 1 / sqrt(vec3_dot(turn.axis, turn.axis) + turn.w * turn.w), shrink = 1.0 / pose->scale;
    turn = (karst_quaternion){vec3_scale(turn.axis, unit), turn.w * unit};
    shape_probe self = {shape,
                        vec3_scale(quaternion_unturn(turn, start), shrink),
                        {vec3_scale(quaternion_unturn(turn, mover->half_axis), shrink),
                         quaternion_unturn(turn, mover->direction), mover->radius * shrink},
                        is_ray,
                        {.distance = min_double(reach, nearest + around) * shrink, .depth = -1}};
    if (!shape->planes || !starts_in_hull(&self)) {
        if (shape->planes && is_ray) {
            cast_at_hull(&self);
        } else {
            search_node(&self, 1);
        }
    }
    return self.best.depth < 0
               ? NEVER
               : (karst_contact){min_double(self.best.distance * pose->scale, reach), self.best.depth * pose->scale,
                                 vec3_scale(quaternion_turn(turn, self.best.point), pose->scale),
                                 quaternion_turn(turn, self.best.normal)};
}

karst_contact karst_shape_cast(const karst_entry_shape *shape, const karst_object_pose *pose, karst_vec3 origin,
                               const karst_mover *mover, double reach) {
    const karst_vec3 start = vec3_subtract(origin, pose->position);
    return shape->forms[0].kind == KARST_SHAPE_CAPSULE
               ? cast_at_capsule(&shape->forms[0], pose, start, mover->direction, reach)
               : touch_triangles(shape, pose, start, mover, true, reach);
}

karst_contact karst_shape_sweep(const karst_entry_shape *shape, const karst_object_pose *pose, karst_vec3 origin,
                                const karst_mover *mover, double reach) {
    const karst_object_shape *form = &shape->forms[0];
    const karst_vec3 middle = vec3_subtract(pose->position, origin);
    if (form->kind != KARST_SHAPE_CAPSULE) {
        return touch_triangles(shape, pose, vec3_scale(middle, -1), mover, false, reach);
    }
    // The object's axis is a triangle of no area, and its radius goes to the mover.
    const karst_vec3 half_axis = half_axis_of(form, pose);
    const double radius = form->radius * pose->scale;
    const karst_vec3 ends[3] = {vec3_subtract(middle, half_axis), vec3_add(middle, half_axis),
                                vec3_add(middle, half_axis)};
    const karst_mover swollen = {
        .half_axis = mover->half_axis, .direction = mover->direction, .radius = mover->radius + radius};
    karst_contact contact = karst_contact_triangle(&swollen, ends, reach);
    // Where the two axes meet, any way out across the object's will do.
    if (contact.depth > swollen.radius - 1e-6 && form->half_height > 0) {
        contact.normal = quaternion_turn(pose_rotation(pose), (karst_vec3){1, 0, 0});
    }
    contact.point = vec3_along(contact.point, contact.normal, radius);
    return contact;
}
