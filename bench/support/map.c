#include "support/map.h"

#include "support/harness.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROADS = 8, ROAD_POINTS = 71, TUNNELS = 16, TUNNEL_POINTS = 9 };

static void write_road(FILE *file, int number) {
    fprintf(file, "{\"mode\": \"set\", \"innerRadius\": 4, \"outerRadius\": 12, \"paint\": {\"layer\": \"gravel\"},"
                  "\"follow\": {\"maxGrade\": 0.12, \"smoothing\": 40}, \"path\": [");
    const div_t place = div(number, 2);
    for (int i = 0; i < ROAD_POINTS; i++) {
        const double along = -3500 + 100 * i;
        const double across = 1500 * (place.quot - 2) + 150 * sin(along / 300);
        fprintf(file, "%s[%g, %g]", i > 0 ? "," : "", place.rem ? across : along, place.rem ? along : across);
    }
    fprintf(file, "]},\n");
}

static void write_tunnel(FILE *file, int number) {
    fprintf(file, "{\"mode\": \"carve\", \"innerRadius\": 4, \"blend\": 2,"
                  "\"noise\": {\"strength\": 1, \"wavelength\": 6}, \"path\": [");
    const div_t place = div(number, 4);
    for (int i = 0; i < TUNNEL_POINTS; i++) {
        const double along = -200 + 50 * i;
        fprintf(file, "%s[%g, %g, %g]", i > 0 ? "," : "", 1500 * (place.rem - 2) + along, 120 + along / 8,
                1500 * (place.quot - 2) + 30 * sin(along / 60));
    }
    fprintf(file, "]}%s\n", number + 1 < TUNNELS ? "," : "");
}

void bench_write_map(const char *path, int samples, bool eroded) {
    FILE *file = fopen(path, "w");
    bench_require(file != NULL, "cannot write %s", path);
    fprintf(file,
            "{\"format\": \"karst.terrain\", \"formatVersion\": 2, \"resolution\": %d,"
            "\"size\": {\"width\": %d, \"depth\": %d, \"height\": 400}, %s\n"
            "\"noise\": {\"type\": \"gradient\", \"seed\": 4, \"octaves\": 9, \"frequency\": 0.0005},\n"
            "\"layers\": [{\"name\": \"grass\"}, {\"name\": \"rock\"}, {\"name\": \"snow\"}, {\"name\": \"gravel\"}],\n"
            "\"splatRules\": [{\"layer\": \"grass\", \"slope\": [null, 35], \"height\": [null, 280]},"
            "{\"layer\": \"rock\", \"slope\": [35, null]},"
            "{\"layer\": \"snow\", \"slope\": [null, 35], \"height\": [280, null]}],\n"
            "\"brushes\": [\n",
            samples, samples - 1, samples - 1, eroded ? "\"erosion\": {}," : "");
    for (int i = 0; i < ROADS; i++) {
        write_road(file, i);
    }
    for (int i = 0; i < TUNNELS; i++) {
        write_tunnel(file, i);
    }
    fprintf(file, "]}\n");
    bench_require(fclose(file) == 0, "cannot write %s", path);
}
