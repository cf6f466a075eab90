/**
 * karst::render draws a terrain with WebGPU. docs/rendering.md shows it at work.
 *
 * A renderer holds one terrain, with its material, environment and scatter. It draws with the host's device into the
 * host's textures, or makes its own of either. One thread at a time may use it, and not during a commit of its terrain.
 * No call waits for the GPU, except those at the end of this file.
 *
 * A call that fails leaves the renderer as it was, so the last good scene keeps drawing. Exhausted GPU memory is
 * KARST_OUT_OF_MEMORY. Once the device is lost, every call gives KST-0302: destroy the renderer and make another.
 */
#ifndef KARST_RENDER_H
#define KARST_RENDER_H

#include "karst/actor.h"
#include "karst/document.h"
#include "karst/world.h"

#if defined(__EMSCRIPTEN__)
#include <webgpu/webgpu.h>
#elif !defined(WEBGPU_H_)
#include <webgpu.h>
#endif

#define KARST_MAX_PICTURE_SIDE 8192 /**< Pixels. */
/** The most pixels in a picture with lakes or rivers. Water takes 4 bytes a pixel, in a buffer of at most 128 MiB. */
#define KARST_MAX_PIXELS_WITH_LAKES (8192 * 4096)
#define KARST_MAX_PASSES 16
#define KARST_MAX_VISIBLE_LIGHTS 512 /**< If a view has more, those that look smallest are left out. */

typedef struct karst_renderer karst_renderer;

typedef struct karst_renderer_desc {
    uint32_t struct_size;
    /** The host's device, with default limits or better. With NULL the renderer makes its own, except in a browser. */
    WGPUDevice device;
    /** Optional beside `device`: it tells Karst the GPU's name, and whether it is a software one. */
    WGPUAdapter adapter;
    /**
     * Optional without `device`: a window to draw in with karst_renderer_acquire(). It is the `chain` of one of
     * webgpu.h's surface sources, for Win32, Cocoa, Wayland or X11; karst/glfw.h makes it for a GLFW window. The window
     * must outlive the renderer.
     */
    const WGPUChainedStruct *window;
    uint64_t memory_budget; /**< Bytes of GPU memory past which calls fail; 0, the default, is no limit. */
    const karst_host *host;
} karst_renderer_desc;
KARST_DECLARE_DEFAULT(karst_renderer_desc)

/** With no GPU driver this is KARST_UNAVAILABLE, and the message says what to install. */
KARST_API karst_status karst_renderer_create(const karst_renderer_desc *desc, karst_renderer **renderer,
                                             karst_error *error);

/** NULL is allowed. */
KARST_API void karst_renderer_destroy(karst_renderer *renderer);

/** The device in use. The handles are borrowed. Later versions may append fields. */
typedef struct karst_gpu_info {
    WGPUDevice device;
    WGPUAdapter adapter; /**< NULL when the host gave a device alone. */
    char name[128];
    bool software;                   /**< It runs on the CPU. */
    bool timestamps;                 /**< It can time passes. */
    WGPUTextureFormat window_format; /**< Of the window's pictures; Undefined without a window. */
} karst_gpu_info;

/** The result lives as long as the renderer. */
KARST_API const karst_gpu_info *karst_renderer_get_gpu(const karst_renderer *renderer);

/** WebGPU tells only a device's owner that it is lost. So if you gave your own device, call this from that callback. */
KARST_API void karst_renderer_lose_device(karst_renderer *renderer);

/**
 * Replaces the terrain, the material and the environment at once, or on failure none of them. The terrain is borrowed
 * until it is replaced, and each frame picks up its transform and committed edits. A NULL material is plain grey, and a
 * NULL environment is the default one. Their images are not needed after the call.
 */
KARST_API karst_status karst_renderer_set_scene(karst_renderer *renderer, const karst_terrain *terrain,
                                                const karst_material_desc *material,
                                                const karst_environment_desc *environment, karst_error *error);

/**
 * The same with a document's material, environment and scatter. Errors carry its path and line. The document is not
 * needed after the call.
 */
