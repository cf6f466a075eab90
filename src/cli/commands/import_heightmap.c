#include "cli/command.h"
#include "karst/files.h"

#include <stdio.h>

static karst_status run(const cli_call *call, karst_error *error) {
    uint32_t size[2];
    const karst_status status = karst_heightmap_convert(call->operands[0], call->operands[1], call->host, size, error);
    if (status == KARST_OK) {
        printf("Wrote %s (%ux%u)\n", call->operands[1], size[0], size[1]);
    }
    return status;
}

const cli_command cli_import_heightmap = {
    .summary = "Convert a PNG heightmap to .r16",
    .operands = "IN.png OUT.r16",
    .min_operands = 2,
    .max_operands = 2,
    .details = "The size and the order of the rows are kept, and OUT is replaced. Colour counts by its brightness.\n"
               "To get a whole document from elevation data, use karst import terrain.",
    .example = "karst import heightmap island.png island.r16",
    .usage_code = "IGX-1403",
    .run = run,
};
