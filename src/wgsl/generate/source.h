/**
 * A user's shader as a module that the GPU can compile. Their text comes first, line for line, so that the compiler's
 * line numbers are theirs; what its pragmas stand for follows, and then Karst's own WGSL.
 */
#ifndef KARST_WGSL_GENERATE_SOURCE_H
#define KARST_WGSL_GENERATE_SOURCE_H

#include "core/base/text.h"
#include "wgsl/contract/material.h"

#define KARST_CODE_SHADER_REFUSED "KST-0603"

/** Ends every name that the user declares, so that none clashes with Karst's. Errors leave it out. */
#define USER_SUFFIX "_ofUser"

/** Starts a source with a shader whose textures are in `group`. */
void karst_write_user_shader(karst_text *source, const karst_shader *shader, unsigned group,
                             const char *uniforms_binding);

/** A function of the user's, and the generated one through which Karst's WGSL calls it. */
typedef struct karst_hook {
    const char *name, *caller, *signature, *arguments;
    const char *otherwise; /**< What happens when a surface file lacks it; NULL for a post file's. */
} karst_hook;

enum { KARST_HOOK_COUNT = 5 };
extern const karst_hook karst_hooks[KARST_HOOK_COUNT];

/** Rewrites a compiler's report on such a module as one sentence, at the user's file and line. */
void karst_explain_refusal(const karst_shader *shader, wgsl_span report, karst_error *error);

#endif
