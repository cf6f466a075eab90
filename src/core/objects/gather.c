/** From scatter's instances to objects: those that reach a cell, and those that stand in a physics engine's region. */
#include "core/base/error.h"
#include "core/mesh/collider.h"
#include "core/objects/objects.h"
#include "core/surface/tree.h"

/** A cell is sized to hold this many, so that one packet is enough for most. */
#define OBJECTS_A_CELL 5.0
#define WIDEST_CELL 32.0
#define MOST_CELLS_A_SIDE 1e6

karst_object_grid karst_object_grid_of(const karst_objects *objects) {
    const karst_terrain_info *info = &objects->terrain->info;
    const karst_vec3 scale = info->transform.scale;
    const double width = info->width * scale.x, depth = info->depth * scale.z;
    const double wanted =
        sqrt(min_double(OBJECTS_A_CELL / objects->density, WIDEST_CELL * WIDEST_CELL) * scale.x * scale.z);
    const double side =
        max_double(max_double(wanted, objects->farthest_reach), max_double(width, depth) / MOST_CELLS_A_SIDE);
    return (karst_object_grid){
        scale, {-width / 2, -depth / 2}, side, (int32_t)(width / side) + 1, (int32_t)(depth / side) + 1};
}

static karst_bounded_object object_of(const karst_objects *objects, const karst_instance *given) {
    const karst_terrain *terrain = objects->terrain;
    const karst_entry_shape *shape = &objects->shapes[given->entry];
    const karst_object_shape *form = &shape->forms[0];
    karst_vec3 position = frame_point(terrain, given->position);
    if (shape->foot.reach > 0 && !given->off_ground) {
        const karst_vec3 local = karst_point_to_local(terrain, given->position);
        position.y -= karst_foot_sink(shape->foot, terrain, local, given->scale) * terrain->placement.scale_y;
    }
    karst_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const karst_instance turned = {.up = frame_direction(terrain, given->up),
                                   .yaw = given->yaw - terrain->info.transform.yaw};
    const bool is_round =
        form->kind == KARST_SHAPE_CAPSULE && !shape->lies_along_x && shape->centre.x == 0 && shape->centre.z == 0;
    if (!is_round || turned.up.y < 1) {
        karst_instance_axes(&turned, axes);
    }
    const karst_vec3 centre = vec3_scale(shape->centre, given->scale);
    position = vec3_along(vec3_along(vec3_along(position, axes[0], centre.x), axes[1], centre.y), axes[2], centre.z);
    if (shape->lies_along_x) {
        const karst_vec3 right = axes[0];
        axes[0] = vec3_scale(axes[1], -1);
        axes[1] = right;
    }
    const karst_quaternion turn = quaternion_of_axes(axes);
    karst_bounded_object object = {
        .pose = {position,
                 {(float)turn.axis.x, (float)turn.axis.y, (float)turn.axis.z, (float)turn.w},
                 (float)given->scale,
                 given->entry,
                 given->id},
        .radius = shape->radius * given->scale,
        .heights = {position.y - shape->radius * given->scale, position.y + shape->radius * given->scale}};
    if (form->kind == KARST_SHAPE_CAPSULE) {
        object.radius =
            (form->radius + form->half_height * sqrt(axes[1].x * axes[1].x + axes[1].z * axes[1].z)) * given->scale;
    }
    return object;
}

typedef struct cell_visit {
    const karst_objects *objects;
    karst_area cell; /**< In the terrain's frame. Those at the grid's edge reach on for ever. */
    karst_object_visitor *visit;
    void *user;
} cell_visit;

static bool offer(void *user, const karst_instance *instance) {
    const cell_visit *self = user;
    const karst_bounded_object object = object_of(self->objects, instance);
    const karst_vec2 centre = {object.pose.position.x, object.pose.position.z};
    return !areas_meet(self->cell, area_around(centre, 1.001 * object.radius, 1.001 * object.radius)) ||
           self->visit(self->user, &object);
}

/** The local area in which an instance must stand to come within `reach` of the cell. */
static karst_area stands_in(const cell_visit *self, double reach) {
    const karst_vec3 scale = self->objects->terrain->info.transform.scale;
    const double margin = 1.001 * reach;
    return (karst_area){(self->cell.west - margin) / scale.x, (self->cell.south - margin) / scale.z,
                        (self->cell.east + margin) / scale.x, (self->cell.north + margin) / scale.z};
}

