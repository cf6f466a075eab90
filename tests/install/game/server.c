#include <karst/karst.h>
#include <stdio.h>

int main(void) {
    static const float ramp[] = {0, 8, 0, 8};
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = desc.samples_z = 2;
    desc.width = desc.depth = 4;
    desc.heights = ramp;
    karst_terrain *terrain;
    karst_error error;
    if (karst_terrain_create(&desc, &terrain, &error) != KARST_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("%g m\n", karst_height_at(terrain, 1, 0));
    karst_terrain_destroy(terrain);
    return 0;
}
