/**
 * The first object on a path. The cells under it are taken a column at a time along the axis that it follows
 * most, and in each, the circles around the objects are tried at once.
 */
#define MATHS_BRANCHLESS
#include "core/base/lanes.h"
#include "core/objects/objects.h"
#include "core/query/grid/direction.h"

/** So many columns of cells are asked of memory before the first is tried. */
enum { FETCHED_COLUMNS = 16 };

typedef struct object_search {
    const karst_objects *objects;
    karst_vec3 origin; /**< In the terrain's frame, as is the mover. */
    karst_mover mover;
    bool is_ray;
    bool takes_any;
    karst_contact best; /**< Starts as the end of the path, with a depth of -1. */
    karst_object found;
    karst_ground_probe *probe; /**< NULL once it has been cast. */
} object_search;

/** The ground is tried while the first object that is likely to be hit is on its way from memory. */
KARST_NEVER_INLINE void cast_probe(object_search *self, const karst_object_pose *pose, double distance) {
    KARST_PREFETCH(pose);
    KARST_PREFETCH(&pose->id);
    karst_ground_probe *probe = self->probe;
    self->probe = NULL;
    probe->reach = min_double(distance, self->best.distance);
    const karst_ray ray = {probe->ray->origin, probe->ray->direction, probe->reach};
    if (karst_raycast(self->objects->terrain, &ray, &probe->hit)) {
        self->best.distance = probe->hit.distance;
    }
}

/** Returns false once the search is over. */
static bool try_pose(object_search *self, const karst_object_pose *pose) {
    const karst_contact contact = (self->is_ray ? karst_shape_cast : karst_shape_sweep)(
        &self->objects->shapes[pose->entry], pose, self->origin, &self->mover, self->best.distance);
    if (contact.distance < INFINITY && contact_precedes(&contact, &self->best)) {
        self->best = contact;
        self->found = (karst_object){pose->id, pose->entry};
        return !self->takes_any;
    }
    return true;
}

static bool try_object(void *user, const karst_bounded_object *object) {
    return try_pose(user, &object->pose);
}

/** The path on the map: a strip along a direction of unit length, which is arbitrary for a path that is upright. */
typedef struct path_strip {
    karst_vec2 heading;
    double pace;       /**< Metres on the map for each metre of the path. */
    double half_width; /**< Also how far it reaches past its ends. */
} path_strip;

/** `offset` is from the path's origin to the cell's corner, and `lowest` is the mover's lowest point over the cell. */
KARST_ALWAYS_INLINE bool try_cell(object_search *self, const karst_object_cell *cell, const path_strip *path,
                                  karst_vec2 offset, karst_range span, double lowest) {
    const karst_vec2 heading = path->heading;
    const double middle = (span.low + span.high) / 2 * path->pace;
    const lanes east = lanes_all((float)heading.x), north = lanes_all((float)heading.z);
    const lanes aside = lanes_all((float)(offset.x * heading.z - offset.z * heading.x));
    const lanes ahead = lanes_all((float)(offset.x * heading.x + offset.z * heading.z - middle));
    const lanes half_length = lanes_all((float)((span.high - span.low) / 2 * path->pace));
    for (uint32_t first = 0; first < cell->count; first += PACKET_OBJECTS) {
        const karst_circle_packet *packet = cell_packet(cell, first);
        uint32_t near = 0;
        for (uint32_t lane = 0; lane < PACKET_OBJECTS; lane += LANE_COUNT) {
            const lanes x = lanes_load(packet->x + lane), z = lanes_load(packet->z + lane);
            const lanes across = lanes_add(lanes_subtract(lanes_multiply(x, north), lanes_multiply(z, east)), aside);
            const lanes along = lanes_add(lanes_add(lanes_multiply(x, east), lanes_multiply(z, north)), ahead);
            near |= lanes_at_most(lanes_max(lanes_abs(across), lanes_subtract(lanes_abs(along), half_length)),
                                  lanes_add(lanes_load(packet->radius + lane), lanes_all((float)path->half_width)))
                    << lane;
        }
        for (; near != 0; near &= near - 1) {
            const uint32_t lane = (uint32_t)lowest_set_bit(near);
            if (mix(cell->low, cell->high, packet->tops[lane] * (1 / 255.0)) < lowest) {
                continue;
            }
            if (self->probe) {
                const double beyond = (offset.x + packet->x[lane]) * heading.x +
                                      (offset.z + packet->z[lane]) * heading.z + packet->radius[lane];
                cast_probe(self, &cell->poses[first + lane], max_double(beyond, 0) / max_double(path->pace, 1e-9));
            }
            if (!try_pose(self, &cell->poses[first + lane])) {
                return false;
            }
        }
    }
    return true;
}

