/** Finding the tiles of an earlier export that this one does not replace, and that would pass for its own. */
#include "files/disk/paths.h"
#include "files/disk/platform.h"
#include "files/disk/system.h"
#include "files/export/job.h"

#include <stdio.h>
#include <string.h>

/** A file's name, split around its last `_xN_zM`. */
typedef struct tile_name {
    const char *start, *ending;
    size_t stem_length;
    unsigned x, z;
} tile_name;

typedef struct old_tile_search {
    karst_export_job *job;
    const char *folder;
    size_t first_tile_notes; /**< The files of one tile are all among this many notes. */
    bool is_written[KARST_MAX_EXPORT_TILES][KARST_MAX_EXPORT_TILES];
    karst_status status;
} old_tile_search;

static bool split_name(const char *name, tile_name *tile) {
    bool found = false;
    for (const char *at = strstr(name, "_x"); at != NULL; at = strstr(at + 1, "_x")) {
        tile_name split = {.start = name, .stem_length = (size_t)(at - name)};
        char suffix[32];
        // NOLINTNEXTLINE(cert-err34-c): the numbers are checked by writing them again.
        if (sscanf(at, "_x%2u_z%2u", &split.x, &split.z) == 2 && split.x < KARST_MAX_EXPORT_TILES &&
            split.z < KARST_MAX_EXPORT_TILES) {
            const size_t length = (size_t)snprintf(suffix, sizeof suffix, "_x%u_z%u", split.x, split.z);
            if (strncmp(at, suffix, length) == 0) {
                split.ending = at + length;
                *tile = split;
                found = true;
            }
        }
    }
    return found;
}

static bool split_written_name(const export_note *note, tile_name *tile) {
    return strcmp(note->label, EXPORT_NOTE_WROTE) == 0 && split_name(karst_path_name(note->value), tile);
}

/** Only a name that this export would have given the tile counts. */
static bool is_old_tile(const old_tile_search *state, const char *name) {
    tile_name old, own;
    if (!split_name(name, &old) || state->is_written[old.z][old.x]) {
        return false;
    }
    for (size_t i = 0; i < state->first_tile_notes; i++) {
        if (split_written_name(&state->job->notes[i], &own) && own.stem_length == old.stem_length &&
            memcmp(own.start, old.start, own.stem_length) == 0 && strcmp(own.ending, old.ending) == 0) {
            return true;
        }
    }
    return false;
}

static bool visit(void *user, const char *name, bool is_file) {
    (void)is_file;
    old_tile_search *state = user;
    karst_export_job *job = state->job;
    if (is_old_tile(state, name)) {
        const char *path = karst_export_text(job, "%s%s", state->folder, name);
        if (karst_entry_behind(path, NULL) == ENTRY_FILE &&
            !(job->desc.document != NULL && karst_document_uses_file(job->desc.document, path))) {
            karst_export_note(job, "Removed", path);
            state->status = karst_file_set_remove(&job->files, path, job->error);
        }
    }
    return state->status == KARST_OK;
}

karst_status karst_export_remove_old_tiles(karst_export_job *job) {
    old_tile_search state = {.job = job};
    tile_name first = {0}, tile;
    for (size_t i = 0; i < job->note_count && job->desc.tiles_x * job->desc.tiles_z > 1; i++) {
        const char *path = job->notes[i].value;
        if (split_written_name(&job->notes[i], &tile)) {
            if (state.folder == NULL) {
                first = tile;
                state.folder = karst_export_text(job, "%.*s", (int)(tile.start - path), path);
            }
            state.first_tile_notes = tile.x == first.x && tile.z == first.z ? i + 1 : state.first_tile_notes;
            state.is_written[tile.z][tile.x] = true;
        }
    }
    if (state.folder != NULL && !job->out_of_memory) {
        karst_folder_list(state.folder[0] != '\0' ? state.folder : ".", visit, &state);
    }
    return state.status;
}
