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

/** What a loader or the renderer would refuse of a terrain. It goes as far as the files that were given allow. */
karst_status karst_check_limits(const karst_document *document, const karst_host *host, karst_error *error);

/** Whether that builds the terrain, to count its scatter, and so needs the heights. */
bool karst_limits_need_ground(const karst_document *document);

/** One place where an asset names another. */
typedef struct karst_reference {
    const char *address;
    const char *pointer;
    uint32_t line;
} karst_reference;

/** Notes that `from` depends on the address, and gives the published asset there. Otherwise it reports why not. */
const karst_asset *karst_follow_reference(karst_project *project, karst_asset *from, const karst_reference *reference,
                                          const karst_reporter *reporter);

/** The same for a terrain's sculpt file, which need not exist, but must be published if it does. */
const karst_asset *karst_follow_sculpt(karst_project *project, karst_asset *from, const char *address,
                                       const karst_reporter *reporter);

/** A file that a terrain names by a URL or an absolute path is no asset, but still must not be private. */
void karst_check_unlisted_file(const karst_project *project, const karst_document *document,
                               const karst_document_file *file, const karst_reporter *reporter);

#endif
