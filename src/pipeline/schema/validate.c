#include "pipeline/schema/schema.h"

#include "pipeline/json/writer.h"

#include <string.h>

enum {
    /** Room for four schemas at each level of the deepest document. */
    MOST_DEPTH = 4 * KARST_MAX_NESTING,
    /** Branches within branches can take exponential time, so the work is limited by the document's size. */
    FREE_STEPS = 4000000,
    STEPS_A_BYTE = 500,
    /** Reading a container again costs one step for this many bytes. */
    BYTES_A_STEP = 4,
    /** An upper bound on the memory that one byte of JSON takes once it is parsed. */
    KEPT_FOR_A_BYTE = 32
};

typedef struct schema_walk {
    const karst_reporter *reporter;
    const char *code;
    uint64_t steps_left;
    uint32_t depth;
    uint32_t trials; /**< Branches being tried, whose violations are only counted. */
    bool gave_up;
    const karst_node_source *source; /**< Of the containers that were left unread. */
    karst_status status;             /**< Of reading those. */
    karst_error *error;
} schema_walk;

/** How far a value is from a branch. */
typedef struct distance {
    enum { SAME_KIND, OTHER_TAG, OTHER_TYPE } kind;
    size_t violations;
} distance;

/** Returns how many violations there are. */
static size_t check(schema_walk *state, const karst_schema *schema, const karst_trail *trail);

/** `format` takes up to two strings: the values `first` and `second`, quoted. Returns 1. */
static size_t violation(schema_walk *state, const karst_trail *trail, const char *format, const karst_node *first,
                        const karst_node *second) {
    if (state->trials == 0 && !state->gave_up) {
        const karst_host *host = state->reporter->host;
        karst_quote quotes[2];
        karst_pointer pointer;
        karst_report_error(state->reporter, state->code, trail->node->line, karst_trail_pointer(trail, &pointer),
                           format, first ? karst_node_quote(host, first, &quotes[0]) : "",
                           second ? karst_node_quote(host, second, &quotes[1]) : "");
    }
    return 1;
}

#define STRING_NODE(text) (&(const karst_node){.type = KARST_JSON_STRING, .string = (text)})
#define NUMBER_NODE(value) (&(const karst_node){.type = KARST_JSON_NUMBER, .number = (value)})

static bool has_type(const karst_schema *schema, const karst_node *value) {
    return schema->types == 0 || (schema->types & 1U << value->type) ||
           ((schema->types & TYPE_INTEGER) && karst_node_is_integer(value));
}

static bool is_among(const karst_node *choices, const karst_node *value) {
    for (uint32_t i = 0; i < choices->count; i++) {
        if (karst_nodes_equal(&choices->items[i], value)) {
            return true;
        }
    }
    return false;
}

static size_t check_value(schema_walk *state, const karst_schema *schema, const karst_trail *trail) {
    const karst_node *value = trail->node;
    size_t count = 0;
    if (schema->never) {
        count += value->key ? violation(state, trail, "property %s is not allowed", STRING_NODE(value->key), NULL)
                            : violation(state, trail, "no value is allowed here", NULL, NULL);
    }
    if (!has_type(schema, value)) {
        count += violation(state, trail, "expected type %s, but found %s", schema->type,
                           STRING_NODE(karst_node_type_name(value->type)));
    }
    if (schema->constant && !karst_nodes_equal(schema->constant, value)) {
        count += violation(state, trail, "expected %s, but found %s", schema->constant, value);
    }
    if (schema->choices && !is_among(schema->choices, value)) {
        count += violation(state, trail, "expected one of %s, but found %s", schema->choices, value);
    }
    if (value->type == KARST_JSON_NUMBER && schema->minimum && value->number < schema->minimum->number) {
        count += violation(state, trail, "must be at least %s, but is %s", schema->minimum, value);
    }
    if (value->type == KARST_JSON_NUMBER && schema->maximum && value->number > schema->maximum->number) {
        count += violation(state, trail, "must be at most %s, but is %s", schema->maximum, value);
    }
    return count;
}

