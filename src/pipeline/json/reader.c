#include "pipeline/json/reader.h"

#include "core/base/host.h"
#include "pipeline/base/entries.h"
#include "pipeline/base/problems.h"
#include "pipeline/base/text.h"
#include "pipeline/json/scanner.h"

#include <string.h>

typedef struct json_reader {
    karst_scanner scanner;
    const karst_node_source *source;
    karst_arena *arena;
    karst_node *open_items; /**< Those of every container that is still open, innermost last. */
    size_t open_count, open_capacity;
    size_t kept_bytes;
} json_reader;

/** `node` is NULL for a value that is only checked. */
static karst_status read_value(json_reader *from, uint32_t depth, karst_node *node);

static karst_status scan_string(json_reader *from, bool wanted) {
    const karst_node_source *source = from->source;
    const size_t limit = source->kept_keys       ? PATH_SIZE
                         : source->most_kept > 0 ? source->most_kept + PATH_SIZE
                                                 : SIZE_MAX;
    return karst_scan_string(&from->scanner, wanted ? limit : 0);
}

static karst_status keep_string(json_reader *from, const char **kept) {
    from->kept_bytes += from->scanner.string.length;
    *kept = karst_arena_text(from->arena, from->scanner.string.data, from->scanner.string.length);
    return *kept ? KARST_OK : KARST_FAIL_MEMORY(from->scanner.error);
}

static bool is_kept_key(const json_reader *from, uint32_t depth) {
    const char *const *keys = from->source->kept_keys;
    return !keys || depth > 1 || karst_is_among(karst_text_string(&from->scanner.string), keys);
}

static karst_status read_item(json_reader *from, uint32_t depth, bool keyed, bool kept) {
    karst_scanner *scanner = &from->scanner;
    karst_node item = {.line = scanner->line};
    kept = kept && (!from->source->kept_keys || (depth <= from->source->kept_depth && (keyed || depth > 1)));
    if (keyed) {
        if (scanner_peek(scanner) >= '0' && scanner_peek(scanner) <= '9') {
            return karst_scanner_fail(
                scanner, "expected a key in double quotes, but found a digit; write decimals with a point");
        }
        if (scanner_peek(scanner) != '"') {
            return karst_scanner_expected(scanner, "a key in double quotes");
        }
        KARST_TRY(scan_string(from, kept));
        kept = kept && is_kept_key(from, depth);
        KARST_TRY(kept ? keep_string(from, &item.key) : KARST_OK);
        scanner_skip_space(scanner);
        if (!scanner_accept(scanner, ':')) {
            return karst_scanner_expected(scanner, "':'");
        }
    }
    KARST_TRY(read_value(from, depth, kept ? &item : NULL));
    if (kept) {
        if (!karst_reserve(from->arena->host, &from->open_items, &from->open_capacity, from->open_count + 1,
                           sizeof item)) {
            return KARST_FAIL_MEMORY(scanner->error);
        }
        from->open_items[from->open_count++] = item;
        from->kept_bytes += sizeof item;
    }
    return KARST_OK;
}

static karst_status close_container(json_reader *from, size_t first, karst_node *node) {
    node->count = (uint32_t)(from->open_count - first);
    from->open_count = first;
    if (node->count == 0) {
        return KARST_OK;
    }
    if (node->type == KARST_JSON_OBJECT) {
        node->count = karst_node_order_members(from->open_items + first, node->count);
    }
    karst_node *items = karst_arena_allocate(from->arena, node->count, sizeof *items);
    if (!items) {
        return KARST_FAIL_MEMORY(from->scanner.error);
    }
    node->items = memcpy(items, from->open_items + first, node->count * sizeof *items);
    return KARST_OK;
}

