/**
 * Keeping the strokes, without ever losing one: in the saved game if there is one, and otherwise in the document's
 * sculpt file. A baked world has no sculpt file, so without a saved game its strokes last only for the run.
 */
#ifndef KARST_CLI_VIEW_STROKES_H
#define KARST_CLI_VIEW_STROKES_H

#include "cli/view/scene.h"

typedef struct view_strokes {
    bool are_temporary, has_warned;
    bool is_unsaved;
    double changed_at, unsaved_since;    /**< By cli_seconds(). */
    view_stamp file;                     /**< As it was last loaded or saved. */
    char problem[KARST_ERROR_TEXT_SIZE]; /**< Why the latest save failed; empty when it did not. */
} view_strokes;

/** After a load. Returns whether the file has changed since the last load or save. */
bool view_strokes_loaded(view_strokes *strokes, const view_scene *scene);

void view_strokes_touch(view_strokes *strokes);

/** Saves a sculpt file once sculpting has paused for a moment, and a saved game twice a second even during a stroke. */
void view_strokes_save_when_due(view_strokes *strokes, const view_scene *scene, bool is_stroking);

/** Saves at once. If the sculpt file cannot be written, it writes another file, which the error names. */
karst_status view_strokes_save_now(view_strokes *strokes, const view_scene *scene, karst_error *error);

/** Whether a changed path is only the viewer's own save. */
bool view_strokes_wrote(const view_strokes *strokes, const view_scene *scene, const char *path);

#endif