KARST_API karst_status karst_renderer_set_document(karst_renderer *renderer, const karst_terrain *terrain,
                                                   const karst_document *document, karst_error *error);

/** Each replaces one part of a scene that has been set. */
KARST_API karst_status karst_renderer_set_material(karst_renderer *renderer, const karst_material_desc *desc,
                                                   karst_error *error);
KARST_API karst_status karst_renderer_set_environment(karst_renderer *renderer, const karst_environment_desc *desc,
                                                      karst_error *error);

/**
 * Moves the sun to a compass bearing, and to an elevation from -90 to 90 degrees. It is cheap enough for every frame,
 * as long as the frame's `time` advances. Under a panorama, which brings its own sun, it is KARST_INVALID.
 */
KARST_API karst_status karst_renderer_set_sun(karst_renderer *renderer, double azimuth, double elevation,
                                              karst_error *error);

/**
 * Draws these entries on the scene's terrain, and follows its edits, until this or karst_renderer_set_scene() is called
 * again. NULL draws none. Nothing of `desc` is needed after the call.
 */
KARST_API karst_status karst_renderer_set_scatter(karst_renderer *renderer, const karst_scatter_desc *desc,
                                                  karst_error *error);

/** Each changes a value of the material's shaders (docs/shaders.md) from the next frame on, and compiles nothing. */
KARST_API karst_status karst_renderer_set_uniform(karst_renderer *renderer, const karst_uniform_value *value,
                                                  karst_error *error);
KARST_API karst_status karst_renderer_set_texture(karst_renderer *renderer, const karst_texture_value *value,
                                                  karst_error *error);

/** A perspective camera in world space. */
typedef struct karst_camera {
    uint32_t struct_size;
    uint32_t conventions;   /**< Set KARST_RIGHT_HANDED when the three vectors have north at -Z. */
    karst_vec3 eye, target; /**< It looks from `eye` towards `target`; by default north from the origin. */
    karst_vec3 up;          /**< Default +Y. When the camera looks straight along it, north is up. */
    double field_of_view;   /**< Vertical, in degrees; default 50. */
    double near_distance;   /**< Metres; default 0.1. */
    double far_distance;    /**< Default INFINITY. */
    double shift[2];        /**< Moves the picture right and up, in half pictures: for jitter, tiles or stereo. */
} karst_camera;
KARST_DECLARE_DEFAULT(karst_camera)

/**
 * Aims the camera at the whole terrain, or with a sea at all of its land. `aspect` is the picture's width over its
 * height.
 */
KARST_API void karst_camera_frame(karst_camera *camera, const karst_terrain *terrain,
                                  const karst_environment_desc *environment, double aspect);

/** Returns the unit direction through a point of the picture, from (0, 0) at its top left to (1, 1), as for picking. */
KARST_API karst_vec3 karst_camera_direction(const karst_camera *camera, double aspect, double u, double v);

/** Returns the focus that makes a world look its best from this camera, for karst_world_set_focus(). */
KARST_API karst_focus karst_camera_focus(const karst_camera *camera, const karst_terrain *terrain,
                                         uint32_t picture_height);

/**
 * Writes the matrix with which a host draws its own objects. It takes positions in world space, relative to `eye`, to
 * clip space, and is written column by column.
 */
KARST_API void karst_camera_matrix(const karst_camera *camera, double aspect, bool reversed_depth, float matrix[16]);

/** Where a frame goes. */
typedef struct karst_target {
    uint32_t struct_size;
    uint32_t width, height; /**< Pixels, from 1 to KARST_MAX_PICTURE_SIDE; default 1280 by 720. */
    uint32_t sample_count;  /**< Of `color` and `depth`: 1, the default, or 4. */
    /** NULL draws to a picture inside the renderer, for karst_renderer_read_color(). */
    WGPUTextureView color;
    WGPUTextureFormat color_format; /**< Floating-point formats get linear light, and all others sRGB. */
    WGPUTextureView resolve;        /**< Optional: where `color` is resolved to, when `sample_count` is 4. */
    WGPUTextureView depth;          /**< Optional. Gets the depth of ground, water and scatter. */
    WGPUTextureFormat depth_format;
    bool reversed_depth; /**< 1 is near and 0 far; default true. */
    bool clear;          /**< Default true. False keeps what the host has drawn, where its depth is nearer. */
} karst_target;
KARST_DECLARE_DEFAULT(karst_target)

