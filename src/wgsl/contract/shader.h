/** The inside of a karst_shader, which the renderer reads too. docs/shaders.md states the contract. */
#ifndef KARST_WGSL_CONTRACT_SHADER_H
#define KARST_WGSL_CONTRACT_SHADER_H

#include "core/base/arena.h"
#include "wgsl/syntax/tree.h"

#define KARST_CODE_WGSL_CONTRACT "IGX-0655"
#define KARST_CODE_WGSL_PRAGMA "IGX-0719"

/** What a pragma declared a name to be: the values of wgsl_symbol.pragma_role. */
enum { ROLE_NONE, ROLE_UNIFORM, ROLE_SYSTEM, ROLE_TEXTURE, ROLE_SAMPLER, ROLE_STORAGE, ROLE_DEFINE };

/** The directives that may share a line. */
typedef enum wgsl_state {
    STATE_BLEND,
    STATE_CULL,
    STATE_DEPTH_WRITE,
    STATE_DEPTH_TEST,
    STATE_TRANSMISSIVE,
    STATE_INSTANCING,
    STATE_COUNT
} wgsl_state;

/** The choices of each state. */
enum { BLEND_OPAQUE, BLEND_ALPHA, BLEND_ADDITIVE, BLEND_PREMULTIPLIED };
enum { CULL_BACK, CULL_NONE };
enum { SWITCH_ON, SWITCH_OFF };

typedef struct wgsl_choice {
    uint32_t line; /**< 0 when the file is silent; the choice is then the first. */
    int choice;
} wgsl_choice;

typedef struct wgsl_define {
    wgsl_span name, value; /**< As written. */
    uint32_t line;
    bool boolean;
    double number;
} wgsl_define;

typedef struct wgsl_problem {
    const char *code, *message;
    uint32_t line, order;
} wgsl_problem;

struct karst_shader {
    karst_host host;
    karst_arena arena;
    wgsl_tree tree;

    karst_shader_form form;
    /** The line of each directive's first use, or 0. */
    uint32_t form_line, include_line, attributes_line, displace_line, storage_line;
    bool has_position;
    double displace; /**< Metres of extra bounds. */
    wgsl_choice states[STATE_COUNT];
    karst_shader_uniform *uniforms;
    karst_shader_texture *textures;
    wgsl_define *defines;
    size_t uniform_count, texture_count, define_count;
    size_t uniform_capacity, texture_capacity, define_capacity;

    wgsl_problem *problems;
    size_t problem_count, problem_capacity;
    bool out_of_memory;
};

/** Lists that end with NULL. The first KARST_WGSL_SYSTEM_BLOCK_COUNT system names are read through shaderSystem. */
extern const char *const karst_wgsl_system_names[];
extern const char *const karst_wgsl_post_names[];
/** By karst_uniform_type. */
extern const char *const karst_wgsl_uniform_types[];
/** The textures that `// @karst include terrain` brings in. */
extern const char *const karst_wgsl_library_textures[];
enum { KARST_WGSL_SYSTEM_BLOCK_COUNT = 9 };

/** Each adds to the shader's problems. */
void karst_wgsl_read_pragmas(karst_shader *shader);
void karst_wgsl_check_names(karst_shader *shader);
void karst_wgsl_check_entry_points(karst_shader *shader);
void karst_wgsl_check_bindings(karst_shader *shader);
void karst_wgsl_check_vertex_stage(karst_shader *shader);

void karst_wgsl_problem(karst_shader *shader, const char *code, uint32_t line, const char *format, ...)
    KARST_PRINTF(4, 5);
#define BREAKS_CONTRACT(shader, line, ...) karst_wgsl_problem(shader, KARST_CODE_WGSL_CONTRACT, line, __VA_ARGS__)

/** The function of that name, if it has the attribute `stage` or, for NULL, no stage at all. Otherwise 0. */
uint32_t karst_wgsl_find_function(const wgsl_tree *tree, const char *name, const char *stage);

/** Whether a node calls one of WGSL's own texture functions. */
bool karst_wgsl_is_texture_call(const wgsl_tree *tree, uint32_t node);

/** Whether a node works on neighbouring pixels or discards one, as only the fragment stage can. */
bool karst_wgsl_needs_fragments(const wgsl_tree *tree, uint32_t node);

/** Whether a declaration's type, through any aliases, has a name that starts so. */
bool karst_wgsl_has_type(const wgsl_tree *tree, uint32_t declaration, const char *prefix);

/** The most metres by which it moves the ground. It is infinite for a file that can move it, but lacks the pragma. */
double karst_wgsl_displacement(const karst_shader *shader);

#endif
