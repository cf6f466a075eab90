#include "peers/flat_array.h"

#include <math.h>

static double clamp(double value, double most) {
    return value < 0 ? 0 : value > most ? most : value;
}

double flat_array_height(const flat_array *array, double x, double z) {
    const int last = array->samples - 1;
    const double grid_x = clamp((x + array->half_size) / array->spacing, last);
    const double grid_z = clamp((z + array->half_size) / array->spacing, last);
    const int column = (int)grid_x < last ? (int)grid_x : last - 1;
    const int row = (int)grid_z < last ? (int)grid_z : last - 1;
    const double u = grid_x - column;
    const double v = grid_z - row;
    const float *south = array->heights + (size_t)row * (size_t)array->samples + (size_t)column;
    const float *north = south + array->samples;
    return u + v <= 1 ? south[0] + ((double)south[1] - south[0]) * u + ((double)north[0] - south[0]) * v
                      : north[1] + ((double)north[0] - north[1]) * (1 - u) + ((double)south[1] - north[1]) * (1 - v);
}

karst_vec3 flat_array_normal(const flat_array *array, double x, double z) {
    const double step = array->spacing;
    const double east = flat_array_height(array, x - step, z) - flat_array_height(array, x + step, z);
    const double north = flat_array_height(array, x, z - step) - flat_array_height(array, x, z + step);
    const double scale = 1 / sqrt(east * east + 4 * step * step + north * north);
    return (karst_vec3){east * scale, 2 * step * scale, north * scale};
}
