/** What rules.wasm exports: giving a loaded terrain the splat rules of a later version of its document. */
#ifndef KARST_WEB_RULES_H
#define KARST_WEB_RULES_H

#include "karst/document.h"

/**
 * Works out the layer weights again, under the edits, and announces one change of them. A world does so for its
 * coarsest tile, and asks for the others anew. `revision` names the same files as `document`, and may then go.
 *
 * It gives false when the terrain has to be loaded again: the rules need what it did not keep or would change the rock
 * of its caves, in which case nothing has changed; or memory has run out.
 */
bool web_rules_replace(karst_terrain *terrain, const karst_document *document, const karst_document *revision);

#endif
