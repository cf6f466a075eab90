/**
 * karst::wgsl: reads WGSL files and the `// @ignifx` lines in them, and checks both against the shader contract
 * (docs/shaders.md). It needs no GPU, and leaves types to the GPU's compiler. Any thread may call it.
 */
#ifndef KARST_WGSL_H
#define KARST_WGSL_H

#include "karst/host.h"
#include "karst/material.h"

#define KARST_MAX_WGSL_BYTES ((size_t)4 << 20)
#define KARST_MAX_WGSL_NESTING 256

/** Parses any WGSL, whatever its pragmas. Fails with IGX-0654 at the first mistake, and past a limit. */
KARST_API karst_status karst_wgsl_check_syntax(const karst_wgsl_source *source, const karst_host *host,
                                               karst_error *error);

/** `problem` has its file and line, and is valid until the callback returns. */
typedef void karst_wgsl_problem_callback(void *user, const karst_error *problem);

/**
 * Tells `report` (which may be NULL) of every problem, in order of line. Each is an error:
 *
 * - IGX-0654, syntax or nesting, and KST-0003, size: either is the file's only problem;
 * - IGX-0655, a rule of the contract;
 * - IGX-0719, a pragma that is misspelt or malformed.
 *
 * Returns KARST_OK when there is none, and otherwise fails with the first. KARST_OUT_OF_MEMORY is not reported.
 */
KARST_API karst_status karst_wgsl_check(const karst_wgsl_source *source, const karst_host *host,
                                        karst_wgsl_problem_callback *report, void *user, karst_error *error);

/**
 * Checks a material's shaders as a renderer will, short of compiling them: the contract, that they suit a terrain
 * (KST-0601), and that they declare the uniforms and textures that the material sets (KST-0602, with a pointer).
 */
KARST_API karst_status karst_material_check_shaders(const karst_material_desc *material, const karst_host *host,
                                                    karst_error *error);

typedef enum karst_shader_form {
    KARST_SHADER_WHOLE = 0,   /**< `// @ignifx shader`: both stages. */
    KARST_SHADER_SURFACE = 1, /**< `// @ignifx surface`: hooks into a material. */
    KARST_SHADER_POST = 2     /**< `// @ignifx post`: runs over the finished frame. */
} karst_shader_form;

typedef enum karst_uniform_type {
    KARST_UNIFORM_F32 = 0,
    KARST_UNIFORM_U32 = 1,
    KARST_UNIFORM_I32 = 2,
    KARST_UNIFORM_VEC2 = 3,
    KARST_UNIFORM_VEC3 = 4,
    KARST_UNIFORM_VEC4 = 5,
    KARST_UNIFORM_MAT4 = 6
} karst_uniform_type;

/** A `uniform` line. Later versions may append fields. */
typedef struct karst_shader_uniform {
    const char *name;
    const char *tooltip; /**< NULL when there is none. */
    uint32_t line;
    karst_uniform_type type;
    uint32_t count; /**< How many numbers the type holds. */
    bool color;     /**< The first three numbers are sRGB, and reach the GPU as linear. */
    bool has_range, has_step;
    karst_range range;
    double step;
    double value[16]; /**< The default. */
} karst_shader_uniform;

/** What a texture reads as until it is given an image. */
typedef enum karst_texture_default {
    KARST_TEXTURE_WHITE = 0,
    KARST_TEXTURE_BLACK = 1,
    KARST_TEXTURE_TRANSPARENT = 2
} karst_texture_default;

/** A `texture` line. Later versions may append fields. */
typedef struct karst_shader_texture {
    const char *name;
    uint32_t line;
    bool srgb, normal, array;
    karst_texture_default unbound;
} karst_shader_texture;

/** A file that passed karst_wgsl_check(), with what it declares. It never changes. */
typedef struct karst_shader karst_shader;

/** Fails as karst_wgsl_check() does. The source is copied. */
KARST_API karst_status karst_shader_create(const karst_wgsl_source *source, const karst_host *host,
                                           karst_shader **shader, karst_error *error);

/** NULL is allowed. */
KARST_API void karst_shader_destroy(karst_shader *shader);

/** Returns which of the three forms the file declares. */
KARST_API karst_shader_form karst_shader_get_form(const karst_shader *shader);

/** Returns whether the file says `// @karst include terrain`. */
KARST_API bool karst_shader_includes_terrain(const karst_shader *shader);

/** Each lists the declarations in the file's order, and returns NULL past the last. They live as long as the shader. */
KARST_API const karst_shader_uniform *karst_shader_get_uniform(const karst_shader *shader, uint32_t index);
KARST_API const karst_shader_texture *karst_shader_get_texture(const karst_shader *shader, uint32_t index);

#endif
