/**
 * wgpu 27 runs the right side of `&&` and `||` even where WGSL says that it is skipped. So where a right side calls a
 * function of the user's, each operand of the chain goes through a helper. That raises a flag once the result is known,
 * and the function returns at once while the flag is up.
 */
#ifndef KARST_WGSL_GENERATE_SHORT_CIRCUITS_H
#define KARST_WGSL_GENERATE_SHORT_CIRCUITS_H

#include "wgsl/syntax/tree.h"

/** WGSL that is written around one token of the user's. */
typedef struct karst_insertion {
    const char *before, *after; /**< Either may be NULL. */
    /** If not 0, the token opens a function that may be skipped, and this is the first token of its result's type. */
    uint32_t result_type;
} karst_insertion;

/** Fills in `insertions`, which has one zeroed item for each token. */
void karst_plan_short_circuits(const wgsl_tree *tree, karst_insertion *insertions);

/** Declares the flag, `karst_skipping`, and the helpers. */
extern const char karst_short_circuit_helpers[];

#endif
