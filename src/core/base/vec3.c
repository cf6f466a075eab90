#include "core/base/vec3.h"

karst_vec3 karst_compass_direction(double azimuth, double elevation) {
    const double level = karst_cos_degrees(elevation);
    return (karst_vec3){level * karst_sin_degrees(azimuth), karst_sin_degrees(elevation),
                        level * karst_cos_degrees(azimuth)};
}
