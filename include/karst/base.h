/**
 * The conventions and the small types that every Karst header shares.
 *
 * Units are metres, degrees and seconds. Space is left-handed: +X is east, +Y up and +Z north.
 *
 * There are two spaces. Local space has the terrain centred on the origin. World space is local space under
 * karst_terrain_set_transform(), so the two are the same until you call that.
 * - What a game asks or does at a place is in world space: queries, rays, dabs, placing objects, cameras.
 * - What a document can hold is in local space: descriptions and brushes. So are grids, meshes and colliders.
 *
 * "A world" on its own is never the space. It is a terrain that is streamed, a karst_world (see world.h).
 *
 * A sample is a stored height, a cell is the square between four samples, and a texel is a place where layer weights
 * are stored. A layer is one kind of ground, such as grass or rock.
 *
 * A call that can fail returns a karst_status (see error.h). A pointer may be NULL only where its comment says so, but
 * `error` and `host` always may. A field whose comment names no default starts as 0, false or NULL.
 *
 * Names tell who owns what. `_destroy` and `_close` end an object that Karst made for you. `_release` frees plain data,
 * and takes the host that allocated it. A pointer from `_get_` is borrowed, so do not free it.
 *
 * The API has two tiers.
 * - Stable: functions marked KARST_API, and their types. From 0.2 on they only grow, so a program that uses nothing
 *   else compiles, links and means the same with a later version. Enums may gain values. A struct may gain fields at
 *   its end if it starts with `struct_size`, or if its comment says so. All other structs never change.
 * - Experimental: functions marked KARST_EXPERIMENTAL, and their types. They are complete and tested, but any minor
 *   release may change or remove them, with the step in the changelog. Define KARST_STABLE_ONLY before including Karst
 *   to hide them, so that the compiler proves that you use none.
 */
#ifndef KARST_BASE_H
#define KARST_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KARST_VERSION "0.2.0"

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

#ifndef KARST_STABLE_ONLY
#define KARST_EXPERIMENTAL KARST_API
#endif

/**
 * Declares `TYPE TYPE_default(void)`. A struct that starts with `struct_size` must come from that function, and never
 * from `{0}`. It fills in the defaults and records the size that the caller compiled, so that later versions can append
 * fields. Bindings from other languages call `TYPE_init(&desc, size)`, as `TYPE_default()` is inline.
 */
#define KARST_DECLARE_DEFAULT(type)                                                                                    \
    KARST_API void type##_init(void *desc, size_t size);                                                               \
    static inline type type##_default(void) {                                                                          \
        type desc;                                                                                                     \
        type##_init(&desc, sizeof desc);                                                                               \
        return desc;                                                                                                   \
    }

/** A place or a direction on the map, with no height. */
typedef struct karst_vec2 {
    double x, z;
} karst_vec2;

typedef struct karst_vec3 {
    double x, y, z;
} karst_vec3;

/** A box whose sides follow the axes. */
typedef struct karst_box {
    karst_vec3 min, max;
} karst_box;

/** An interval that includes both of its ends. */
typedef struct karst_range {
    double low, high;
} karst_range;

/** A rectangle of samples, cells or weight texels, counted from the south-west corner of the terrain. */
typedef struct karst_region {
    int32_t x, z, width, depth;
} karst_region;

/** Flags for the ways in which your engine differs from Karst. Combine them with `|` in a field named `conventions`. */
typedef enum karst_convention {
    KARST_RIGHT_HANDED = 1,         /**< Z is negated, so that the map is not mirrored: north is -Z. */
    KARST_CLOCKWISE = 2,            /**< Front faces look clockwise on screen, not counter-clockwise. */
    KARST_NORTH_ROW_FIRST = 4,      /**< Grids start with the north row, not the south. */
    KARST_CLIP_MINUS_ONE_TO_ONE = 8 /**< Clip depth runs from -w to w, as in OpenGL, not from 0 to w. */
} karst_convention;

/** Returns the unit direction of a compass bearing (0 is north, 90 east) at an angle above the horizon. */
KARST_API karst_vec3 karst_compass_direction(double azimuth, double elevation);

/** Returns the version of the library that is linked, in the form of KARST_VERSION. */
KARST_API const char *karst_version(void);

#endif
