/** Small terrains with water, and checks of it through the queries. */
#ifndef KARST_TESTS_CORE_SUPPORT_WATERS_H
#define KARST_TESTS_CORE_SUPPORT_WATERS_H

#include "core/support/shaping.h"

typedef double ground_formula(double x, double z);

/** A cone 20 m deep at (0, 0), whose rim is lowest in the east, at 16 m. Outside, it falls as steeply. */
double crater(double x, double z);

/** 128 m square, with samples 1 m apart. It points to memory that the next call reuses, as lake_at() does. */
karst_terrain_desc desc_of(ground_formula *formula, const karst_water_desc *water);
karst_water_desc lake_at(double x, double level);
karst_water_desc rivers_from(double catchment);

/** NULL removes it. */
void commit_brush(karst_terrain *terrain, karst_brush_id id, const karst_brush_desc *brush);

karst_water water_at(const karst_terrain *terrain, double x, double z);

/** The height of the water, or else of the ground. Water with an open side is a step in it. */
double top_at(const karst_terrain *terrain, karst_vec2 at);

/** Looks for such steps between places `spacing` apart, up to `reach` from the centre. `number` is for the message. */
void assert_no_open_side(const karst_terrain *terrain, double reach, double spacing, int number);

/**
 * Holds the queries, singly and in a batch, to karst_read_water(): they must give its levels and flows interpolated as
 * heights are, over exactly the ground of karst_height_at(). It tries places up to `reach` from the centre, and returns
 * how many were in a river.
 */
int assert_queries_follow_samples(const karst_terrain *terrain, double reach);

#endif
