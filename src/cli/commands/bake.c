#include "karst/bake.h"
#include "cli/command.h"
#include "cli/terminal.h"

#include <stdio.h>

static const cli_option options[] = {
    {"output", CLI_TEXT, "DIR", "The world's folder", .required = true, .letter = 'o'},
    {"precision", CLI_NUMBER, "M", "How far a height may be off, for smaller files (default 0: lossless)",
     .range = {0, 1e6}},
    {"shard", CLI_INTEGER, "I/N", "Bake only share I of N, counting from 1", .range = {1, 1e9}},
    {0}};

static karst_status run(const cli_call *call, karst_error *error) {
    karst_bake_desc desc = karst_bake_desc_default();
    desc.document = call->operands[0];
    desc.folder = cli_text(call, "output", NULL);
    desc.precision = cli_number(call, "precision", 0);
    desc.host = call->host;
    const double *shard = cli_numbers(call, "shard");
    if (shard) {
        desc.shard = (uint32_t)shard[0];
        desc.shard_count = (uint32_t)shard[1];
    }
    karst_bake_result result = karst_bake_result_default();
    const karst_status status = karst_bake(&desc, &result, error);
    if (status != KARST_OK) {
        return status;
    }
    cli_end_progress();
    printf("Tiles: %llu baked, %llu found done\n", (unsigned long long)result.baked_count,
           (unsigned long long)result.kept_count);
    if (shard) {
        printf("Shard %u of %u is done; when all are, bake once more without --shard\n", desc.shard, desc.shard_count);
        return KARST_OK;
    }
    if (result.removed_count > 0) {
        printf("Removed: %llu files of earlier bakes\n", (unsigned long long)result.removed_count);
    }
    printf("Wrote: %s, %d x %d samples in %.1f MiB (%.2f bytes a sample)\n", desc.folder, result.samples_x,
           result.samples_z, (double)result.bytes / (1 << 20),
           (double)result.bytes / result.samples_x / result.samples_z);
    return KARST_OK;
}

const cli_command cli_bake = {
    .summary = "Bake a world of tiles, to be streamed from a disk or a web server",
    .operands = "DOC",
    .min_operands = 1,
    .max_operands = 1,
    .options = options,
    .details = "DIR is then accepted wherever DOC is. Run it again to resume, to mend damaged tiles, or after a\n"
               "change: only the tiles that differ are made, and the earlier world stays usable until the end.\n\n"
               "To spread the work, bake shards into one folder, with the same --precision, and then finish:\n"
               "  parallel karst bake big.terrain.json -o big --shard {}/8 ::: 1 2 3 4 5 6 7 8\n"
               "  karst bake big.terrain.json -o big",
    .example = "karst bake continent.terrain.json -o continent --precision 0.01",
    .run = run};
