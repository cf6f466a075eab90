#include "core/query/caves/body_search.h"

#include "core/query/grid/cast_cell.h"

typedef struct walker {
    const karst_body *body;
    const karst_body_search *search;
} walker;

static void visit_leaf(const walker *walk, const karst_cave_block *mesh, size_t leaf) {
    for (size_t i = leaf * LEAF_TRIANGLES; i < (leaf + 1) * LEAF_TRIANGLES && i < mesh->triangle_count; i++) {
        const karst_facet facet = facet_of(mesh, i);
        walk->search->visit(walk->search->user, &facet);
    }
}

static double bound_of(const walker *walk, const karst_box_tree *tree, size_t node) {
    return walk->search->bound(walk->search->user, tree_box_moved(tree->nodes[node], body_corner(walk->body)));
}

/** In a block's tree, or with no block, in the body's. */
static void descend(const walker *walk, const karst_body_block *block, size_t node) {
    const karst_box_tree *tree = block ? &block->tree : &walk->body->tree;
    if (node >= tree->leaf_count && block) {
        visit_leaf(walk, &block->mesh, node - tree->leaf_count);
    } else if (node >= tree->leaf_count) {
        descend(walk, walk->body->blocks[node - tree->leaf_count], 1);
    } else {
        const double bounds[2] = {bound_of(walk, tree, 2 * node), bound_of(walk, tree, 2 * node + 1)};
        const size_t nearer = bounds[1] < bounds[0];
        if (bounds[nearer] < INFINITY) {
            descend(walk, block, 2 * node + nearer);
        }
        if (bounds[!nearer] < INFINITY && bound_of(walk, tree, 2 * node + !nearer) < INFINITY) {
            descend(walk, block, 2 * node + !nearer);
        }
    }
}

static void walk_body(const karst_body *body, const karst_body_search *search) {
    const walker walk = {body, search};
    if (body->tree.leaf_count > 0 && bound_of(&walk, &body->tree, 1) < INFINITY) {
        descend(&walk, NULL, 1);
    }
}

void karst_bodies_walk(const karst_bodies *bodies, const karst_body_search *search) {
    for (size_t i = 0; i < bodies->count; i++) {
        walk_body(&bodies->items[i], search);
    }
}

/** A body is closed, so a ray starts in it when the first face that it meets is turned away. */
typedef struct body_cast {
    const karst_grid_ray *ray;
    double limit;
    karst_body_hit front, back;
} body_cast;

static double ray_bound(void *user, karst_box box) {
    const body_cast *cast = user;
    const karst_vec3 o = cast->ray->origin, d = cast->ray->direction;
    const double slack = 1e-6;
    double start = 0;
    double end = cast->limit;
    const bool meets = clip_axis(o.x, d.x, box.min.x - slack, box.max.x + slack, &start, &end) &&
                       clip_axis(o.y, d.y, box.min.y - slack, box.max.y + slack, &start, &end) &&
                       clip_axis(o.z, d.z, box.min.z - slack, box.max.z + slack, &start, &end);
    return meets ? start : INFINITY;
}

static void ray_visit(void *user, const karst_facet *facet) {
    body_cast *cast = user;
    const karst_vec3 normal = facet_normal(facet->corners);
    const double closing = vec3_dot(normal, cast->ray->direction);
    if (closing == 0) {
        return;
    }
    const double t = vec3_dot(normal, vec3_subtract(facet->corners[0], cast->ray->origin)) / closing;
    karst_body_hit *best = closing < 0 ? &cast->front : &cast->back;
    if (t >= (closing < 0 ? -INSIDE_DEPTH : INSIDE_DEPTH) && t <= cast->limit && t < best->t) {
        const karst_spot spot =
            facet_spot(facet, vec3_along(cast->ray->origin, cast->ray->direction, t), cast->ray->direction);
        if (spot_is_within(&spot, EDGE_SLACK)) {
            *best = (karst_body_hit){max_double(t, 0), closing > 0, spot};
            cast->limit = min_double(cast->limit, best->t + INSIDE_DEPTH);
        }
    }
}

karst_body_hit karst_bodies_cast(const karst_bodies *bodies, const karst_grid_ray *ray) {
    karst_body_hit best = {.t = INFINITY};
    for (size_t i = 0; i < bodies->count; i++) {
        const karst_body *body = &bodies->items[i];
        body_cast cast = {ray, 0, {.t = INFINITY}, {.t = INFINITY}};
        const bool starts_near = body->tree.leaf_count > 0 && ray_bound(&cast, body_bounds(body)) == 0;
        cast.limit = starts_near ? INFINITY : ray->reach;
        walk_body(body, &(karst_body_search){ray_bound, ray_visit, &cast});
        if (starts_near && cast.back.t + INSIDE_DEPTH < cast.front.t) {
            best = !best.inside || cast.back.t > best.t ? cast.back : best;
        } else if (!best.inside && cast.front.t <= ray->reach && cast.front.t < best.t) {
            best = cast.front;
        }
    }
    return best;
}
