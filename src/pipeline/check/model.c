/**
 * The buffers and images that a glTF model names by relative URI. A loader fetches those beside the model, without
 * the manifest, so the built copy must name them by their hashed names.
 */
#include "core/base/little_endian.h"
#include "pipeline/check/check.h"
#include "pipeline/json/reader.h"
#include "pipeline/json/writer.h"
#include "pipeline/project/names.h"

#include <string.h>

/** A .glb starts with "glTF", its version and its length, and then the JSON chunk's length and "JSON". */
enum { GLB_LENGTH_AT = 8, GLB_JSON_LENGTH_AT = 12, GLB_JSON_TYPE_AT = 16, GLB_JSON_AT = 20 };

typedef struct model_check {
    karst_project *project;
    karst_asset *asset;
    const karst_reporter *reporter;
    karst_arena arena;
    karst_node_source source;
} model_check;

static void rename_in_uri(model_check *state, const karst_node *uri, size_t path_length, const karst_asset *named) {
    size_t folder_length = path_length;
    while (folder_length > 0 && uri->string[folder_length - 1] != '/' && uri->string[folder_length - 1] != '\\') {
        folder_length--;
    }
    karst_file_path built;
    karst_text fresh = {.host = &state->project->host}, json = fresh;
    karst_text_add_bytes(&fresh, uri->string, folder_length);
    karst_text_add_encoded(&fresh, karst_path_name(karst_built_name(state->project, named, &built)),
                           " \"#%:<>?[\\]^`{|}");
    karst_text_add(&fresh, uri->string + path_length);
    karst_write_string(&json, karst_text_string(&fresh));
    const uint64_t offset = state->source.offset;
    karst_splices_add(json.host, &state->asset->splices, offset + uri->start, offset + uri->end,
                      karst_text_string(&json), json.length);
    karst_text_release(&fresh);
    karst_text_release(&json);
}

static void link_uri(model_check *state, const karst_trail *trail) {
    const karst_node *uri = trail->node;
    if (!karst_node_is(uri, KARST_JSON_STRING) || !karst_uri_is_relative(uri->string)) {
        return;
    }
    const size_t path_length = strcspn(uri->string, "?#");
    char *path = karst_arena_text(&state->arena, uri->string, path_length);
    if (!path) {
        return;
    }
    karst_percent_decode(path);
    karst_pointer pointer;
    const karst_reference reference = {.address = karst_path_resolve(&state->arena, state->asset->address, path),
                                       .pointer = karst_trail_pointer(trail, &pointer),
                                       .line = state->source.offset > 0 ? 0 : uri->line};
    const karst_asset *named =
        reference.address ? karst_follow_reference(state->project, state->asset, &reference, state->reporter) : NULL;
    // Two models that named each other could never both be hashed.
    if (named && strcmp(named->type, "model") != 0) {
        rename_in_uri(state, uri, path_length, named);
    }
}

static void find_glb_json(model_check *state) {
    unsigned char header[GLB_JSON_AT] = "";
    karst_path_read_start(state->asset->path, header, sizeof header);
    if (memcmp(header, "glTF", 4) == 0 && memcmp(header + GLB_JSON_TYPE_AT, "JSON", 4) == 0) {
        state->source.offset = GLB_JSON_AT;
        state->source.size = little_u32(header + GLB_JSON_LENGTH_AT);
    }
}

static void splice_length(model_check *state, uint64_t at, uint64_t length) {
    const uint8_t bytes[] = {(uint8_t)length, (uint8_t)(length >> 8), (uint8_t)(length >> 16), (uint8_t)(length >> 24)};
    karst_splices_add(&state->project->host, &state->asset->splices, at, at + 4, bytes, 4);
}

/** Pads the JSON chunk to whole words again, and corrects the two lengths. */
static void fix_glb_lengths(model_check *state) {
    karst_splices *splices = &state->asset->splices;
    const uint64_t old_length = state->source.size, end = GLB_JSON_AT + old_length;
    uint64_t length = old_length;
    for (size_t i = 0; i < splices->count; i++) {
        length += splices->items[i].size - (splices->items[i].end - splices->items[i].start);
    }
    const size_t padding = (4 - length % 4) % 4;
    karst_splices_add(&state->project->host, splices, end, end, "   ", padding);
    splice_length(state, GLB_LENGTH_AT, state->asset->digest.bytes - old_length + length + padding);
    splice_length(state, GLB_JSON_LENGTH_AT, length + padding);
}

void karst_link_model(karst_project *project, karst_asset *asset, const karst_reporter *reporter) {
    static const char *const lists[] = {"buffers", "images", NULL};
    model_check state = {
        project, asset, reporter, .arena.host = &project->host,
        .source = {.path = asset->path, .allow_byte_order_mark = true, .kept_keys = lists, .kept_depth = 3}};
    karst_splices_release(&project->host, &asset->splices);
    find_glb_json(&state);
    // What cannot be read is copied as it is: judging models is the loader's job.
    karst_trail root = {0};
    karst_node_read(&state.source, CODE_JSON, &state.arena, &root.node, NULL);
    for (const char *const *key = lists; *key; key++) {
        const karst_trail list = {&root, karst_node_member(root.node, *key)};
        for (uint32_t i = 0; karst_node_is(list.node, KARST_JSON_ARRAY) && i < list.node->count; i++) {
            const karst_trail item = {&list, &list.node->items[i]};
            link_uri(&state, &(karst_trail){&item, karst_node_member(item.node, "uri")});
        }
    }
    karst_arena_release(&state.arena);
    asset->built = asset->digest;
    if (asset->splices.count > 0) {
        if (state.source.offset > 0) {
            fix_glb_lengths(&state);
        }
        karst_path_digest(asset->path, &asset->splices, &asset->built, NULL); // A build notices if this fails.
    }
}
