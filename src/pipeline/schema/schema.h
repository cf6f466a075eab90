/** JSON Schema 2020-12, for the keywords that docs/pipeline.md lists. */
#ifndef KARST_PIPELINE_SCHEMA_SCHEMA_H
#define KARST_PIPELINE_SCHEMA_SCHEMA_H

#include "core/base/arena.h"
#include "pipeline/base/problems.h"
#include "pipeline/json/reader.h"

/** Beside one bit for each karst_json_type. */
enum { TYPE_INTEGER = 1 << 6 };

typedef struct karst_schema_list {
    const struct karst_schema **items;
    uint32_t count;
} karst_schema_list;

/** A schema or a subschema. It never changes, so threads may share it. Absent keywords are NULL. */
typedef struct karst_schema {
    const karst_node *source;
    bool never;     /**< The schema `false`. */
    unsigned types; /**< 0 for any. */
    const karst_node *type, *constant, *choices, *required, *minimum, *maximum, *min_items, *max_items;
    const karst_node *property_names;
    karst_schema_list properties, one_of, any_of;
    const struct karst_schema *additional, *items, *reference;
    uint32_t longest_constant; /**< Only at the root: the bytes of the longest `const` or `enum` anywhere in it. */
} karst_schema;

/** Compiles the schema at the end of `trail`. NULL when it reported IGX-0653, or memory ran out. */
const karst_schema *karst_schema_compile(const karst_trail *trail, karst_arena *arena, const karst_reporter *reporter);

/** Reports every violation with `code`, a pointer and a line. */
void karst_schema_validate(const karst_schema *schema, const karst_node *root, const char *code,
                           const karst_reporter *reporter);

/**
 * The same for a document of any size, of which no container takes much more than `source->most_kept` bytes at a time.
 * Fails when it cannot be read.
 */
karst_status karst_schema_validate_source(const karst_schema *schema, const karst_node_source *source, const char *code,
                                          const karst_reporter *reporter, karst_error *error);

#endif
