/** The generated textures that a document names. */
#ifndef KARST_FILES_PRESET_TEXTURES_H
#define KARST_FILES_PRESET_TEXTURES_H

#include "karst/host.h"

/**
 * Paints each "textures/NAME_MAP.jpg" in the text `document` that its folder lacks. `folder` is empty or ends with a
 * slash, and `host` has been read.
 */
karst_status karst_write_missing_textures(const char *document, const char *folder, uint32_t side,
                                          const karst_host *host, karst_error *error);

#endif
