/** The public calls for rays: the heightfield's kernels, and then caves where there are some. */
#include "karst/ray.h"

#include "core/query/caves/queries.h"
#include "core/query/grid/direction.h"
#include "core/surface/terrain.h"

KARST_NEVER_INLINE bool cast_among_caves(const karst_terrain *terrain, const karst_ray *ray, karst_hit *hit) {
    karst_hit unwanted;
    hit = hit ? hit : &unwanted;
    terrain->raycast(terrain, ray, hit);
    karst_caves_recast(terrain, ray, hit);
    return hit->hit;
}

bool karst_raycast(const karst_terrain *terrain, const karst_ray *ray, karst_hit *hit) {
    return terrain->has_caves ? cast_among_caves(terrain, ray, hit) : terrain->raycast(terrain, ray, hit);
}

size_t karst_raycast_batch(const karst_terrain *terrain, const karst_ray *rays, size_t count, karst_hit *hits) {
    size_t hit_count = KARST_PICK_KERNEL(&terrain->host, karst_many_rays)(terrain, rays, count, hits);
    for (size_t i = 0; terrain->has_caves && i < count; i++) {
        hit_count -= hits[i].hit;
        karst_caves_recast(terrain, &rays[i], &hits[i]);
        hit_count += hits[i].hit;
    }
    return hit_count;
}

/** Passing under the heightfield proves nothing where there are caves, so there a line of sight is a whole ray. */
static karst_ray ray_between(karst_vec3 from, karst_vec3 to) {
    const karst_vec3 span = vec3_subtract(to, from);
    const double length = is_within_reach(to) ? vec3_length(span) : -1;
    return (karst_ray){from, length > 0 ? span : (karst_vec3){0, -1, 0}, length};
}

bool karst_line_of_sight(const karst_terrain *terrain, karst_vec3 from, karst_vec3 to) {
    if (!is_within_reach(from) || !is_within_reach(to)) {
        return true;
    }
    if (terrain->has_caves) {
        const karst_ray ray = ray_between(from, to);
        return !cast_among_caves(terrain, &ray, NULL);
    }
    const karst_grid_ray line = to_grid(&terrain->placement, from, vec3_subtract(to, from), 1);
    karst_grid_hit found;
    terrain->cast(terrain, &line, true, &found);
    return !found.hit;
}

size_t karst_line_of_sight_batch(const karst_terrain *terrain, const karst_vec3 *from, const karst_vec3 *to,
                                 size_t count, bool *clear) {
    if (!terrain->has_caves) {
        return KARST_PICK_KERNEL(&terrain->host, karst_many_sights)(terrain, from, to, count, clear);
    }
    size_t clear_count = count;
    for (size_t first = 0; first < count; first += CAST_WAVE) {
        const size_t size = count - first < CAST_WAVE ? count - first : CAST_WAVE;
        karst_ray rays[CAST_WAVE];
        karst_hit hits[CAST_WAVE];
        for (size_t i = 0; i < size; i++) {
            rays[i] = ray_between(from[first + i], to[first + i]);
        }
        clear_count -= karst_raycast_batch(terrain, rays, size, hits);
        for (size_t i = 0; i < size; i++) {
            clear[first + i] = !hits[i].hit;
        }
    }
    return clear_count;
}