/** What the picture shows. All but the first are for debugging. */
typedef enum karst_view {
    KARST_VIEW_SHADED = 0,
    KARST_VIEW_LAYERS = 1, /**< A flat colour for each layer. */
    KARST_VIEW_LOD = 2,    /**< A colour for each level of detail. */
    KARST_VIEW_WIREFRAME = 3
} karst_view;

/** A point light, or with a `cone_angle` a spot light. It casts no shadows. */
typedef struct karst_light {
    uint32_t struct_size;
    karst_vec3 position;
    double color[3]; /**< sRGB, from 0 to 1; default white. */
    /**
     * At 1, a white wall one metre away shows about as bright as at noon; default 10. The light falls with the square
     * of the distance. The automatic exposure does not apply to it, so it looks the same at night and in a cave by day.
     */
    double intensity;
    double range;         /**< Metres at which it has faded to nothing; default 20. Its cost follows this. */
    double radius;        /**< Metres within which it grows no brighter; default 0.1. */
    karst_vec3 direction; /**< Of the cone; default down. */
    double cone_angle;    /**< Degrees from the axis to the cone's edge; 180, the default, shines all round. */
    double cone_softness; /**< The share of that angle over which the edge fades; default 0.3. */
} karst_light;
KARST_DECLARE_DEFAULT(karst_light)

#ifndef KARST_STABLE_ONLY

/* Actors, which are the short way to draw a game's own things. They are experimental (see base.h). */

/**
 * Uploads a model, which is not needed after the call. Its id is never 0, and stays valid when the scene is replaced.
 */
KARST_EXPERIMENTAL karst_status karst_renderer_add_model(karst_renderer *renderer, const karst_actor_model *model,
                                                         uint32_t *id, karst_error *error);

/** An id that the renderer does not hold is ignored. */
KARST_EXPERIMENTAL void karst_renderer_remove_model(karst_renderer *renderer, uint32_t id);

/**
 * A copy of a model, for one frame, in world space. It is scaled, then rotated, then turned by its yaw, and then moved.
 */
typedef struct karst_actor {
    uint32_t struct_size;
    uint32_t model; /**< From karst_renderer_add_model(). */
    karst_vec3 position;
    double yaw;              /**< Degrees clockwise from above. At 0, glTF's front faces south. */
    double rotation[4];      /**< A quaternion: X, Y, Z, W; default none. */
    karst_vec3 scale;        /**< Each from 0; default 1. */
    double tint[3];          /**< Linear; multiplies the base colour; default 1. */
    const karst_joint *pose; /**< One for each of the model's nodes, or NULL for its rest pose. */
    bool cast_shadows;       /**< Default true. */
} karst_actor;
KARST_DECLARE_DEFAULT(karst_actor)

/*
 * Steps, which are the full way: the game's own pipelines draw inside Karst's passes. They are experimental too.
 * docs/actors.md has the WGSL.
 */

/** What the host makes its pipelines from. It lives as long as the renderer. Later versions may append fields. */
typedef struct karst_light_library {
    const char *wgsl;           /**< Join it to the host's own source. All its bindings are in group 0. */
    WGPUBindGroupLayout layout; /**< The layout of that group. */
    /** Of the opaque and transparent steps. Depth is reversed in every step, so compare it with Greater. */
    WGPUTextureFormat color_format, depth_format;
    WGPUTextureFormat shadow_format; /**< The depth of the shadow step, which has no colour. */
} karst_light_library;

KARST_EXPERIMENTAL const karst_light_library *karst_renderer_get_light_library(const karst_renderer *renderer);

