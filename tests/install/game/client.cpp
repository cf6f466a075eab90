// Calls into each library that the server does not: imports a ramp, checks its project, and opens the GPU.
#include <karst/files.h>
#include <karst/import.h>
#include <karst/karst.h>
#include <karst/project.h>
#include <karst/render.h>

#include <cstdio>
#include <cstdlib>

static karst_error error;

static void must(karst_status status) {
    if (status != KARST_OK) {
        std::fprintf(stderr, "%s\n", error.message);
        std::exit(1);
    }
}

int main() {
    const float ramp[] = {0, 8, 0, 8};
    const char *const input = "ramp.r32";
    must(karst_file_write(input, ramp, sizeof ramp, nullptr, &error));
    karst_import_desc import = karst_import_desc_default();
    import.inputs = &input;
    import.input_count = 1;
    import.output = "assets/ramp.terrain.json";
    import.spacing = 4;
    import.textures = false;
    import.force = true;
    karst_import_result result = karst_import_result_default();
    must(karst_import_terrain(&import, &result, &error));

    karst_terrain *terrain;
    must(karst_terrain_load(import.output, nullptr, &terrain, &error));
    const karst_project_desc project_desc = karst_project_desc_default();
    karst_project *project;
    must(karst_project_open(&project_desc, &project, &error));
    const karst_renderer_desc renderer_desc = karst_renderer_desc_default();
    karst_renderer *renderer;
    must(karst_renderer_create(&renderer_desc, &renderer, &error));

    const bool has_gpu = wgpuDeviceGetQueue(karst_renderer_get_gpu(renderer)->device) != nullptr;
    std::printf("%g m, %zu errors, %s\n", karst_height_at(terrain, 1, 0), karst_project_get_info(project)->error_count,
                has_gpu ? "a GPU" : "no GPU");
    karst_renderer_destroy(renderer);
    karst_project_close(project);
    karst_terrain_destroy(terrain);
}