static bool ground_is_near(const cell_visit *self, karst_range heights) {
    const karst_terrain *terrain = self->objects->terrain;
    if (heights.low == -INFINITY && heights.high == INFINITY) {
        return true;
    }
    const karst_area area = stands_in(self, self->objects->farthest_reach);
    const karst_region first = karst_cell_under(&terrain->info, area.west, area.south);
    const karst_region last = karst_cell_under(&terrain->info, area.east, area.north);
    const karst_range ground =
        karst_tree_range(&terrain->field, region_between(first.x, first.z, last.x + 2, last.z + 2));
    // Beside a cave's mouth an instance stands a little off the heightfield.
    const double slack = terrain->has_caves ? 2 * terrain->info.spacing_x : 0;
    return (ground.high + slack) * terrain->placement.scale_y + self->objects->tallest >= heights.low &&
           (ground.low - slack) * terrain->placement.scale_y - self->objects->tallest <= heights.high;
}

bool karst_gather_cell(const karst_objects *objects, const karst_object_grid *grid, int32_t x, int32_t z,
                       karst_range heights, karst_object_visitor *visit, void *user) {
    cell_visit self = {objects,
                       {x == 0 ? -INFINITY : grid->corner.x + x * grid->side,
                        z == 0 ? -INFINITY : grid->corner.z + z * grid->side,
                        x == grid->columns - 1 ? INFINITY : grid->corner.x + (x + 1) * grid->side,
                        z == grid->rows - 1 ? INFINITY : grid->corner.z + (z + 1) * grid->side},
                       visit,
                       user};
    const bool may_grow = ground_is_near(&self, heights);
    const karst_scatter *scatter = objects->scatter;
    for (uint32_t i = 0; i < scatter->entry_count; i++) {
        const karst_prepared_entry *prepared = &scatter->entries[i];
        const double reach = objects->shapes[i].reach;
        const double largest =
            max_double(prepared->largest_listed_scale, objects->terrain->edits->instances.largest_scale);
        if (objects->shapes[i].exists &&
            ((may_grow && !karst_visit_area(scatter, i, stands_in(&self, reach * prepared->entry.scale.high),
                                            VISIT_GROWN | VISIT_AS_DRAWN, offer, &self)) ||
             (largest > 0 &&
              !karst_visit_area(scatter, i, stands_in(&self, reach * largest), VISIT_PLACED, offer, &self)))) {
            return false;
        }
    }
    return true;
}

typedef struct collider_listing {
    const karst_objects *objects;
    bool is_mirrored;
    karst_object_collider *colliders;
    size_t count, capacity;
} collider_listing;

static bool list_collider(void *user, const karst_instance *instance) {
    collider_listing *self = user;
    if (self->count++ < self->capacity) {
        const karst_object_pose pose = object_of(self->objects, instance).pose;
        const karst_quaternion turn =
            self->is_mirrored ? quaternion_mirrored(pose_rotation(&pose)) : pose_rotation(&pose);
        self->colliders[self->count - 1] = (karst_object_collider){
            {pose.id, pose.entry},
            {pose.position.x, pose.position.y, self->is_mirrored ? -pose.position.z : pose.position.z},
            {turn.axis.x, turn.axis.y, turn.axis.z, turn.w},
            pose.scale};
    }
    return true;
}

/** Just short of a sample, or past the last. So an instance on a border belongs to the region east or north of it. */
static double border(int32_t sample, int32_t sample_count, double size, bool is_end) {
    const double place = ((double)sample / (sample_count - 1) - 0.5) * size;
    return !is_end ? place : sample == sample_count - 1 ? INFINITY : nextafter(place, -INFINITY);
}

karst_status karst_objects_colliders(const karst_objects *objects, const karst_collider_desc *given,
                                     karst_object_collider *colliders, size_t capacity, size_t *count,
                                     karst_error *error) {
    if (!objects || !count || (!colliders && capacity > 0)) {
        return KARST_FAIL_ARGUMENT(error,
                                   "karst_objects_colliders needs objects, and places for the colliders and the count");
    }
    const karst_terrain_info *info = &objects->terrain->info;
    strided_grid grid;
    uint32_t conventions;
    KARST_TRY(karst_collider_read_desc(objects->terrain, given, &grid, &conventions, error));
    const karst_region samples = grid.samples;
    const karst_area area = {border(samples.x, info->samples_x, info->width, false),
                             border(samples.z, info->samples_z, info->depth, false),
                             border(samples.x + samples.width - 1, info->samples_x, info->width, true),
                             border(samples.z + samples.depth - 1, info->samples_z, info->depth, true)};
    collider_listing self = {objects, conventions & KARST_RIGHT_HANDED, colliders, 0, capacity};
    for (uint32_t i = 0; i < objects->scatter->entry_count; i++) {
        if (objects->shapes[i].exists) {
            karst_visit_area(objects->scatter, i, area, VISIT_ALL | VISIT_AS_DRAWN, list_collider, &self);
        }
    }
    *count = self.count;
    return KARST_OK;
}
