/**
 * A character controller: an upright capsule that walks on the ground, in caves and among trees and rocks.
 *
 * It slides along walls, climbs steps, refuses slopes that are too steep, stays on the ground going downhill, falls and
 * swims. A step has the rules of a query (see ray.h): it allocates nothing, takes no lock, and gives the same bits on
 * every machine.
 */
#ifndef KARST_CHARACTER_H
#define KARST_CHARACTER_H

#include "karst/objects.h"

/** Plain data that the game owns. Any field may be changed between steps. It is all in world space. */
typedef struct karst_character {
    uint32_t struct_size;
    double radius;        /**< At least 0.01; default 0.3. */
    double height;        /**< From sole to crown, and at least twice the radius; default 1.8. */
    double step_height;   /**< The highest ledge that it walks up; default 0.4. */
    double max_slope;     /**< Degrees, up to 89. It cannot climb steeper ground, and slides down it. Default 50. */
    double snap_distance; /**< The deepest drop that it walks down without falling; default 0.5. */
    double gravity;       /**< Metres a second squared; default 9.81. With 0 it flies, and ignores water. */
    double swim_depth; /**< The share of its height that is under water as it floats; default 0.72. With 0 it sinks. */
    double swim_pace;  /**< The share of its speed over the map that it keeps as it swims; default 0.5. */

    karst_vec3 position; /**< Its lowest point, which rests a few millimetres above the ground. */
    /**
     * Metres a second. The game sets X and Z to walk, and Y to jump or dive. A step changes only Y: gravity lowers
     * it, water brings it to the surface, and a floor or a ceiling stops it. A swimmer also drifts with the current.
     */
    karst_vec3 velocity;

    /* What the last step found. Clear `on_ground` after moving the character by hand, or it may snap to the ground. */
    bool on_ground;
    bool hit_wall, hit_ceiling;
    bool swimming;
    bool waiting; /**< It has not moved, because a world does not yet have the ground there at full detail. */
    karst_vec3 ground_normal; /**< The normal of what it stands on. In the air it is straight up. */
} karst_character;
KARST_DECLARE_DEFAULT(karst_character)

/**
 * Moves the character on by `seconds`, which may be 0. `objects` may be NULL, for the ground alone.
 *
 * It cannot pass through anything, at any speed. One that starts in the ground or in an object is first pushed out, so
 * a character that an edit buries comes out on top. Past the terrain's edge there is only air. On a world it waits for
 * the ground that it would meet, so keep a focus on it.
 *
 * A number that is out of range or not finite is KST-0001, and changes nothing.
 */
KARST_API karst_status karst_character_step(karst_character *character, const karst_terrain *terrain,
                                            const karst_objects *objects, double seconds, karst_error *error);

#endif
