/** Checking a file from end to end, and keeping what it declares. */
#include "wgsl/contract/shader.h"

#include "core/base/host.h"

#include <stdlib.h>

void karst_wgsl_problem(karst_shader *shader, const char *code, uint32_t line, const char *format, ...) {
    karst_error text;
    va_list arguments;
    va_start(arguments, format);
    karst_error_set_list(&text, KARST_INVALID, code, format, arguments);
    va_end(arguments);
    const char *message = karst_arena_text(&shader->arena, text.message, strlen(text.message));
    if (!message || !karst_reserve(&shader->host, &shader->problems, &shader->problem_capacity,
                                   shader->problem_count + 1, sizeof(wgsl_problem))) {
        shader->out_of_memory = true;
        return;
    }
    shader->problems[shader->problem_count] = (wgsl_problem){code, message, line, (uint32_t)shader->problem_count};
    shader->problem_count++;
}

static int compare_problems(const void *left, const void *right) {
    const wgsl_problem *a = left;
    const wgsl_problem *b = right;
    return a->line != b->line ? (a->line < b->line ? -1 : 1) : (a->order > b->order) - (a->order < b->order);
}

static void describe_problem(const karst_shader *shader, const wgsl_problem *problem, karst_error *error) {
    KARST_SET_IN_FILE(error, shader->tree.source.file, problem->line, KARST_INVALID, problem->code, "%s",
                      problem->message);
}

/** Leaves a broken rule in the shader's problems, and fails only when the rules cannot be tried. */
static karst_status examine(karst_shader *shader, const karst_wgsl_source *source, karst_error *error) {
    shader->arena.host = &shader->host;
    shader->tree.host = &shader->host;
    KARST_TRY(karst_wgsl_parse(&shader->tree, source, error));
    karst_wgsl_read_pragmas(shader);
    if (shader->form_line != 0) {
        karst_wgsl_check_names(shader);
        karst_wgsl_check_entry_points(shader);
    }
    karst_wgsl_check_bindings(shader);
    karst_wgsl_check_vertex_stage(shader);
    if (shader->out_of_memory) {
        return KARST_FAIL_MEMORY(error);
    }
    if (shader->problem_count > 0) {
        qsort(shader->problems, shader->problem_count, sizeof(wgsl_problem), compare_problems);
    }
    return KARST_OK;
}

static karst_status first_problem(const karst_shader *shader, karst_error *error) {
    if (shader->problem_count == 0) {
        return KARST_OK;
    }
    describe_problem(shader, &shader->problems[0], error);
    return KARST_INVALID;
}

static void release_contents(karst_shader *shader) {
    karst_wgsl_release(&shader->tree);
    karst_arena_release(&shader->arena);
    karst_release(&shader->host, shader->uniforms);
    karst_release(&shader->host, shader->textures);
    karst_release(&shader->host, shader->defines);
    karst_release(&shader->host, shader->problems);
}

karst_status karst_wgsl_check(const karst_wgsl_source *source, const karst_host *host,
                              karst_wgsl_problem_callback *report, void *user, karst_error *error) {
    karst_shader shader = {0};
    KARST_TRY(karst_host_read(&shader.host, host, error));
    karst_error problem;
    karst_status status = examine(&shader, source, &problem);
    if (status == KARST_OK) {
        for (size_t i = 0; report && i < shader.problem_count; i++) {
            describe_problem(&shader, &shader.problems[i], &problem);
            report(user, &problem);
        }
        status = first_problem(&shader, &problem);
    } else if (report && status != KARST_OUT_OF_MEMORY) {
        report(user, &problem);
    }
    if (status != KARST_OK && error) {
        *error = problem;
    }
    release_contents(&shader);
    return status;
}

static karst_status examine_copy(karst_shader *shader, const karst_wgsl_source *source, karst_error *error) {
    // What the parser will refuse unread needs no copy.
    if (!source || !source->text || source->size > KARST_MAX_WGSL_BYTES) {
        KARST_TRY(examine(shader, source, error));
        return first_problem(shader, error);
    }
    const char *file = source->file ? source->file : "";
    const karst_wgsl_source copy = {karst_arena_text(&shader->arena, file, strlen(file)),
                                    karst_arena_text(&shader->arena, source->text, source->size), source->size};
    if (!copy.file || !copy.text) {
        return KARST_FAIL_MEMORY(error);
    }
    KARST_TRY(examine(shader, &copy, error));
    return first_problem(shader, error);
}

karst_status karst_shader_create(const karst_wgsl_source *source, const karst_host *host, karst_shader **shader,
                                 karst_error *error) {
    if (!shader) {
        return KARST_FAIL_ARGUMENT(error, "karst_shader_create needs somewhere to put the shader");
    }
    *shader = NULL;
    karst_host full;
    KARST_TRY(karst_host_read(&full, host, error));
    karst_shader *made = karst_allocate(&full, 1, sizeof *made);
    if (!made) {
        return KARST_FAIL_MEMORY(error);
    }
    *made = (karst_shader){.host = full, .arena = {.host = &made->host}, .tree = {.host = &made->host}};
    const karst_status status = examine_copy(made, source, error);
    if (status != KARST_OK) {
        karst_shader_destroy(made);
        return status;
    }
    *shader = made;
    return KARST_OK;
}

void karst_shader_destroy(karst_shader *shader) {
    if (shader) {
        const karst_host host = shader->host;
        release_contents(shader);
        karst_release(&host, shader);
    }
}

karst_shader_form karst_shader_get_form(const karst_shader *shader) {
    return shader->form;
}

bool karst_shader_includes_terrain(const karst_shader *shader) {
    return shader->include_line != 0;
}

const karst_shader_uniform *karst_shader_get_uniform(const karst_shader *shader, uint32_t index) {
    return index < shader->uniform_count ? &shader->uniforms[index] : NULL;
}

const karst_shader_texture *karst_shader_get_texture(const karst_shader *shader, uint32_t index) {
    return index < shader->texture_count ? &shader->textures[index] : NULL;
}
