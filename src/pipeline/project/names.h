/** What follows from an asset's name: its types, its built name and its URLs. */
#ifndef KARST_PIPELINE_PROJECT_NAMES_H
#define KARST_PIPELINE_PROJECT_NAMES_H

#include "pipeline/project/project.h"

/** The manifest's `type`. */
const char *karst_asset_type(const char *address);
/** The `format` that goes with a name such as "a.scene.json", or NULL. */
const char *karst_conventional_format(const char *address);
const char *karst_media_type(const char *address);

/** The asset's path under the public path. An extension's file keeps its name. */
const char *karst_built_name(const karst_project *project, const karst_asset *asset, karst_file_path *name);

/** Adds a URL as a JSON string: the base, then `folder` and `name` with only what would break them encoded. */
void karst_write_url(karst_text *text, const karst_project *project, const char *folder, const char *name);

#endif
