/** What the editor does for each step of a drag, in Node. No other library does this work. */
#include "support/harness.h"
#include "support/process.h"

int main(void) {
    enum { PLATEAU, ROAD, COUNT };
    double node[COUNT];
    bench_run_node("editor_drag.mjs", "", "", "", node, COUNT);
    bench_figure("editor-drag", node[PLATEAU], "ms", 30, "a plateau 120 m across on the island, at full detail");
    bench_figure("editor-drag-road", node[ROAD], "ms", 30, "one point of a road of 350 m");
    return 0;
}
