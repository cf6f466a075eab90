/** A convex hull with few vertices. It starts as a tetrahedron, and takes in the point farthest outside, again and
 * again. */
#include "core/objects/shape.h"

#include <string.h>

/** Only the points that are farthest in some direction are tried: those from the middle of a cube to a grid on it. */
enum { GRID_SIDE = 5, DIRECTION_COUNT = GRID_SIDE * GRID_SIDE * GRID_SIDE };

/** Of the size of the whole: a point that is no farther outside adds nothing. */
#define NEAR_ENOUGH 1e-4

karst_hull_plane karst_plane_of(karst_vec3 first, karst_vec3 second, karst_vec3 third) {
    const karst_vec3 normal = vec3_normalize(vec3_cross(vec3_subtract(third, first), vec3_subtract(second, first)));
    return (karst_hull_plane){normal, vec3_dot(normal, first)};
}

static double height_over(const karst_hull *hull, const uint32_t face[3], karst_vec3 point) {
    const karst_hull_plane plane =
        karst_plane_of(hull->vertices[face[0]], hull->vertices[face[1]], hull->vertices[face[2]]);
    return vec3_dot(plane.normal, point) - plane.offset;
}

static void find_extremes(const float *positions, size_t count, karst_vec3 extremes[DIRECTION_COUNT]) {
    karst_box box = {vec3_of_floats(positions), vec3_of_floats(positions)};
    for (size_t i = 1; i < count; i++) {
        box = (karst_box){vec3_min(box.min, vec3_of_floats(positions + 3 * i)),
                          vec3_max(box.max, vec3_of_floats(positions + 3 * i))};
    }
    const karst_vec3 size = vec3_max(vec3_subtract(box.max, box.min), (karst_vec3){1e-9, 1e-9, 1e-9});
    for (int k = 0; k < DIRECTION_COUNT; k++) {
        // Stretched with the box, so that a long thin model gets points all along. The tilt picks one corner of a face.
        const int column = k % GRID_SIDE, row = k / GRID_SIDE % GRID_SIDE, layer = k / (GRID_SIDE * GRID_SIDE);
        const karst_vec3 direction = {(column - 1.999) / size.x, (row - 1.9993) / size.y, (layer - 1.9997) / size.z};
        double farthest = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            const karst_vec3 point = vec3_of_floats(positions + 3 * i);
            extremes[k] = vec3_dot(point, direction) > farthest ? point : extremes[k];
            farthest = max_double(farthest, vec3_dot(point, direction));
        }
    }
}

/** How far a point is from the hull so far: which is a point, a line, a triangle with two sides, or a solid. */
static double distance_outside(const karst_hull *hull, karst_vec3 point) {
    const karst_vec3 offset = vec3_subtract(point, hull->vertices[0]);
    if (hull->vertex_count < 3) {
        return hull->vertex_count == 1
                   ? vec3_length(offset)
                   : vec3_length(
                         vec3_cross(offset, vec3_normalize(vec3_subtract(hull->vertices[1], hull->vertices[0]))));
    }
    double distance = 0;
    for (uint32_t i = 0; i < hull->face_count; i++) {
        distance = max_double(distance, height_over(hull, hull->faces[i], point));
    }
    return distance;
}

/** Replaces the faces that the newest vertex is above by a fan from it to the edges around them. */
static void join_vertex(karst_hull *hull, double tolerance) {
    const uint32_t newest = hull->vertex_count - 1;
    bool edges[HULL_MAX_VERTICES][HULL_MAX_VERTICES] = {{false}};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < hull->face_count; i++) {
        const uint32_t *face = hull->faces[i];
        if (height_over(hull, face, hull->vertices[newest]) > tolerance) {
            edges[face[0]][face[1]] = edges[face[1]][face[2]] = edges[face[2]][face[0]] = true;
        } else {
            memmove(hull->faces[kept++], face, sizeof hull->faces[i]);
        }
    }
    hull->face_count = kept;
    for (uint32_t from = 0; from < newest; from++) {
        for (uint32_t to = 0; to < newest && hull->face_count < HULL_MAX_FACES; to++) {
            if (edges[from][to] && !edges[to][from]) {
                memcpy(hull->faces[hull->face_count++], (uint32_t[]){from, to, newest}, sizeof hull->faces[0]);
            }
        }
    }
}

bool karst_hull_make(karst_hull *hull, const float *positions, size_t count, uint32_t most_vertices) {
    karst_vec3 extremes[DIRECTION_COUNT] = {{0, 0, 0}};
    find_extremes(positions, count, extremes);
    *hull = (karst_hull){.vertex_count = 1, .vertices = {extremes[0]}};
    double size = 0;
    while (hull->vertex_count < most_vertices) {
        double farthest = NEAR_ENOUGH * size;
        const karst_vec3 *best = NULL;
        for (int k = 0; k < DIRECTION_COUNT; k++) {
            const double distance = distance_outside(hull, extremes[k]);
            best = distance > farthest ? &extremes[k] : best;
            farthest = max_double(farthest, distance);
        }
        if (!best) {
            break;
        }
        size = max_double(size, farthest);
        hull->vertices[hull->vertex_count++] = *best;
        if (hull->vertex_count == 3) {
            memcpy(hull->faces, (uint32_t[]){0, 1, 2, 0, 2, 1}, 2 * sizeof hull->faces[0]);
            hull->face_count = 2;
        } else if (hull->vertex_count > 3) {
            join_vertex(hull, 1e-9 * size);
        }
    }
    return hull->vertex_count > 3;
}
