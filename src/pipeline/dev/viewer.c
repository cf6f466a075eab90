/** The viewer page, which comes with the npm package karst-terrain and is served from wherever that is found. */
#include "pipeline/dev/http.h"

#include <string.h>

static const char NOT_INSTALLED[] =
    "The viewer is not installed. Run `npm install karst-terrain` in the project, or `make web` in Karst's checkout,\n"
    "and reload this page. Assets and events are served without it.\n";

static bool has_page(const karst_file_path *folder) {
    karst_file_path page;
    return karst_entry_behind(karst_path_join(&page, folder->text, "index.html"), NULL) == ENTRY_FILE;
}

/** The project's own package comes first, as it is the one that its game draws with. */
static bool find_viewer(const karst_dev *dev, karst_file_path *folder) {
    karst_path_join(folder, dev->project->options.root, "node_modules/karst-terrain/dist/site");
    if (has_page(folder)) {
        return true;
    }
    size_t size = sizeof folder->text;
    if (uv_exepath(folder->text, &size) != 0) {
        return false;
    }
    karst_path_join(folder, karst_path_folder(folder, folder->text), "../share/karst/viewer");
    return has_page(folder);
}

/** NULL unless the name is a plain one, with no folder, of a kind that the viewer has. */
static const char *media_type_of(const char *name) {
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".wasm", "application/wasm"}};
    const bool is_plain =
        name[0] != '.' && !name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.")];
    for (size_t i = 0; is_plain && i < sizeof types / sizeof *types; i++) {
        if (karst_ends_with(name, types[i][0])) {
            return types[i][1];
        }
    }
    return NULL;
}

karst_answer karst_answer_viewer(karst_dev *dev, struct MHD_Connection *connection, const char *name) {
    karst_file_path path;
    if (!find_viewer(dev, &path)) {
        return karst_answer_text(MHD_HTTP_NOT_FOUND, PLAIN_TEXT, NOT_INSTALLED);
    }
    name = name[0] ? name : "index.html";
    const karst_served_file known = {.media_type = media_type_of(name)};
    const int file = known.media_type ? karst_stream_open(karst_path_join(&path, path.text, name), NULL) : -1;
    if (file < 0) {
        return karst_answer_text(MHD_HTTP_NOT_FOUND, PLAIN_TEXT, "The viewer has no such file.\n");
    }
    const karst_answer answer = karst_answer_file(dev, connection, &known, file);
    karst_answer_header(&answer, "Content-Security-Policy",
                        "script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; frame-ancestors 'self'");
    return answer;
}
