/**
 * The editor's request to write a file, with no socket: a line each for the method, the path and the HEADERS below.
 * Only a PUT from the server's own page, with its token, may change anything: one document or sculpt file among the
 * assets, and its backup. A file that exists is replaced only by a request that knows what it holds.
 */
#include "core/base/path.h"
#include "files/disk/paths.h"
#include "support/connection.h"
#include "support/scratch.h"

#include <ftw.h>
#include <unistd.h>

#define OLD "abc"
#define OLD_TAG "\"ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad\"" /**< From FIPS 180-2. */
#define NEW "written"
#define TOKEN "token"

enum { HOST, ORIGIN, KARST_TOKEN, CONTENT_LENGTH, IF_MATCH, KARST_BACKUP };
static const char *const HEADERS[] = {"Host",     "Origin",       "Karst-Token",       "Content-Length",
                                      "If-Match", "Karst-Backup", "Transfer-Encoding", NULL};

/** The first ones may be replaced. */
static const char *const FILES[] = {"assets/a.terrain.json", "assets/a.terrain.sculpt", "assets/b/c.terrain.json",
                                    "assets/a.txt",          "assets/.d.terrain.json",  "assets/.ignifx/a.terrain.json",
                                    "other/a.terrain.json",  "a.terrain.json"};
enum { WRITABLE_COUNT = 3 };

static karst_dev *dev;

static void stop(void) {
    karst_dev_close(dev);
    leave_scratch(NULL);
}

static void start(void) {
    promise(enter_scratch(NULL) == 0);
    for (size_t i = 0; i < COUNT(FILES); i++) {
        write_text(FILES[i], OLD);
    }
    promise(symlink("../other", "assets/folder") == 0 && symlink("../a.terrain.json", "assets/e.terrain.json") == 0);
    const karst_dev_desc desc = karst_dev_desc_default();
    promise(karst_dev_open(&desc, &dev, NULL) == KARST_OK && atexit(stop) == 0);
    strcpy(dev->token.hex, TOKEN);
}

static struct { size_t kept, replaced, added, backups, links; } found;

/** Counts a file, and takes it back to how it started. */
static int restore(const char *walked, const struct stat *status, int kind, struct FTW *place) {
    const char *path = walked + strlen("./");
    found.links += kind == FTW_SL;
    if (kind != FTW_F) {
        return 0;
    }
    size_t index = 0;
    while (index < COUNT(FILES) && strcmp(path, FILES[index]) != 0) {
        index++;
    }
    if (index < COUNT(FILES) && status->st_size == strlen(OLD)) {
        found.kept++;
    } else if (index < COUNT(FILES)) {
        promise(index < WRITABLE_COUNT && status->st_size == strlen(NEW));
        write_text(path, OLD);
        found.replaced++;
    } else {
        const bool is_backup = strcmp(path, "assets/a.terrain.sculpt.1.bak") == 0;
        promise(karst_starts_with(path, "assets/") && walked[place->base] != '.' && !strstr(path, "/."));
        promise(is_backup || karst_path_ends_with(path, ".terrain.json") ||
                karst_path_ends_with(path, ".terrain.sculpt"));
        promise((size_t)status->st_size == strlen(is_backup ? OLD : NEW) && unlink(path) == 0);
        (*(is_backup ? &found.backups : &found.added))++;
    }
    return 0;
}

static void check_trust(const char *method, const char *const *values) {
    promise(strcmp(method, "PUT") == 0 && strcmp(values[KARST_TOKEN], TOKEN) == 0);
    karst_file_path host;
    karst_path_lower_case(&host, values[HOST]);
    promise(strstr(host.text, "localhost") || karst_starts_with(values[HOST], "127.0.0.1") ||
            karst_starts_with(values[HOST], "[::1]"));
    promise(karst_starts_with(values[ORIGIN], "http://") &&
            strcmp(values[ORIGIN] + strlen("http://"), values[HOST]) == 0);
    promise(found.replaced ? strcmp(values[IF_MATCH], OLD_TAG) == 0 : !values[IF_MATCH]);
    promise(!found.backups || values[KARST_BACKUP]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!dev) {
        start();
    }
    char *text = exact_copy(data, size, 1), *rest = text;
    const char *method = strsep(&rest, "\n"), *url = strsep(&rest, "\n");
    struct MHD_Connection connection = connection_of(HEADERS, &rest);
    send_request(&connection, method, url ? url : "", NEW);
    memset(&found, 0, sizeof found);
    promise(connection.status != 0 && nftw(".", restore, 8, FTW_PHYS) == 0);
    const bool is_written = connection.status == MHD_HTTP_NO_CONTENT;
    promise(found.kept + found.replaced == COUNT(FILES) && found.links == 2);
    promise(found.replaced + found.added == is_written && found.backups <= found.replaced);
    if (is_written) {
        check_trust(method, connection.values);
    }
    free(text);
    return 0;
}
