#include "cli/ground.h"

karst_status cli_ground_open(const cli_call *call, const karst_load_options *given, cli_ground *ground,
                             karst_error *error) {
    const char *path = call->operands[0];
    karst_load_options options = *given;
    options.host = call->host;
    *ground = (cli_ground){0};
    if (!karst_path_is_world(path)) {
        const karst_status status = karst_document_load(path, &options, &ground->document, error);
        return status == KARST_OK ? karst_document_build(ground->document, &ground->terrain, error) : status;
    }
    karst_world_desc desc = karst_world_desc_default();
    desc.host = call->host;
    desc.budget = cli_given(call, "budget") ? (size_t)(cli_number(call, "budget", 0) * (1 << 20)) : desc.budget;
    const karst_status status = karst_world_load(path, &desc, &ground->world, error);
    if (status != KARST_OK) {
        return status;
    }
    ground->terrain = karst_world_get_terrain(ground->world);
    return karst_world_load_document(ground->world, path, &options, &ground->document, error);
}

void cli_ground_close(cli_ground *ground) {
    karst_terrain_destroy(ground->terrain);
    karst_world_close(ground->world);
    karst_document_destroy(ground->document);
    *ground = (cli_ground){0};
}