typedef enum karst_step_kind {
    KARST_STEP_SHADOW = 1,     /**< Once for each of the sun's maps. Cull no faces. */
    KARST_STEP_OPAQUE = 2,     /**< After the ground, and before scatter and water. Write depth. */
    KARST_STEP_TRANSPARENT = 4 /**< After water. Blend premultiplied colours, from back to front. */
} karst_step_kind;

/** One of Karst's render passes, while the host may draw in it. Later versions may append fields. */
typedef struct karst_step {
    karst_step_kind kind;
    uint32_t sample_count;      /**< 4, or 1 in the shadow step and without `antialias`. */
    WGPURenderPassEncoder pass; /**< Draw in it, but leave it for Karst to end. */
    WGPUBindGroup group;        /**< The light library's bind group, which is set at group 0 already. */
    karst_vec3 eye;             /**< The camera's eye. Give the GPU positions relative to it. */
    float matrix[16];           /**< Column by column, from those positions to this step's clip space; for culling. */
} karst_step;

#else
struct karst_step;
#endif

/** How to draw one frame. */
typedef struct karst_frame_desc {
    uint32_t struct_size;
    karst_view view;
    double pixel_error; /**< How far on screen the mesh may stray from the ground; default 2. */
    /** Above 1 keeps detail farther away, by this factor; default 1. A value of 0 or less acts as 1. */
    double lod_bias;
    /**
     * Seconds, which move waves, clouds and leaves. While it advances, a world's new tiles come in over a few frames.
     * For a screenshot, draw twice with the same time: the second frame has all that is in memory.
     */
    double time;
    /** Each is true by default. Without `frustum_culling`, scatter that is hidden is drawn too. */
    bool frustum_culling, receive_shadows, antialias;
    bool sky;      /**< Default true. False leaves the target as it is, or clear, behind ground and water. */
    bool tone_map; /**< Default true. False leaves exposed linear light, for a host with its own tone mapping. */
    /**
     * Shades the ground while it is rasterised, as custom shaders do. By default it is shaded afterwards, once a pixel.
     */
    bool forward;
    bool timed; /**< Measures the passes, where the device can. */
    /**
     * Default true. Tone mapping then brightens a view into shade and darkens one of snow, by up to about a stop. It
     * takes about a second of `time`, and no time while that stands still. Turn it off for pictures that must match.
     * Up to eight cameras that are drawn in turn each adapt by themselves, and a cut to another view adapts at once.
     */
    bool eye_adaptation;
    karst_vec3 cursor;    /**< The centre of a ring on the ground, in left-handed world space. */
    double cursor_radius; /**< Metres; 0, the default, hides it. */
    const char *text;     /**< Lines of ASCII for the top left corner, wrapped to fit; or NULL. */
    /**
     * The most pages of layer weights to upload for this frame, which guards against stutter. Coarser pages stand in
     * for the rest. 0, the default, is no limit.
     */
    uint32_t page_budget;
    double lamp_reach; /**< Metres that a lamp at the eye lights well, for caves. 0, the default, is no lamp. */
    /**
     * Point and spot lights. Like the actors, they count for this frame alone, and follow the camera's `conventions`.
     */
    const karst_light *lights;
    uint32_t light_count;
    uint32_t actor_count;
    const struct karst_actor *actors; /**< Experimental. */
    /**
     * Experimental, and optional. It is called in each step, in order, and may use the device and its queue, but not
     * the renderer.
     */
    void (*draw)(void *user, const struct karst_step *step);
    void *user;
    uint32_t draw_steps; /**< The karst_step_kind flags that `draw` is called for; by default all. */
    /**
     * Optional: the frame is recorded into this encoder of the host's, and is not timed. The host must submit it before
     * it uses the renderer again, unless the call failed.
     */
    WGPUCommandEncoder encoder;
} karst_frame_desc;
KARST_DECLARE_DEFAULT(karst_frame_desc)

