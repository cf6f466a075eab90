/** A WGSL file, with its pragmas. The three ways to read one must agree. */
#include "karst/wgsl.h"
#include "support/fuzzing.h"

static void check_order(void *user, const karst_error *problem) {
    uint32_t *last_line = user;
    promise(!succeeded(problem->status, problem) && problem->line >= *last_line);
    *last_line = problem->line;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const karst_host *host = frugal_host();
    const karst_wgsl_source source = {"a.wgsl", (const char *)data, size};
    karst_error error;
    uint32_t last_line = 0;
    karst_shader *shader = NULL;
    const bool parses = succeeded(karst_wgsl_check_syntax(&source, host, &error), &error);
    const bool passes = succeeded(karst_wgsl_check(&source, host, check_order, &last_line, &error), &error);
    promise((parses || !passes) && last_line <= size + 1);
    promise(succeeded(karst_shader_create(&source, host, &shader, &error), &error) == passes);
    for (uint32_t i = 0; passes && karst_shader_get_uniform(shader, i); i++) {
        promise(karst_shader_get_uniform(shader, i)->name[0] && karst_shader_get_uniform(shader, i)->count <= 16);
    }
    karst_shader_destroy(shader);

    karst_material_desc material = karst_material_desc_default();
    material.shader = &source;
    promise(!succeeded(karst_material_check_shaders(&material, host, &error), &error) || passes);
    promise_no_leak();
    return 0;
}
