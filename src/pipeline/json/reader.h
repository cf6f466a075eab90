/**
 * Strict JSON, read as a stream. jansson would hold a whole asset in memory to check it, and refuses some that a
 * browser reads: a lone surrogate, U+0000 in a key, 1e400.
 */
#ifndef KARST_PIPELINE_JSON_READER_H
#define KARST_PIPELINE_JSON_READER_H

#include "core/base/arena.h"
#include "pipeline/json/node.h"

#define MAX_JSON_BYTES ((uint64_t)256 << 20)

typedef struct karst_node_source {
    const char *path; /**< The file; when NULL, `text` is read. */
    const char *text;
    uint64_t offset, size; /**< A part of the file; with a size of 0, all that follows the offset. */
    bool allow_byte_order_mark;
    /**
     * When not NULL, all is checked but little is kept: the root, its members of these names (NULL ends the list), and
     * what they hold down to `kept_depth`, where the members are at 1. Strings are cut at PATH_SIZE bytes.
     */
    const char *const *kept_keys;
    uint32_t kept_depth;
    /** When not 0, a container whose values take more bytes than this is left unread, and a far longer string is cut.
     */
    size_t most_kept;
} karst_node_source;

/** The values live in `arena`. Bad syntax fails with `code` and a line. */
karst_status karst_node_read(const karst_node_source *source, const char *code, karst_arena *arena,
                             const karst_node **root, karst_error *error);

/** `item` and what it holds last until the call returns. False stops the visit. */
typedef bool karst_visit_node(void *user, const karst_node *item);

/** Reads the items of an unread container from `source` again, one at a time and as written, repeated keys too. */
karst_status karst_node_visit(const karst_node_source *source, const karst_node *container, const karst_host *host,
                              karst_visit_node *visit, void *user, karst_error *error);

#endif