static karst_status read_container(json_reader *from, uint32_t depth, karst_node *node, bool kept) {
    karst_scanner *scanner = &from->scanner;
    if (depth == KARST_MAX_NESTING) {
        return KARST_FAIL_IN_FILE(scanner->error, NULL, scanner->line, KARST_OVER_LIMIT, scanner->code,
                                  "nests deeper than the limit of %d levels", KARST_MAX_NESTING);
    }
    const bool keyed = *scanner->next++ == '{';
    const int closer = keyed ? '}' : ']';
    const size_t first = from->open_count;
    const size_t kept_before = from->kept_bytes, most_kept = from->source->most_kept;
    const karst_arena_mark mark = karst_arena_now(from->arena);
    const uint32_t opening_line = scanner->line;
    uint32_t count = 0;
    bool unread = false;
    node->type = keyed ? KARST_JSON_OBJECT : KARST_JSON_ARRAY;
    for (bool more = scanner_skip_space(scanner) != closer; more; count++) {
        KARST_TRY(read_item(from, depth + 1, keyed, kept && !unread));
        if (most_kept > 0 && from->kept_bytes - kept_before > most_kept) {
            unread = true;
            from->kept_bytes = kept_before;
            from->open_count = first;
            karst_arena_rewind(from->arena, mark);
        }
        scanner_skip_space(scanner);
        const uint32_t comma_line = scanner->line;
        more = scanner_accept(scanner, ',');
        if (more && scanner_skip_space(scanner) == closer) {
            scanner->line = comma_line;
            return karst_scanner_fail(scanner, "a trailing comma is not allowed here");
        }
    }
    if (!scanner_accept(scanner, closer)) {
        return karst_scanner_expected(scanner, keyed ? "',' or '}'" : "',' or ']'");
    }
    if (unread) {
        node->is_unread = true;
        node->unread.count = count;
        node->unread.opening_line = opening_line;
    }
    return close_container(from, first, node);
}

static karst_status read_value(json_reader *from, uint32_t depth, karst_node *node) {
    karst_scanner *scanner = &from->scanner;
    const bool kept = node != NULL;
    karst_node ignored;
    node = kept ? node : &ignored;
    const int byte = scanner_skip_space(scanner);
    node->start = scanner_position(scanner);
    if (byte == '{' || byte == '[') {
        KARST_TRY(read_container(from, depth, node, kept));
    } else if (byte == '"') {
        node->type = KARST_JSON_STRING;
        KARST_TRY(scan_string(from, kept));
        KARST_TRY(kept ? keep_string(from, &node->string) : KARST_OK);
    } else if (byte == '-' || (byte >= '0' && byte <= '9')) {
        node->type = KARST_JSON_NUMBER;
        KARST_TRY(karst_scan_number(scanner, kept ? &node->number : NULL));
    } else if (byte == 't' || byte == 'f' || byte == 'n') {
        node->type = byte == 'n' ? KARST_JSON_NULL : KARST_JSON_BOOLEAN;
        node->boolean = byte == 't';
        KARST_TRY(karst_scan_word(scanner, byte == 't' ? "true" : byte == 'f' ? "false" : "null"));
    } else {
        return karst_scanner_expected(scanner, "a value");
    }
    node->end = scanner_position(scanner);
    return KARST_OK;
}

static karst_status read_root(json_reader *from, const karst_node **root) {
    karst_scanner *scanner = &from->scanner;
    if (scanner->size > MAX_JSON_BYTES) {
        return KARST_FAIL_LIMIT(scanner->error, "is larger than the limit for JSON, 256 MiB");
    }
    if (scanner_peek(scanner) == 0xEF && scanner->end - scanner->next >= 3 &&
        memcmp(scanner->next, "\xEF\xBB\xBF", 3) == 0) {
        if (!from->source->allow_byte_order_mark) {
            return karst_scanner_fail(scanner, "it starts with a byte-order mark; save it as UTF-8 without one");
        }
        scanner->next += 3;
    }
    karst_node *node = karst_arena_allocate(from->arena, 1, sizeof *node);
    if (!node) {
        return KARST_FAIL_MEMORY(scanner->error);
    }
    scanner_skip_space(scanner);
    node->line = scanner->line;
    KARST_TRY(read_value(from, 0, node));
    if (scanner_skip_space(scanner) != END_OF_JSON) {
        return karst_scanner_expected(scanner, "nothing more");
    }
    *root = node;
    return KARST_OK;
}

