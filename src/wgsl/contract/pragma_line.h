/** Reading the words and numbers of one pragma. */
#ifndef KARST_WGSL_CONTRACT_PRAGMA_LINE_H
#define KARST_WGSL_CONTRACT_PRAGMA_LINE_H

#include "wgsl/contract/shader.h"

typedef struct wgsl_pragma {
    karst_shader *shader;
    uint32_t line;
    wgsl_span rest; /**< What is still to be read, with no blanks at either end. */
} wgsl_pragma;

/** `return MALFORMED(pragma, format, ...)` notes a problem and gives false. */
#define MALFORMED(pragma, ...)                                                                                         \
    (karst_wgsl_problem((pragma)->shader, KARST_CODE_WGSL_PRAGMA, (pragma)->line, __VA_ARGS__), false)

wgsl_span karst_wgsl_trim(wgsl_span span);

/** Takes `length` bytes. */
wgsl_span karst_pragma_take(wgsl_pragma *pragma, size_t length);
/** Takes `text` if it comes next. */
bool karst_pragma_skip(wgsl_pragma *pragma, const char *text);
/** Takes all up to a blank or one of `stops`; the result may be empty. */
wgsl_span karst_pragma_word(wgsl_pragma *pragma, const char *stops);
/** Takes all up to one of `stops`, and trims it. */
wgsl_span karst_pragma_item(wgsl_pragma *pragma, const char *stops);
/** Complains of anything left. */
bool karst_pragma_end(wgsl_pragma *pragma);

/** Enters a name in the namespace that all pragmas share. */
bool karst_pragma_declare(wgsl_pragma *pragma, wgsl_span name, int role);
/** A copy with a terminator. NULL, which the shader notes, when memory runs out. */
char *karst_pragma_keep(wgsl_pragma *pragma, wgsl_span text);
/** Appends to one of the shader's arrays, and notes when memory runs out. */
bool karst_pragma_append(wgsl_pragma *pragma, void *array, size_t *count, size_t *capacity, const void *item,
                         size_t size);

/** A finite decimal with an optional sign, fraction and exponent, in any locale. */
bool karst_wgsl_decimal(wgsl_span text, double *number);

/** The arguments of a `uniform` line. */
bool karst_pragma_uniform(wgsl_pragma *pragma);

#endif
