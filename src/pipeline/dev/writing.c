/** The files that the editor may replace, and when. Both dev servers ask here, once they have trusted the page. */
#include "files/disk/privacy.h"
#include "files/disk/sculpt_files.h"
#include "files/disk/write.h"
#include "pipeline/dev/dev.h"

#include <stdio.h>
#include <string.h>

#define DOCUMENT_ENDING ".terrain.json"

static bool is_plain_address(const char *address) {
    karst_file_path tidy;
    for (const char *next = address; *next; next++) {
        if ((unsigned char)*next < ' ' || *next == '\\' || *next == ':') {
            return false;
        }
    }
    return karst_is_utf8(address) && !karst_path_is_absolute(address) && address[0] != '.' &&
           strcmp(karst_path_tidy(&tidy, address), address) == 0 && karst_privacy_of_name(address) == PRIVACY_PUBLIC;
}

/** Whether each step from the asset root to the file is a real folder. */
static bool is_in_real_folders(const char *root, const char *address) {
    karst_file_path folder, path;
    karst_path_folder(&folder, address);
    for (; strcmp(folder.text, ".") != 0; karst_path_folder(&folder, folder.text)) {
        if (karst_entry_at(karst_path_join(&path, root, folder.text), NULL) != ENTRY_FOLDER) {
            return false;
        }
    }
    return true;
}

/** Why the file may not be written, or NULL. */
static const char *why_not_writable(const karst_project *project, const char *address, const char *path) {
    const bool is_sculpt = karst_path_ends_with(address, ".terrain" KARST_SCULPT_ENDING);
    if (!is_plain_address(address) || !path[0] || !(is_sculpt || karst_path_ends_with(address, DOCUMENT_ENDING))) {
        return "only a .terrain.json in the asset root, and its sculpt file, can be written";
    }
    const karst_entry_kind kind = karst_entry_at(path, NULL);
    if (!is_in_real_folders(project->options.asset_root, address) || (kind != ENTRY_FILE && kind != ENTRY_MISSING)) {
        return "it is not a plain file in a folder of the asset root; nothing is written through a link";
    }
    const karst_privacy privacy = karst_project_privacy(project, path);
    if (privacy != PRIVACY_PUBLIC) {
        return karst_privacy_reason(privacy);
    }
    return is_sculpt && karst_sculpt_is_orphan(path, NULL) ? "no document lies beside this sculpt file" : NULL;
}

static bool is_as_expected(const char *path, const char *expected_tag) {
    karst_digest digest;
    karst_stamp stamp;
    char tag[DIGEST_DIGITS + 3];
    if (!expected_tag[0] || karst_path_digest(path, NULL, &digest, &stamp) != 0) {
        return !expected_tag[0] && karst_path_is_absent(path);
    }
    snprintf(tag, sizeof tag, "\"%s\"", digest.hex);
    return strcmp(tag, expected_tag) == 0;
}

static karst_status replace_file(const char *path, const karst_dev_upload *upload, const karst_host *host,
                                 karst_error *error) {
    if (upload->keeps_backup && upload->expected_tag[0] && karst_path_ends_with(path, KARST_SCULPT_ENDING)) {
        karst_bytes old;
        karst_file_path backup;
        KARST_TRY(karst_file_read(path, SIZE_MAX, host, &old, error));
        const karst_status status =
            karst_file_write(karst_path_for_backup(&backup, path), old.data, old.size, host, error);
        karst_bytes_release(&old, host);
        KARST_TRY(status);
    }
    return karst_file_write(path, upload->data, upload->size, host, error);
}

karst_write_outcome karst_dev_write(karst_dev *dev, const karst_dev_upload *upload, karst_error *error) {
    const karst_project *project = dev->project;
    const char *root = project->options.asset_root;
    karst_file_path path;
    karst_path_join(&path, root, upload->address);
    karst_write_outcome outcome = WRITE_DONE;
    uv_mutex_lock(&dev->lock);
    const char *objection = why_not_writable(project, upload->address, path.text);
    if (objection) {
        (void)KARST_FAIL(error, KARST_INVALID, CODE_NOT_WRITABLE, "%s", objection);
        outcome = WRITE_FORBIDDEN;
    } else if (!is_as_expected(path.text, upload->expected_tag)) {
        (void)KARST_FAIL(error, KARST_INVALID, CODE_NOT_WRITABLE, "another program has changed it meanwhile");
        outcome = WRITE_OUTDATED;
    } else if (karst_folder_create(root, error) != KARST_OK ||
               replace_file(path.text, upload, &project->callers_host, error) != KARST_OK) {
        outcome = WRITE_FAILED;
    }
    uv_mutex_unlock(&dev->lock);
    return outcome;
}
