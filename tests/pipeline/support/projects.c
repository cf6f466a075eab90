#include "pipeline/support/projects.h"

#include <dirent.h>
#include <sys/stat.h>

void write_link(const char *path, const char *target) {
    unlink(path);
    write_text(path, "");
    assert_int_equal(unlink(path), 0);
    assert_int_equal(symlink(target, path), 0);
}

void write_grey_png(const char *path, uint32_t width, uint32_t height) {
    write_text(path, "");
    void *pixels = calloc((size_t)width * height, sizeof(uint16_t));
    const karst_image image = {width, height, 1, KARST_PIXEL_U16, pixels};
    karst_error error;
    const karst_status status = karst_png_save(path, &image, NULL, &error);
    free(pixels);
    assert_ok(status, &error);
}

static const char *visit_tree(const char *folder, const char *prefix, bool removing) {
    struct dirent **entries;
    const int count = scandir(folder, &entries, NULL, alphasort);
    require(count >= 0, "cannot list %s", folder);
    const char *list = "";
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name, *path = text_of("%s/%s", folder, name);
        struct stat facts;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && lstat(path, &facts) == 0) {
            list = S_ISDIR(facts.st_mode)
                       ? text_of("%s%s", list, visit_tree(path, text_of("%s%s/", prefix, name), removing))
                       : text_of("%s%s%s ", list, prefix, name);
            assert_true(!removing || remove(path) == 0);
        }
        free(entries[i]);
    }
    free(entries);
    return list;
}

void remove_tree(const char *path) {
    visit_tree(path, "", true);
    assert_int_equal(rmdir(path), 0);
}

const char *files_under(const char *folder) {
    return visit_tree(folder, "", false);
}

karst_project *open_project(const char *options) {
    karst_project_desc desc = karst_project_desc_default();
    desc.options = options;
    karst_project *project;
    karst_error error;
    assert_ok(karst_project_open(&desc, &project, &error), &error);
    return project;
}

const char *json_from(karst_project *project, karst_project_json what) {
    karst_bytes json;
    karst_error error;
    assert_ok(karst_project_write_json(project, what, &json, &error), &error);
    const char *text = text_of("%s", (const char *)json.data);
    assert_int_equal(strlen(text), json.size);
    karst_bytes_release(&json, NULL);
    return text;
}

const char *problems_in(const karst_project *project) {
    const char *lines = "";
    const karst_problem *problem;
    for (size_t i = 0; (problem = karst_project_get_problem(project, i)); i++) {
        char line[KARST_ERROR_TEXT_SIZE];
        lines = text_of("%s%s%s\n", lines, problem->severity == KARST_SEVERITY_WARNING ? "warning: " : "",
                        karst_error_format(&problem->error, line, sizeof line));
    }
    return lines;
}

const char *project_json(const char *options, karst_project_json what) {
    karst_project *project = open_project(options);
    const char *json = json_from(project, what);
    karst_project_close(project);
    return json;
}

const char *manifest_of(const char *options) {
    return project_json(options, KARST_PROJECT_MANIFEST);
}

const char *problems_of(const char *options) {
    karst_project *project = open_project(options);
    const char *lines = problems_in(project);
    karst_project_close(project);
    return lines;
}

const char *codes_of(const char *options) {
    karst_project *project = open_project(options);
    const char *codes = "";
    const karst_problem *problem;
    for (size_t i = 0; (problem = karst_project_get_problem(project, i)); i++) {
        codes = text_of("%s%s%s ", codes, problem->error.code, problem->severity == KARST_SEVERITY_WARNING ? "?" : "");
    }
    karst_project_close(project);
    return codes;
}

const char *entries_of(const char *options, const char *key) {
    const char *manifest = manifest_of(options), *values = "";
    karst_json *root;
    karst_error error;
    assert_ok(karst_json_parse(manifest, strlen(manifest), NULL, &root, &error), &error);
    const karst_json *entries = karst_json_member(root, "entries");
    for (uint32_t i = 0; i < entries->count; i++) {
        values = text_of("%s%s ", values, karst_json_member(&entries->items[i], key)->string);
    }
    karst_json_release(root, NULL);
    return values;
}

const char *build_into(const char *folder, const char *options) {
    karst_project *project = open_project(options);
    const karst_status status = karst_project_build(project, folder, NULL);
    assert_int_equal(status == KARST_OK, karst_project_get_info(project)->error_count == 0);
    const char *lines = problems_in(project);
    karst_project_close(project);
    return lines;
}
