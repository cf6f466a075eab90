/** The scatter's part of a draw list: the instances in sight, by entry, level and shape, ready for instanced draws. */
#ifndef KARST_CORE_DRAW_INSTANCES_H
#define KARST_CORE_DRAW_INSTANCES_H

#include "core/draw/budget.h"
#include "core/draw/horizon.h"

/** Start from all zero, which draws none. */
typedef struct karst_instance_list {
    const karst_host *host;
    struct karst_drawn_entry *entries;
    uint32_t entry_count;
    karst_instance_batch *batches;
    struct karst_batch_store *stores; /**< One for each batch. */
    uint32_t batch_count;
    karst_triangle_budget budget;
    bool unsettled; /**< Some tiles still wait to be placed on finer ground, or the budget is recovering. */
} karst_instance_list;

/** As karst_draw_list_set_scatter(). Destroy it even after a failure. */
karst_status karst_instance_list_create(karst_instance_list *list, const karst_host *host, const karst_terrain *terrain,
                                        const karst_scatter *scatter, const karst_prototype *const *prototypes,
                                        karst_error *error);
void karst_instance_list_destroy(karst_instance_list *list);

/** Has every instance placed again, as after a change of the terrain's transform or of the frame's origin. */
void karst_instance_list_forget(karst_instance_list *list);

/** Fills in the instances' part of `frame`, whose `origin` is set. The horizon is finished. */
karst_status karst_instance_list_choose(karst_instance_list *list, const karst_horizon *horizon,
                                        const karst_draw_view *view, bool gradual, karst_draw_frame *frame,
                                        karst_error *error);

#endif
