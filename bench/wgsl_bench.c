/** Parsing WGSL, against npm's wgsl_reflect, on ten copies of the sample shaders joined into one file. */
#include "core/base/host.h"
#include "karst/files.h"
#include "support/harness.h"
#include "wgsl/syntax/tree.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#define CORPUS_PATH KARST_BINARY_DIR "/bench/corpus.wgsl"

static karst_bytes write_corpus(void) {
    glob_t found;
    bench_require(glob(KARST_SOURCE_DIR "/examples/shaders/*.wgsl", 0, NULL, &found) == 0, "there are no shaders");
    karst_output *output;
    karst_bytes text;
    karst_error error;
    bench_require_ok(karst_output_open(CORPUS_PATH, NULL, &output, &error), &error);
    for (size_t i = 0; i < 10 * found.gl_pathc; i++) {
        bench_require_ok(karst_file_read(found.gl_pathv[i % found.gl_pathc], KARST_MAX_WGSL_BYTES, NULL, &text, &error),
                         &error);
        bench_require_ok(karst_output_write(output, text.data, text.size, &error), &error);
        karst_bytes_release(&text, NULL);
    }
    globfree(&found);
    bench_require_ok(karst_output_commit(output, &error), &error);
    bench_require_ok(karst_file_read(CORPUS_PATH, KARST_MAX_WGSL_BYTES, NULL, &text, &error), &error);
    return text;
}

static void parse(void *source) {
    karst_error error;
    bench_require_ok(karst_wgsl_check_syntax(source, NULL, &error), &error);
}

static double count_functions(const karst_wgsl_source *source) {
    karst_host host;
    karst_error error;
    bench_require_ok(karst_host_read(&host, NULL, &error), &error);
    wgsl_tree tree = {.host = &host};
    bench_require_ok(karst_wgsl_parse(&tree, source, &error), &error);
    int count = 0;
    FOR_EACH_CHILD (&tree, module_node(&tree), child) {
        count += tree.nodes[child].kind == NODE_FUNCTION;
    }
    karst_wgsl_release(&tree);
    return count;
}

int main(void) {
    karst_bytes text = write_corpus();
    karst_wgsl_source source = {CORPUS_PATH, (const char *)text.data, text.size};
    bench_entrant karst = {.run = parse, .user = &source};
    bench_race(&karst, 1, 60);
    double peer[2];
    bench_run_node("wgsl_reflect.mjs", "wgsl_reflect/node_modules/wgsl_reflect/wgsl_reflect.module.js", CORPUS_PATH,
                   "60", peer, 2);
    bench_require(peer[1] == count_functions(&source), "the parsers found different numbers of functions");
    bench_ratio("wgsl-parse", peer[0] / karst.seconds, 10, "wgsl_reflect", "%zu bytes in %.3f ms against %.1f ms",
                text.size, 1e3 * karst.seconds, 1e3 * peer[0]);
    karst_bytes_release(&text, NULL);
    remove(CORPUS_PATH);
    return 0;
}
