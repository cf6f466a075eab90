/**
 * How calls fail. A call that can fail returns a karst_status, and describes the failure in the karst_error that you
 * pass last. The library never prints, exits or aborts, even when memory runs out. docs/errors.md lists the codes.
 */
#ifndef KARST_ERROR_H
#define KARST_ERROR_H

#include "karst/base.h"

/** The kind of failure, for a program to act on. `karst_error.code` is more exact. */
typedef enum karst_status {
    KARST_OK = 0,
    KARST_INVALID = 1,       /**< An argument is bad, or a file has bad contents. */
    KARST_OUT_OF_MEMORY = 2, /**< An allocation failed. Nothing was changed or leaked. */
    KARST_OVER_LIMIT = 3,    /**< The call would pass a documented limit, which the message names. */
    KARST_CANCELLED = 4,     /**< The progress callback asked to stop. */
    KARST_IO_FAILED = 5,     /**< A file is missing, or cannot be read or written. */
    KARST_UNAVAILABLE = 6,   /**< A driver or an optional component is absent. */
    KARST_GPU_FAILED = 7,    /**< The device was lost or refused the work. */
    KARST_PENDING = 8        /**< Nothing was changed: answer the requests for tiles (see world.h), and call again. */
} karst_status;

/** The caller owns it, and a call writes to it only on failure. Every `karst_error *` parameter may be NULL. */
typedef struct karst_error {
    karst_status status;
    uint32_t line;      /**< The line of `file`, counted from 1, or 0 when there is none. */
    char code[16];      /**< "IGX-nnnn" where ignifx defines one, otherwise "KST-nnnn". */
    char message[1024]; /**< What is wrong and what to do, in UTF-8. */
    char file[1024];    /**< The file at fault, or empty when there is none. */
    char pointer[256];  /**< The value at fault as a JSON pointer (RFC 6901), or empty. */
} karst_error;

#define KARST_ERROR_TEXT_SIZE 2400 /**< A buffer of this many bytes holds any text from karst_error_format(). */

/** Writes `file:line /pointer: message (CODE)` without the parts that do not apply, cut to fit, and returns `text`. */
KARST_API const char *karst_error_format(const karst_error *error, char *text, size_t size);

#endif
