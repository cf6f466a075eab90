/**
 * Keeps a choice within a number of triangles by making it coarser. It gives way at once, so that the limit holds in
 * every frame, and recovers slowly, so that detail does not flicker.
 */
#ifndef KARST_CORE_DRAW_BUDGET_H
#define KARST_CORE_DRAW_BUDGET_H

#include "core/base/maths.h"

#include <stdbool.h>

/** What no coarsening can remove, such as the ground around caves, may still be over the limit at this point. */
#define MOST_COARSENING 64.0

/** Start from all zero. */
typedef struct karst_triangle_budget {
    double coarsening; /**< From 1. The triangles fall roughly with its square. */
    bool has_room;     /**< The last choice was coarser than it had to be. */
} karst_triangle_budget;

/** Without `gradual`, the result does not depend on earlier frames. */
static inline void budget_begin(karst_triangle_budget *budget, bool gradual) {
    budget->coarsening = gradual ? max_double(budget->coarsening / (budget->has_room ? 1.02 : 1), 1) : 1;
}

/** False when the choice must be made again, with the new `coarsening`. */
static inline bool budget_accepts(karst_triangle_budget *budget, double triangles, double limit) {
    budget->has_room = budget->coarsening > 1 && triangles < 0.85 * limit;
    if (triangles <= limit || budget->coarsening >= MOST_COARSENING) {
        return true;
    }
    budget->coarsening =
        min_double(budget->coarsening * 1.04 * sqrt(triangles / max_double(limit, 1)), MOST_COARSENING);
    return false;
}

#endif
