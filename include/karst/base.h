/**
 * What every Karst header shares.
 *
 * Units are metres and degrees. Space is left-handed: +X east, +Y up, +Z north. "Local" space has the field centred
 * on the origin; "world" space is local space under the terrain's transform.
 *
 * A pointer may be NULL only where its comment says so, and `error` always.
 */
#ifndef KARST_BASE_H
#define KARST_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KARST_VERSION "0.1.0"

#ifdef __cplusplus
#define KARST_EXTERN extern "C"
#else
#define KARST_EXTERN extern
#endif

#if defined(KARST_BUILDING_DLL) // Users of the DLL need no mark, as it exports only functions.
#define KARST_API KARST_EXTERN __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define KARST_API KARST_EXTERN __attribute__((visibility("default")))
#else
#define KARST_API KARST_EXTERN
#endif

/**
 * Declares `TYPE TYPE_default(void)`, where every description struct starts from. It records the struct's size as
 * the caller compiled it, so later versions can append fields. Bindings from other languages call `TYPE_init`.
 */
#define KARST_DECLARE_DEFAULT(type)                                                                                    \
    KARST_API void type##_init(void *desc, size_t size);                                                               \
    static inline type type##_default(void) {                                                                          \
        type desc;                                                                                                     \
        type##_init(&desc, sizeof desc);                                                                               \
        return desc;                                                                                                   \
    }

typedef struct karst_vec2 {
    double x, z;
} karst_vec2;

typedef struct karst_vec3 {
    double x, y, z;
} karst_vec3;

typedef struct karst_box {
    karst_vec3 min, max;
} karst_box;

/** An interval, ends included. */
typedef struct karst_range {
    double low, high;
} karst_range;

/** A rectangle of samples, cells or weight texels, counted from the south-west corner of the terrain. */
typedef struct karst_region {
    int32_t x, z, width, depth;
} karst_region;

/** How a host's conventions differ from Karst's. Combine with `|`; 0 is Karst's own. */
typedef enum karst_convention {
    KARST_RIGHT_HANDED = 1,         /**< Z is negated, so that the map is not mirrored: north is -Z. */
    KARST_CLOCKWISE = 2,            /**< Front faces look clockwise on screen, not counter-clockwise. */
    KARST_NORTH_ROW_FIRST = 4,      /**< Grids start with the north row, not the south. */
    KARST_CLIP_MINUS_ONE_TO_ONE = 8 /**< Clip depth runs from -w to w, as in OpenGL, not from 0 to w. */
} karst_convention;

/** The unit direction of a compass bearing (0 north, 90 east), raised above the horizon: of a look, or of the sun. */
KARST_API karst_vec3 karst_compass_direction(double azimuth, double elevation);

/** The version of the library that is linked, such as "0.1.0". */
KARST_API const char *karst_version(void);

#endif
