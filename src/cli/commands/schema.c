#include "cli/command.h"
#include "karst/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_named_as_document(const char *path) {
    static const char ending[] = ".terrain.json";
    return strlen(path) >= strlen(ending) && strcmp(path + strlen(path) - strlen(ending), ending) == 0;
}

static karst_status run(const cli_call *call, karst_error *error) {
    const char *path = cli_text(call, "out", NULL);
    if (path && is_named_as_document(path)) {
        return cli_fail(error, CLI_CODE_USAGE,
                        "%s is the name of a terrain; write the schema to a file of its own, "
                        "such as karst.terrain.schema.json",
                        path);
    }
    const size_t length = karst_document_schema(NULL, 0);
    char *text = malloc(length + 1);
    if (!text) {
        return cli_fail(error, "KST-0002", "out of memory");
    }
    karst_document_schema(text, length + 1);
    const karst_status status = path ? karst_file_write(path, text, length, call->host, error) : KARST_OK;
    if (!path) {
        fputs(text, stdout);
    }
    free(text);
    return status;
}

const cli_command cli_schema = {
    .summary = "Print the JSON Schema of karst.terrain, for editors",
    .operands = "",
    .options = (const cli_option[]){{"out", CLI_TEXT, "FILE", "Write it to a file", .letter = 'o'}, {0}},
    .details = "Name the file in a document's \"$schema\", and editors will complete and explain its keys.",
    .example = "karst schema -o terrain.schema.json",
    .run = run,
};