static void visit_items(schema_walk *state, const karst_node *container, karst_visit_node *visit, void *user) {
    for (uint32_t i = 0; i < container->count && visit(user, &container->items[i]); i++) {
    }
    if (container->is_unread && !state->gave_up) {
        const uint64_t steps = (container->end - container->start) / BYTES_A_STEP;
        state->steps_left -= steps < state->steps_left ? steps : state->steps_left;
        const karst_status status =
            karst_node_visit(state->source, container, state->reporter->host, visit, user, state->error);
        if (status != KARST_OK) {
            state->status = status;
            state->gave_up = true;
        }
    }
}

typedef struct member_search {
    const char *key;
    const karst_node *wanted; /**< NULL for any value. */
    bool found, differs;
} member_search;

static bool compare_member(void *user, const karst_node *member) {
    member_search *search = user;
    if (strcmp(member->key, search->key) == 0) {
        search->found = true;
        search->differs = search->wanted && !karst_nodes_equal(search->wanted, member);
    }
    return !search->found;
}

static member_search find_member(schema_walk *state, const karst_node *object, const char *key,
                                 const karst_node *wanted) {
    member_search search = {.key = key, .wanted = wanted};
    if (object->type == KARST_JSON_OBJECT) {
        visit_items(state, object, compare_member, &search);
    }
    return search;
}

static const karst_schema *schema_of_member(const karst_schema *schema, const karst_node *member) {
    const karst_node *declared = karst_node_member(schema->property_names, member->key);
    return declared ? schema->properties.items[declared - schema->property_names->items] : schema->additional;
}

typedef struct item_check {
    schema_walk *state;
    const karst_schema *schema;
    const karst_trail *trail;
    size_t violations;
} item_check;

static bool check_item(void *user, const karst_node *item) {
    item_check *items = user;
    const karst_schema *schema = item->key ? schema_of_member(items->schema, item) : items->schema->items;
    items->violations += check(items->state, schema, &(karst_trail){items->trail, item});
    return !items->state->gave_up;
}

static size_t check_container(schema_walk *state, const karst_schema *schema, const karst_trail *trail) {
    const karst_node *value = trail->node;
    const bool keyed = value->type == KARST_JSON_OBJECT;
    size_t count = 0;
    for (uint32_t i = 0; keyed && schema->required && i < schema->required->count; i++) {
        if (!find_member(state, value, schema->required->items[i].string, NULL).found) {
            count += violation(state, trail, "missing required property %s", &schema->required->items[i], NULL);
        }
    }
    const karst_node *length = NUMBER_NODE(value->is_unread ? value->unread.count : value->count);
    if (!keyed && schema->min_items && length->number < schema->min_items->number) {
        count += violation(state, trail, "needs at least %s items, but has %s", schema->min_items, length);
    }
    if (!keyed && schema->max_items && length->number > schema->max_items->number) {
        count += violation(state, trail, "takes at most %s items, but has %s", schema->max_items, length);
    }
    item_check items = {state, schema, trail, count};
    if (keyed ? schema->property_names || schema->additional : schema->items != NULL) {
        visit_items(state, value, check_item, &items);
    }
    return items.violations;
}

/** Whether a property with one allowed value, such as `"type": "light"`, says that the object is something else. */
static bool has_other_tag(schema_walk *state, const karst_schema *schema, const karst_node *value) {
    for (uint32_t i = 0; i < schema->properties.count; i++) {
        const karst_schema *property = schema->properties.items[i];
        const karst_node *tag =
            property->choices && property->choices->count == 1 ? property->choices->items : property->constant;
        if (tag && find_member(state, value, schema->property_names->items[i].key, tag).differs) {
            return true;
        }
    }
    return false;
}

/** Most branches are ruled out at a glance; those are walked only when `thorough`. */
static distance try_branch(schema_walk *state, const karst_schema *branch, const karst_trail *trail, bool thorough) {
    distance found = {SAME_KIND, 1};
    const karst_schema *schema = branch;
    for (int hop = 0; schema && found.kind == SAME_KIND && hop < MOST_DEPTH; schema = schema->reference, hop++) {
        found.kind = schema->never || !has_type(schema, trail->node) ? OTHER_TYPE
                     : has_other_tag(state, schema, trail->node)     ? OTHER_TAG
                                                                     : SAME_KIND;
    }
    if (found.kind == SAME_KIND || thorough) {
        state->trials++;
        found.violations = check(state, branch, trail);
        state->trials--;
    }
    return found;
}

