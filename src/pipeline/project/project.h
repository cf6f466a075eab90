/** A project's insides, and the steps that fill them. */
#ifndef KARST_PIPELINE_PROJECT_PROJECT_H
#define KARST_PIPELINE_PROJECT_PROJECT_H

#include "core/base/host.h"
#include "pipeline/base/entries.h"
#include "pipeline/base/name_list.h"
#include "pipeline/base/stream.h"
#include "pipeline/base/text.h"
#include "pipeline/project/options.h"

#include <stdatomic.h>

#define SIDECAR_SUFFIX ".meta.json"

/** What a sidecar says. Each text is JSON, indented for the manifest, or NULL when there is none. */
typedef struct karst_sidecar {
    char *groups, *meta, *editor;
    bool withheld; /**< `"publish": false` */
    bool broken;
    karst_stamp stamp;
} karst_sidecar;

/** Something found under the asset root, or a file that an extension publishes. */
typedef struct karst_asset {
    const char *address, *path;
    const char *type;
    bool usable; /**< False for an entry that is here only for its problem. */
    bool is_link, from_extension;
    bool lacks_sidecar; /**< Its folder listed nothing like one, so the disk need not be asked. */
    karst_stamp stamp;
    karst_digest digest;
    karst_sidecar sidecar;
    karst_problems problems;

    /** What depends on other assets, and is worked out again when one of `references` changes. */
    bool is_terrain, needs_linking;
    karst_names references;
    karst_problems link_problems;
    karst_splices splices; /**< How the built copy differs. */
    karst_digest built;
} karst_asset;

/** In the manifest's order. */
typedef struct karst_assets {
    karst_asset **items;
    size_t count, capacity;
} karst_assets;

struct karst_project {
    /** The caller's host, wrapped to record a failed allocation. Steps then simply stop, and `out_of_memory` is checked
     * once. */
    karst_host host;
    karst_host callers_host;
    atomic_bool out_of_memory;

    karst_arena arena; /**< Holds the options. */
    karst_arena schema_arena;
    karst_options options;
    bool usable; /**< Whether the options are valid enough to look at the assets. */
    karst_assets assets, extensions;
    char *settings; /**< The last that were valid, as JSON; NULL before any. */

    karst_problems option_problems, schema_problems, settings_problems, extension_problems, root_problems,
        output_problems;
    const karst_problem **problems; /**< All of those, and the assets'. */
    size_t problem_count, problem_capacity;
    karst_project_info info;
};

/** Reads the options and nothing else. */
karst_status karst_project_create(const karst_project_desc *desc, karst_project **project, karst_error *error);
karst_status karst_project_load(karst_project *project, karst_error *error);
/** Brings `problems` and `info` up to date. Fails if memory has run out since the project was made. */
karst_status karst_project_collect_problems(karst_project *project, karst_error *error);
/** Fails with the first of the problems that is an error. */
karst_status karst_project_first_error(const karst_project *project, karst_error *error);

/** A reporter for the file at the absolute `path`, named in `name` as the user would name it. */
karst_reporter karst_project_reporter(const karst_project *project, karst_problems *problems, const char *path,
                                      karst_file_path *name);

/** The rule of files/disk/privacy.h, for a file that the project would publish or serve. */
karst_privacy karst_project_privacy(const karst_project *project, const char *path);

/* asset.c */

karst_asset *karst_asset_create(const karst_host *host, const char *address, const char *path);
void karst_asset_destroy(const karst_host *host, karst_asset *asset);
bool karst_asset_is_published(const karst_asset *asset);
/** Hashes the file, and reports it when it cannot be read. */
void karst_asset_hash(const karst_project *project, karst_asset *asset);

/** Destroys the asset when there is no room for it. */
bool karst_assets_add(const karst_host *host, karst_assets *assets, karst_asset *asset);
void karst_assets_sort(karst_assets *assets);
karst_asset *karst_assets_find(const karst_assets *assets, const char *address);
void karst_assets_release(const karst_host *host, karst_assets *assets);

/** Steps through the published assets and the extensions' files, in the manifest's order. Start from `{0}`. */
typedef struct karst_entry_cursor {
    size_t asset, extension;
} karst_entry_cursor;

const karst_asset *karst_next_entry(const karst_project *project, karst_entry_cursor *cursor);

/* The steps */

/** Addresses, each in one list, or in `changed` as well when its sidecar changed. Start from `{0}`. */
typedef struct karst_changes {
    karst_names added, changed, removed;
} karst_changes;

/** Looks again at the sorted `addresses`. A folder stands for all in it, and "" for the asset root. */
karst_status karst_project_scan(karst_project *project, const karst_names *addresses, karst_changes *changes,
                                karst_error *error);
/** Adds what is at an address, and under it, to `found`. Nothing is read. */
void karst_project_walk(karst_project *project, const char *address, karst_assets *found);

void karst_sidecar_read(const karst_project *project, karst_asset *asset);
/** Whether the sidecar at `path` says not to publish an asset that is missing, and so may have been renamed. */
bool karst_sidecar_withholds_nothing(const karst_project *project, const char *path);
void karst_project_find_extensions(karst_project *project);
void karst_project_check_collisions(karst_project *project);
/** The names of a config that is code, in the order they are looked for. NULL ends the list. */
extern const char *const karst_config_names[];
/** Settings with an error leave the previous ones in force. Says whether those in force changed. */
bool karst_project_load_settings(karst_project *project);

void karst_write_manifest(karst_text *text, const karst_project *project, bool development);
void karst_write_problems(karst_text *text, const karst_project *project);

#endif
