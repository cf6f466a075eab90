#include "cli/ground.h"

karst_status cli_ground_load(const char *path, size_t budget, const karst_load_options *options, cli_ground *ground,
                             karst_error *error) {
    *ground = (cli_ground){0};
    if (!karst_path_is_world(path)) {
        const karst_status status = karst_document_load(path, options, &ground->document, error);
        return status == KARST_OK ? karst_document_build(ground->document, &ground->terrain, error) : status;
    }
    karst_world_desc desc = karst_world_desc_default();
    desc.host = options->host;
    desc.budget = budget > 0 ? budget : desc.budget;
    const karst_status status = karst_world_load(path, &desc, &ground->world, error);
    if (status != KARST_OK) {
        return status;
    }
    ground->terrain = karst_world_get_terrain(ground->world);
    return karst_world_load_document(ground->world, path, options, &ground->document, error);
}

size_t cli_budget(const cli_call *call) {
    return (size_t)(cli_number(call, "budget", 0) * (1 << 20));
}

karst_status cli_ground_open(const cli_call *call, const karst_load_options *given, cli_ground *ground,
                             karst_error *error) {
    karst_load_options options = *given;
    options.host = call->host;
    return cli_ground_load(call->operands[0], cli_budget(call), &options, ground, error);
}

void cli_ground_close(cli_ground *ground) {
    karst_terrain_destroy(ground->terrain);
    karst_world_close(ground->world);
    karst_document_destroy(ground->document);
    *ground = (cli_ground){0};
}