static void explain_nearest(schema_walk *state, const karst_schema_list *branches, const karst_trail *trail) {
    uint32_t nearest = 0;
    distance least = {OTHER_TYPE, SIZE_MAX};
    for (uint32_t i = 0; i < branches->count; i++) {
        const distance found = try_branch(state, branches->items[i], trail, true);
        if (found.kind < least.kind || (found.kind == least.kind && found.violations < least.violations)) {
            least = found;
            nearest = i;
        }
    }
    const karst_schema *branch = branches->items[nearest];
    const karst_node *name = karst_node_member(branch->source, "title");
    name = name ? name : karst_node_member(branch->source, "$ref");
    violation(state, trail,
              name ? "matches none of its %s branches; the nearest is %s, whose problems follow"
                   : "matches none of its %s branches; the nearest is branch %s, whose problems follow",
              NUMBER_NODE(branches->count), name ? name : NUMBER_NODE(nearest + 1));
    check(state, branch, trail);
}

static size_t check_branches(schema_walk *state, const karst_schema_list *branches, bool only_one,
                             const karst_trail *trail) {
    uint32_t matches = 0;
    for (uint32_t i = 0; i < branches->count && (only_one || matches == 0); i++) {
        matches += try_branch(state, branches->items[i], trail, false).violations == 0;
    }
    if (matches > 1) {
        return violation(state, trail, "matches %s of its %s oneOf branches, but must match exactly one",
                         NUMBER_NODE(matches), NUMBER_NODE(branches->count));
    }
    const bool unmatched = branches->count > 0 && matches == 0;
    if (unmatched && state->trials == 0) {
        explain_nearest(state, branches, trail);
    }
    return unmatched;
}

static size_t check(schema_walk *state, const karst_schema *schema, const karst_trail *trail) {
    state->gave_up = state->gave_up || state->depth == MOST_DEPTH || state->steps_left == 0;
    if (!schema || state->gave_up) {
        return 0;
    }
    state->steps_left--;
    state->depth++;
    size_t count = check(state, schema->reference, trail);
    count += check_value(state, schema, trail);
    if (trail->node->type == KARST_JSON_OBJECT || trail->node->type == KARST_JSON_ARRAY) {
        count += check_container(state, schema, trail);
    }
    count += check_branches(state, &schema->one_of, true, trail);
    count += check_branches(state, &schema->any_of, false, trail);
    state->depth--;
    return count;
}

static void check_root(schema_walk *state, const karst_schema *schema, const karst_node *root) {
    state->steps_left = FREE_STEPS + (uint64_t)STEPS_A_BYTE * (root->end - root->start);
    check(state, schema, &(karst_trail){.node = root});
    if (state->gave_up && state->status == KARST_OK) {
        karst_report_error(state->reporter, CODE_SCHEMA, 0, "", "cannot be validated: its schema %s",
                           state->steps_left == 0 ? "has too many branches within branches to try"
                                                  : "refers to itself without end");
    }
}

void karst_schema_validate(const karst_schema *schema, const karst_node *root, const char *code,
                           const karst_reporter *reporter) {
    check_root(&(schema_walk){.reporter = reporter, .code = code}, schema, root);
}

karst_status karst_schema_validate_source(const karst_schema *schema, const karst_node_source *source, const char *code,
                                          const karst_reporter *reporter, karst_error *error) {
    // With this much room, whatever is left unread or cut is too large to equal a constant.
    karst_node_source roomy = *source;
    roomy.most_kept += (size_t)KEPT_FOR_A_BYTE * schema->longest_constant;
    schema_walk state = {.reporter = reporter, .code = code, .source = &roomy, .error = error};
    karst_arena arena = {.host = reporter->host};
    const karst_node *root;
    state.status = karst_node_read(&roomy, CODE_JSON, &arena, &root, error);
    if (state.status == KARST_OK) {
        check_root(&state, schema, root);
    }
    karst_arena_release(&arena);
    return state.status;
}