/** The path along one axis of the grid. */
typedef struct path_axis {
    double start, speed; /**< From the grid's corner, and for each metre of the path; both in cells. */
    int32_t count;
} path_axis;

static karst_range clip_to_axis(karst_range span, path_axis axis, double margin) {
    const double low = -margin - axis.start, high = axis.count + margin - axis.start;
    if (axis.speed == 0) {
        return low <= 0 && high >= 0 ? span : (karst_range){1, 0};
    }
    const double first = low / axis.speed, second = high / axis.speed;
    return (karst_range){max_double(span.low, min_double(first, second)),
                         min_double(span.high, max_double(first, second))};
}

static int32_t cell_on(path_axis axis, double place) {
    return (int32_t)clamp_double(place, 0, axis.count - 1);
}

static const karst_object_page *page_over(const karst_objects *objects, int32_t x, int32_t z) {
    return objects->table.rows[z >> OBJECT_PAGE_SHIFT][x >> OBJECT_PAGE_SHIFT];
}

static const karst_object_cell *cell_in(const karst_object_page *page, int32_t x, int32_t z) {
    return &page->cells[(z & (OBJECT_PAGE_SIDE - 1)) << OBJECT_PAGE_SHIFT | (x & (OBJECT_PAGE_SIDE - 1))];
}

/** With 32 bits of fraction. */
KARST_ALWAYS_INLINE int64_t to_fixed(double cells) {
    return (int64_t)(clamp_double(cells, 0, 0x1p24) * 0x1p32);
}

/** Asks memory for the cells at `count` places, in cells, that are a `step` apart. */
KARST_ALWAYS_INLINE void fetch_cells(const karst_objects *objects, karst_vec2 start, karst_vec2 step, int32_t count) {
    const int64_t step_x = (int64_t)(step.x * 0x1p32), step_z = (int64_t)(step.z * 0x1p32);
    for (int64_t east = to_fixed(start.x), north = to_fixed(start.z); count > 0;
         count--, east += step_x, north += step_z) {
        const int32_t x = (int32_t)(east >> 32), z = (int32_t)(north >> 32);
        if ((uint32_t)x >= (uint32_t)objects->grid.columns || (uint32_t)z >= (uint32_t)objects->grid.rows) {
            return;
        }
        const karst_object_page *page = page_over(objects, x, z);
        if (page && page->cells) {
            KARST_PREFETCH(cell_in(page, x, z));
            KARST_PREFETCH(&cell_in(page, x, z)->count);
        }
    }
}

