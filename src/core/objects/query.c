/** Rays, lines of sight and sweeps among objects: in which order the objects and the ground are tried. */
#include "core/objects/objects.h"

/** A ray that crosses no more cells than this tries the objects before the ground: in a wood they end it sooner. */
#define SHORT_RAY_CELLS 32

static bool is_short(const karst_objects *objects, double length) {
    return length <= SHORT_RAY_CELLS * objects->grid.side;
}

/** Before the ground is tried: for a short ray, finds the first object, and gives the ray that ends there. */
static karst_ray begin_cast(const karst_objects *objects, const karst_ray *ray, karst_ground_probe *probe,
                            karst_hit *hit, karst_object *object) {
    *hit = (karst_hit){0};
    *object = is_short(objects, ray->max_distance) ? objects->find(objects, ray, NULL, false, probe, hit) : NO_OBJECT;
    return (karst_ray){ray->origin, ray->direction, hit->hit ? hit->distance : ray->max_distance};
}

static void finish_cast(const karst_objects *objects, const karst_ray *ray, const karst_hit *ground, karst_hit *hit,
                        karst_object *object) {
    if (ground->hit) {
        *hit = *ground;
        *object = NO_OBJECT;
    }
    if (!is_short(objects, ray->max_distance)) {
        *object = objects->find(objects, ray, NULL, false, NULL, hit);
    }
}

bool karst_objects_raycast(const karst_objects *objects, const karst_ray *ray, karst_hit *hit, karst_object *object) {
    karst_hit spare_hit;
    karst_object spare_object;
    hit = hit ? hit : &spare_hit;
    object = object ? object : &spare_object;
    karst_ground_probe ground = {.ray = ray, .reach = -1};
    const karst_ray rest = begin_cast(objects, ray, &ground, hit, object);
    if (!ground.hit.hit && !(rest.max_distance <= ground.reach)) {
        karst_raycast(objects->terrain, &rest, &ground.hit);
    }
    ground.hit.hit &= !hit->hit || ground.hit.distance <= hit->distance;
    finish_cast(objects, ray, &ground.hit, hit, object);
    return hit->hit;
}

bool karst_objects_sweep(const karst_objects *objects, const karst_ray *path, const karst_capsule *capsule,
                         karst_hit *hit, karst_object *object) {
    karst_hit spare;
    hit = hit ? hit : &spare;
    karst_sweep_capsule(objects->terrain, path, capsule, hit);
    const karst_object found = objects->find(objects, path, capsule, false, NULL, hit);
    if (object) {
        *object = found;
    }
    return hit->hit;
}

static bool misses_objects(const karst_objects *objects, karst_vec3 from, karst_vec3 to) {
    const karst_vec3 between = vec3_subtract(to, from);
    const double length = vec3_length(between);
    const karst_ray ray = {from, length > 0 ? between : (karst_vec3){0, 1, 0}, length};
    return objects->find(objects, &ray, NULL, true, NULL, &(karst_hit){0}).entry == KARST_NO_ENTRY;
}

bool karst_objects_line_of_sight(const karst_objects *objects, karst_vec3 from, karst_vec3 to) {
    const bool objects_first = is_short(objects, vec3_length(vec3_subtract(to, from)));
    return (!objects_first || misses_objects(objects, from, to)) && karst_line_of_sight(objects->terrain, from, to) &&
           (objects_first || misses_objects(objects, from, to));
}

size_t karst_objects_raycast_batch(const karst_objects *objects, const karst_ray *rays, size_t count, karst_hit *hits,
                                   karst_object *found) {
    enum { GROUP = 64 };
    size_t hit_count = 0;
    for (size_t first = 0; first < count; first += GROUP) {
        const size_t size = count - first < GROUP ? count - first : GROUP;
        karst_ray rests[GROUP];
        karst_hit grounds[GROUP];
        karst_object spares[GROUP];
        karst_object *named = found ? found + first : spares;
        for (size_t i = 0; i < size; i++) {
            rests[i] = begin_cast(objects, &rays[first + i], NULL, &hits[first + i], &named[i]);
        }
        karst_raycast_batch(objects->terrain, rests, size, grounds);
        for (size_t i = 0; i < size; i++) {
            finish_cast(objects, &rays[first + i], &grounds[i], &hits[first + i], &named[i]);
            hit_count += hits[first + i].hit;
        }
    }
    return hit_count;
}

size_t karst_objects_line_of_sight_batch(const karst_objects *objects, const karst_vec3 *from, const karst_vec3 *to,
                                         size_t count, bool *clear) {
    karst_line_of_sight_batch(objects->terrain, from, to, count, clear);
    size_t clear_count = 0;
    for (size_t i = 0; i < count; i++) {
        clear[i] = clear[i] && misses_objects(objects, from[i], to[i]);
        clear_count += clear[i];
    }
    return clear_count;
}
