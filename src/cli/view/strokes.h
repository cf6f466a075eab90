/** Keeping the sculpt file in step with the terrain on show, without ever losing a stroke. */
#ifndef KARST_CLI_VIEW_STROKES_H
#define KARST_CLI_VIEW_STROKES_H

#include "cli/view/scene.h"

typedef struct view_strokes {
    bool is_unsaved;
    double changed_at;                   /**< By cli_seconds(). */
    view_stamp file;                     /**< As it was last loaded or saved. */
    char problem[KARST_ERROR_TEXT_SIZE]; /**< Why the latest save failed; empty when it did not. */
} view_strokes;

/** After a load. Returns whether the file is another than before. */
bool view_strokes_loaded(view_strokes *strokes, const view_scene *scene);

void view_strokes_touch(view_strokes *strokes);

/** Saves once the hand has rested for a moment. */
void view_strokes_save_when_idle(view_strokes *strokes, const view_scene *scene);

/** Before the terrain goes: saves now, and failing that writes the strokes to another file, which the error names. */
karst_status view_strokes_secure(view_strokes *strokes, const view_scene *scene, karst_error *error);

/** Whether a changed path is only the viewer's own save. */
bool view_strokes_wrote(const view_strokes *strokes, const view_scene *scene, const char *path);

#endif