/** Submits one frame to the device's queue. `desc` may be NULL, for the defaults. */
KARST_API karst_status karst_renderer_draw(karst_renderer *renderer, const karst_camera *camera,
                                           const karst_target *target, const karst_frame_desc *desc,
                                           karst_error *error);

/** The parts of a frame that are timed. */
typedef enum karst_pass {
    KARST_PASS_LIGHT = 0,    /**< Shadows and sky occlusion; runs only after the sun or the ground changed. */
    KARST_PASS_GEOMETRY = 1, /**< Rasterises the ground, and shades it too when forward. */
    KARST_PASS_SHADE = 2,    /**< Material, light, sky and air. */
    KARST_PASS_PRESENT = 3,  /**< Tone mapping, post shaders, and the copy to the target. */
    KARST_PASS_CANOPY = 4,   /**< The shadows of scatter; runs only after the sun, the ground or the eye has moved. */
    KARST_PASS_SCATTER = 5,  /**< Culls, rasterises and lights scatter. */
    KARST_PASS_SHADOWS = 6,  /**< The shadows of actors, and the host's shadow steps. */
    KARST_PASS_ACTORS = 7,   /**< Actors, and the host's opaque step. */
    KARST_PASS_CONTACT = 8,  /**< Contact shadows. */
    KARST_PASS_WATER = 9,
    KARST_PASS_TRANSPARENT = 10
} karst_pass;

/** Figures about the last frame. Later versions may append fields. */
typedef struct karst_render_stats {
    uint32_t patch_count;     /**< How many patches of 32 by 32 cells the terrain has at full detail. */
    uint32_t visible_patches; /**< How many patches were drawn, of any level. */
    uint32_t draw_calls;
    uint32_t pages_uploaded;
    uint64_t triangles;
    double pixel_error; /**< The error that was kept to. It is above the one asked for only when memory ran short. */
    uint64_t terrain_bytes; /**< GPU memory for heights, weights, holes, shadows and sky occlusion. */
    uint64_t total_bytes;   /**< The same with the material, sky and frame buffers. */
    /** GPU time of the latest timed frame to finish, by karst_pass; 0 until one has. */
    double pass_milliseconds[KARST_MAX_PASSES];
    /** Scatter in the tiles in view. `triangles` leaves these out, as the GPU chooses their levels. */
    uint64_t instances;
    uint32_t lights; /**< Lights in view, counting the lamp. */
    uint32_t actors; /**< Actors in view. */
} karst_render_stats;

/** The result lives as long as the renderer, and stays current. */
KARST_API const karst_render_stats *karst_renderer_get_stats(const karst_renderer *renderer);

/** Returns a name such as "geometry", or NULL past the last pass, as later versions may add some. */
KARST_API const char *karst_pass_name(karst_pass pass);

/* These wait for the GPU or the display, so a browser has none of them. */

/**
 * Points `target` at the window's next picture, which it makes `width` by `height`. With a `depth_format`, it also gets
 * a depth buffer. Both are borrowed until karst_renderer_present(), and the host may draw to them too.
 *
 * `color` is NULL while there is nothing to draw to, as for a size of 0 or a window that is being resized.
 */
KARST_API karst_status karst_renderer_acquire(karst_renderer *renderer, karst_target *target, karst_error *error);

/** Shows the acquired picture at the display's next refresh. Without one it does nothing. */
KARST_API karst_status karst_renderer_present(karst_renderer *renderer, karst_error *error);

/** Returns when every frame has finished, and its times are in the stats. */
KARST_API karst_status karst_renderer_wait(karst_renderer *renderer, karst_error *error);

/**
 * Reads the last frame, which must have been drawn with no `color` of the host's. It writes four bytes of sRGB and
 * alpha for each pixel, top row first.
 */
KARST_API karst_status karst_renderer_read_color(karst_renderer *renderer, uint8_t *rgba, karst_error *error);

/**
 * Writes, for each pixel of the last frame, the metres along the camera's axis to ground or water, or INFINITY for
 * neither.
 */
KARST_API karst_status karst_renderer_read_depth(karst_renderer *renderer, float *metres, karst_error *error);

#endif
