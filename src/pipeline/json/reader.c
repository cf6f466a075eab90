#include "pipeline/json/reader.h"

#include "core/base/host.h"
#include "pipeline/base/problems.h"
#include "pipeline/json/scanner.h"

#include <string.h>

typedef struct reader {
    karst_scanner scanner;
    const karst_node_source *source;
    karst_arena *arena;
    karst_node *open_items; /**< Those of every container that is still open, innermost last. */
    size_t open_count, open_capacity;
} reader;

/** `node` is NULL for a value that is only checked. */
static karst_status read_value(reader *from, uint32_t depth, karst_node *node);

static karst_status scan_string(reader *from, bool wanted) {
    return karst_scan_string(&from->scanner, !wanted ? 0 : from->source->kept_keys ? PATH_SIZE : SIZE_MAX);
}

static karst_status keep_string(reader *from, const char **kept) {
    *kept = karst_arena_text(from->arena, from->scanner.string.data, from->scanner.string.length);
    return *kept ? KARST_OK : KARST_FAIL_MEMORY(from->scanner.error);
}

static bool is_kept_key(const reader *from, uint32_t depth) {
    const char *const *key = from->source->kept_keys;
    if (!key || depth > 1) {
        return true;
    }
    while (*key && strcmp(*key, karst_text_string(&from->scanner.string)) != 0) {
        key++;
    }
    return *key != NULL;
}

static karst_status read_item(reader *from, uint32_t depth, bool keyed, bool kept) {
    karst_scanner *scanner = &from->scanner;
    karst_node item = {.line = scanner->line};
    kept = kept && (!from->source->kept_keys || (depth <= from->source->kept_depth && (keyed || depth > 1)));
    if (keyed) {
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
    }
    return KARST_OK;
}

static karst_status close_container(reader *from, size_t first, karst_node *node) {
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

static karst_status read_container(reader *from, uint32_t depth, karst_node *node, bool kept) {
    karst_scanner *scanner = &from->scanner;
    if (depth == KARST_MAX_NESTING) {
        karst_error_set(scanner->error, KARST_OVER_LIMIT, scanner->code, "nests deeper than the limit of %d levels",
                        KARST_MAX_NESTING);
        karst_error_set_file(scanner->error, NULL, scanner->line);
        return KARST_OVER_LIMIT;
    }
    const bool keyed = *scanner->next++ == '{';
    const int closer = keyed ? '}' : ']';
    const size_t first = from->open_count;
    node->type = keyed ? KARST_JSON_OBJECT : KARST_JSON_ARRAY;
    for (bool more = scanner_skip_space(scanner) != closer; more;) {
        KARST_TRY(read_item(from, depth + 1, keyed, kept));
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
    return close_container(from, first, node);
}

static karst_status read_value(reader *from, uint32_t depth, karst_node *node) {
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

static karst_status read_root(reader *from, const karst_node **root) {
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

karst_status karst_node_read(const karst_node_source *source, const char *code, karst_arena *arena,
                             const karst_node **root, karst_error *error) {
    unsigned char buffer[STREAM_BUFFER_BYTES];
    reader from = {.source = source, .arena = arena};
    karst_scanner *scanner = &from.scanner;
    *scanner = (karst_scanner){.buffer = buffer, .line = 1, .string.host = arena->host, .code = code, .error = error};
    *root = NULL;
    if (source->path) {
        karst_stamp stamp;
        scanner->file = karst_stream_open(source->path, &stamp);
        if (scanner->file < 0) {
            return karst_fail_disk(error, "read it", source->path, scanner->file);
        }
        scanner->offset = source->offset;
        scanner->size = source->size > 0 ? source->size : stamp.bytes - source->offset;
        scanner->next = scanner->end = buffer;
    } else {
        scanner->size = scanner->loaded = strlen(source->text);
        scanner->next = (const unsigned char *)source->text;
        scanner->end = scanner->next + scanner->size;
    }
    const karst_status status = read_root(&from, root);
    if (source->path) {
        karst_stream_close(scanner->file);
    }
    karst_text_release(&scanner->string);
    karst_release(arena->host, from.open_items);
    return scanner->read_result < 0 ? karst_fail_disk(error, "read it", source->path, scanner->read_result) : status;
}
