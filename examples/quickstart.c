#include <karst/files.h>
#include <karst/karst.h>
#include <stdio.h>

int main(int argc, char **argv) {
    karst_terrain *terrain;
    karst_error error;
    if (karst_terrain_load(argv[argc - 1], NULL, &terrain, &error) != KARST_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const karst_ray ray = {.origin = {0, 500, -300}, .direction = {0, -1, 0.6}, .max_distance = 2000};
    karst_hit hit;
    karst_raycast(terrain, &ray, &hit);
    printf("height %.2f m, ray %.2f m\n", karst_height_at(terrain, 0, 0), hit.distance);
    karst_terrain_destroy(terrain);
}
