/** What is checked of an asset's contents. */
#ifndef KARST_PIPELINE_CHECK_CHECK_H
#define KARST_PIPELINE_CHECK_CHECK_H

#include "pipeline/base/name_list.h"
#include "pipeline/project/project.h"

/** All that depends on the one file alone. Threads may check different assets at once. */
void karst_check_contents(const karst_project *project, karst_asset *asset);

/** Follows the references of the assets that are new, or that name one of the sorted addresses in `touched`. */
karst_status karst_check_references(karst_project *project, const karst_names *touched, karst_error *error);

/* The parts of those two. */

void karst_check_json(const karst_project *project, karst_asset *asset, const karst_reporter *reporter);
void karst_link_terrain(karst_project *project, karst_asset *asset, const karst_reporter *reporter);
void karst_link_model(karst_project *project, karst_asset *asset, const karst_reporter *reporter);

/** One place where an asset names another. */
typedef struct karst_reference {
    const char *address;
    const char *pointer;
    uint32_t line;
} karst_reference;

/** Notes that `from` depends on the address, and gives the published asset there. Otherwise it reports why not. */
const karst_asset *karst_follow_reference(karst_project *project, karst_asset *from, const karst_reference *reference,
                                          const karst_reporter *reporter);

#endif
