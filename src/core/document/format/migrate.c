#include "core/document/format/migrate.h"

#include "core/document/reader.h"

#include <string.h>

typedef struct migration {
    karst_document *document;
    karst_arena *arena;
    karst_status status; /**< Of the first failure. */
    karst_error *error;
} migration;

/** Changes `json`, which is the migration's own copy of the value at `place`. */
typedef void migration_step(migration *job, const document_value *place, karst_json *json);

static karst_json text_member(const char *key, const char *text) {
    return (karst_json){.type = KARST_JSON_STRING, .key = key, .string = text};
}

/** Gives an array or an object its own copy of its items, with room for one more. NULL when memory runs out. */
static karst_json *copy_items(migration *job, karst_json *json) {
    karst_json *items = karst_arena_allocate(job->arena, (size_t)json->count + 1, sizeof *items);
    if (!items) {
        job->status = KARST_FAIL_MEMORY(job->error);
        return NULL;
    }
    for (uint32_t i = 0; i < json->count; i++) {
        items[i] = json->items[i];
    }
    json->items = items;
    return items;
}

/** Adds a member to an object that lacks it. Anything else is left for the reader to refuse. */
static void write_default(migration *job, karst_json *json, karst_json member) {
    const bool lacks_it = json->type == KARST_JSON_OBJECT && !karst_json_member(json, member.key);
    karst_json *items = lacks_it ? copy_items(job, json) : NULL;
    if (items) {
        items[json->count++] = member;
    }
}

static karst_status read_flip_rows(const migration *job, const document_value *flip_rows, bool *is_flipped) {
    static const document_key flag = {.kind = KEY_BOOLEAN};
    if (karst_json_member(flip_rows->parent->json, "firstRow")) {
        return KARST_FAIL_KEY(job->error, flip_rows, "cannot be used together with \"firstRow\"; remove it");
    }
    return karst_read_plain(job->document, flip_rows, &flag, is_flipped, job->error);
}

/** The first row was the south edge, unless "flipRows" was true. */
static void write_first_row(migration *job, const document_value *place, karst_json *json) {
    const document_value flip_rows = document_member(place, "flipRows");
    bool is_flipped = false;
    if (flip_rows.json) {
        job->status = job->status == KARST_OK ? read_flip_rows(job, &flip_rows, &is_flipped) : job->status;
        const ptrdiff_t index = flip_rows.json - json->items;
        karst_json *items = copy_items(job, json);
        if (items) {
            memmove(items + index, items + index + 1, (json->count-- - (size_t)index) * sizeof *items);
        }
    }
    write_default(job, json, text_member("firstRow", is_flipped ? "north" : "south"));
}

/** A map may be just a path, which needs the long form to hold its first row. An empty path names no map. */
static void write_first_row_of_map(migration *job, const document_value *place, karst_json *json) {
    if (json->type == KARST_JSON_STRING && json->string[0]) {
        const karst_json source = text_member(karst_implied_source_key, json->string);
        *json = (karst_json){.type = KARST_JSON_OBJECT, .key = json->key};
        write_default(job, json, source);
    }
    write_first_row(job, place, json);
}

/** A scatter entry's seed was its place in the list, from 1. */
static void write_seed(migration *job, const document_value *place, karst_json *json) {
    write_default(job, json, (karst_json){.type = KARST_JSON_NUMBER, .key = "seed", .number = place->index + 1.0});
}

/** Entries took no notice of each other. */
static void write_footprint(migration *job, const document_value *place, karst_json *json) {
    (void)place;
    write_default(job, json, (karst_json){.type = KARST_JSON_NUMBER, .key = "footprint", .number = 0});
}

/** A path followed the ground before all brushes. */
static void write_followed_ground(migration *job, const document_value *place, karst_json *json) {
    (void)place;
    write_default(job, json, text_member("ground", "base"));
}

static const char EACH_ITEM[] = "*";

static const struct {
    const char *keys[4]; /**< The way from the root, which ends with NULL. */
    migration_step *step;
} CHANGES[] = {
    {{"heightmap"}, write_first_row},
    {{"holes"}, write_first_row_of_map},
    {{"splat", "control", EACH_ITEM}, write_first_row_of_map},
    {{"splatRules", EACH_ITEM, "mask"}, write_first_row_of_map},
    {{"brushes", EACH_ITEM, "stamp"}, write_first_row},
    {{"brushes", EACH_ITEM, "follow"}, write_followed_ground},
    {{"material", "colorMap"}, write_first_row},
    {{"scatter", EACH_ITEM, "densityMap"}, write_first_row_of_map},
    {{"scatter", EACH_ITEM}, write_seed},
    {{"scatter", EACH_ITEM}, write_footprint},
};

/** Applies `step` to each value that `keys` lead to, and copies the arrays and objects on the way there. */
static void apply(migration *job, const document_value *place, karst_json *json, const char *const *keys,
                  migration_step *step) {
    if (!*keys) {
        step(job, place, json);
        return;
    }
    const bool takes_all = *keys == EACH_ITEM;
    const bool leads_on = takes_all ? json->type == KARST_JSON_ARRAY : karst_json_member(json, *keys) != NULL;
    karst_json *items = leads_on ? copy_items(job, json) : NULL;
    for (uint32_t i = 0; items && i < json->count; i++) {
        if (takes_all || strcmp(items[i].key, *keys) == 0) {
            const document_value item = {&items[i], place, takes_all ? NULL : *keys, i};
            apply(job, &item, &items[i], keys + 1, step);
        }
    }
}

karst_status karst_migrate_version1(karst_document *document, karst_json *root, karst_arena *arena,
                                    karst_error *error) {
    migration job = {.document = document, .arena = arena, .error = error};
    for (size_t i = 0; i < sizeof CHANGES / sizeof *CHANGES; i++) {
        apply(&job, &(document_value){.json = root}, root, CHANGES[i].keys, CHANGES[i].step);
    }
    return job.status;
}