KARST_ALWAYS_INLINE void walk_cells(object_search *self, const karst_object_grid *grid, bool is_fresh) {
    const karst_objects *objects = self->objects;
    const karst_vec3 origin = self->origin, direction = self->mover.direction, half_axis = self->mover.half_axis;
    const double pace = sqrt(direction.x * direction.x + direction.z * direction.z);
    const path_strip path = {
        pace > 1e-9 ? (karst_vec2){direction.x / pace, direction.z / pace} : (karst_vec2){1, 0}, pace,
        self->is_ray ? 0 : 1.001 * (self->mover.radius + sqrt(half_axis.x * half_axis.x + half_axis.z * half_axis.z))};
    const double half_height = self->mover.radius + fabs(half_axis.y), per_metre = 1 / grid->side;
    const double width = path.half_width * per_metre + 1e-6;
    const path_axis east = {(origin.x - grid->corner.x) * per_metre, direction.x * per_metre, grid->columns};
    const path_axis north = {(origin.z - grid->corner.z) * per_metre, direction.z * per_metre, grid->rows};
    const bool goes_east = fabs(direction.x) >= fabs(direction.z);
    const path_axis major = goes_east ? east : north, minor = goes_east ? north : east;
    const double margin = width + karst_objects_reach(objects) * per_metre;
    const karst_range whole = {0, min_double(self->best.distance, 4 * FARTHEST_ORIGIN)};
    const karst_range span = clip_to_axis(clip_to_axis(whole, major, margin), minor, margin);
    if (!(span.low <= span.high)) {
        return;
    }
    const int32_t step = major.speed < 0 ? -1 : 1;
    const int32_t first = cell_on(major, major.start + span.low * major.speed - step * width);
    const int32_t last = cell_on(major, major.start + span.high * major.speed + step * width);
    const double metres_a_cell = 1 / max_double(fabs(major.speed), 1e-100);
    if (KARST_PREFETCHES && is_fresh && first != last) {
        const karst_vec2 start = {east.start + span.low * east.speed, north.start + span.low * north.speed};
        fetch_cells(objects, start, (karst_vec2){east.speed * metres_a_cell, north.speed * metres_a_cell},
                    min_int((last - first) * step + 1, FETCHED_COLUMNS));
    }
    for (int32_t column = first;; column += step) {
        // The part of the path that is over this column.
        const double near_edge = (column + (step < 0) - major.start) * step;
        const double enters = column == first ? span.low : max_double((near_edge - width) * metres_a_cell, span.low);
        const double leaves =
            column == last ? span.high : min_double((near_edge + 1 + width) * metres_a_cell, span.high);
        if (enters > self->best.distance) {
            return;
        }
        const double from = minor.start + enters * minor.speed, to = minor.start + leaves * minor.speed;
        const double rise_from = enters * direction.y, rise_to = leaves * direction.y;
        const karst_range heights = {origin.y + min_double(rise_from, rise_to) - half_height,
                                     origin.y + max_double(rise_from, rise_to) + half_height};
        const int32_t last_row = cell_on(minor, max_double(from, to) + width);
        for (int32_t row = cell_on(minor, min_double(from, to) - width); row <= last_row; row++) {
            const int32_t x = goes_east ? column : row, z = goes_east ? row : column;
            const karst_object_page *page = is_fresh ? page_over(objects, x, z) : NULL;
            if (!page) {
                if (!karst_gather_cell(objects, grid, x, z, heights, try_object, self)) {
                    return;
                }
            } else if (page->cells) {
                const karst_object_cell *cell = cell_in(page, x, z);
                const karst_vec2 offset = {(x - east.start) * grid->side, (z - north.start) * grid->side};
                if (cell->high >= heights.low && cell->low <= heights.high &&
                    !try_cell(self, cell, &path, offset, (karst_range){enters, leaves}, heights.low)) {
                    return;
                }
            }
        }
        if (column == last) {
            return;
        }
    }
}

karst_object KARST_KERNEL(karst_find_object)(const karst_objects *objects, const karst_ray *path,
                                             const karst_capsule *capsule, bool takes_any, karst_ground_probe *probe,
                                             karst_hit *hit) {
    const karst_terrain *terrain = objects->terrain;
    karst_vec3 unit;
    if (objects->widest_shape == 0 || (hit->inside && hit->distance == 0) || !ray_unit_direction(path, &unit) ||
        (capsule && !(capsule->radius >= 0 && capsule->radius <= KARST_MAX_METRES &&
                      vec3_length(capsule->half_axis) <= KARST_MAX_METRES))) {
        return NO_OBJECT;
    }
    const karst_vec3 none = {0, 0, 0};
    object_search self = {objects,
                          frame_point(terrain, path->origin),
                          {capsule ? frame_direction(terrain, capsule->half_axis) : none,
                           frame_direction(terrain, unit), capsule ? capsule->radius : 0},
                          !capsule,
                          takes_any,
                          {hit->hit ? hit->distance : path->max_distance, hit->hit ? 0 : -1, none, none},
                          NO_OBJECT,
                          probe};
    const bool has_scale = objects_have_scale(objects);
    const karst_object_grid grid = has_scale ? objects->grid : karst_object_grid_of(objects);
    walk_cells(&self, &grid, has_scale && objects->revision == terrain->info.revision);
    if (self.found.entry != KARST_NO_ENTRY) {
        const karst_vec2 point = placement_turn(&terrain->placement, self.best.point.x, self.best.point.z);
        const karst_vec2 normal = placement_turn(&terrain->placement, self.best.normal.x, self.best.normal.z);
        *hit = (karst_hit){.hit = true,
                           .inside = self.best.depth > 0,
                           .distance = self.best.distance,
                           .point = vec3_add(path->origin, (karst_vec3){point.x, self.best.point.y, point.z}),
                           .normal = {normal.x, self.best.normal.y, normal.z}};
    }
    return self.found;
}