static karst_status start_reading(json_reader *from, unsigned char *buffer, const char *code, karst_error *error) {
    const karst_node_source *source = from->source;
    karst_scanner *scanner = &from->scanner;
    *scanner = (karst_scanner){.line = 1, .string.host = from->arena->host, .code = code, .error = error};
    if (source->path) {
        karst_stamp stamp;
        scanner->file = karst_stream_open(source->path, &stamp);
        if (scanner->file < 0) {
            return karst_fail_disk(error, "read it", source->path, -scanner->file);
        }
        scanner->offset = source->offset;
        scanner->size = source->size > 0 ? source->size : stamp.bytes - source->offset;
        scanner->next = scanner->end = scanner->buffer = buffer;
    } else {
        scanner->size = scanner->loaded = strlen(source->text);
        scanner->next = (const unsigned char *)source->text;
        scanner->end = scanner->next + scanner->size;
    }
    return KARST_OK;
}

static karst_status finish_reading(json_reader *from, karst_status status) {
    karst_scanner *scanner = &from->scanner;
    const char *path = from->source->path;
    if (path) {
        karst_stream_close(scanner->file);
    }
    karst_text_release(&scanner->string);
    karst_release(from->arena->host, from->open_items);
    return scanner->read_result < 0 ? karst_fail_disk(scanner->error, "read it", path, -scanner->read_result) : status;
}

karst_status karst_node_read(const karst_node_source *source, const char *code, karst_arena *arena,
                             const karst_node **root, karst_error *error) {
    unsigned char buffer[STREAM_BUFFER_BYTES];
    json_reader from = {.source = source, .arena = arena};
    *root = NULL;
    KARST_TRY(start_reading(&from, buffer, code, error));
    return finish_reading(&from, read_root(&from, root));
}

static karst_status visit_items(json_reader *from, const karst_node *container, karst_visit_node *visit, void *user) {
    karst_scanner *scanner = &from->scanner;
    if (from->source->path) {
        scanner->loaded = container->start + 1;
        scanner->size = container->end;
    } else {
        scanner->next += container->start + 1;
    }
    scanner->line = container->unread.opening_line;
    const karst_arena_mark mark = karst_arena_now(from->arena);
    bool going = true;
    for (uint32_t i = 0; going && i < container->unread.count; i++) {
        scanner_skip_space(scanner);
        KARST_TRY(read_item(from, 1, container->type == KARST_JSON_OBJECT, true));
        karst_node *item = &from->open_items[--from->open_count];
        item->order = i;
        going = visit(user, item);
        karst_arena_rewind(from->arena, mark);
        scanner_skip_space(scanner);
        scanner_accept(scanner, ',');
    }
    return KARST_OK;
}

karst_status karst_node_visit(const karst_node_source *source, const karst_node *container, const karst_host *host,
                              karst_visit_node *visit, void *user, karst_error *error) {
    karst_arena arena = {.host = host};
    json_reader from = {.source = source, .arena = &arena};
    // Visits nest, so the buffer is not on the stack. The byte after it opens a block that every item can reuse.
    unsigned char *buffer = karst_arena_allocate(&arena, STREAM_BUFFER_BYTES, 1);
    karst_status status = buffer && karst_arena_allocate(&arena, 1, 1) ? start_reading(&from, buffer, CODE_JSON, error)
                                                                       : KARST_FAIL_MEMORY(error);
    if (status == KARST_OK) {
        status = finish_reading(&from, visit_items(&from, container, visit, user));
    }
    karst_arena_release(&arena);
    return status;
}
