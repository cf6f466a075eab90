/**
 * karst::pipeline checks a project's assets, and builds them into a folder with a manifest. docs/pipeline.md shows it
 * at work.
 *
 * What is wrong with a project does not make a call fail. It is listed among the project's problems, so that one run
 * finds them all. A project is for one thread at a time, and uses the host's threads to read its files.
 */
#ifndef KARST_PROJECT_H
#define KARST_PROJECT_H

#include "karst/files.h"

#define KARST_MAX_FILE_PROBLEMS 1000 /**< For each file. One more problem then says that the rest are left out. */

typedef struct karst_project karst_project;

/**
 * Paths count from `root`, and everything is copied. Where JSON is wanted, a string that starts with `{` is the JSON
 * itself, and any other is the path of a file that holds it.
 */
typedef struct karst_project_desc {
    uint32_t struct_size;
    uint32_t hash_length;           /**< Hexadecimal digits of SHA-256 in a built name, 4 to 64; default 8. */
    const char *root;               /**< The project's folder; default ".". */
    const char *asset_root;         /**< Default "assets". */
    const char *public_path;        /**< Where built assets go in the output folder; default "assets/". */
    const char *manifest_file_name; /**< Default "assets.manifest.json". */
    const char *base;               /**< What every URL starts with; default "/". */
    const char *settings_file;      /**< NULL for ignifx.settings.json, if it exists; "" for none. */
    /**
     * JSON whose sections replace those of the settings. With NULL, an ignifx.config.ts is warned of, and with "" it is
     * not.
     */
    const char *config;
    /** JSON Schemas, as `{"scene": S, "formats": {FORMAT: S}, "settings": S}`, where each is optional. May be NULL. */
    const char *schemas;
    const char *options; /**< JSON with the Vite plugin's options, which replace the fields above. May be NULL. */
    bool validate;       /**< False skips the contents of assets, and the settings' schema. Default true. */
    const karst_host *host;
} karst_project_desc;
KARST_DECLARE_DEFAULT(karst_project_desc)

/** Reads, hashes and checks everything. Fails only for a bad argument, want of memory, or cancelling. */
KARST_API karst_status karst_project_open(const karst_project_desc *desc, karst_project **project, karst_error *error);

/** NULL is allowed. */
KARST_API void karst_project_close(karst_project *project);

/** Later versions may append fields. */
typedef struct karst_project_info {
    size_t asset_count; /**< Entries of the manifest. */
    uint64_t bytes;     /**< The size of those assets together. */
    size_t error_count, warning_count;
    /** Where the dev server has the manifest, such as "/assets.manifest.json". */
    const char *development_manifest_path;
} karst_project_info;

/** The result lives as long as the project, and stays current. */
KARST_API const karst_project_info *karst_project_get_info(const karst_project *project);

typedef enum karst_severity { KARST_SEVERITY_ERROR = 0, KARST_SEVERITY_WARNING = 1 } karst_severity;

/** Later versions may append fields. */
typedef struct karst_problem {
    karst_severity severity;
    karst_error error; /**< Its file starts with the project's `root` as that was given. */
} karst_problem;

/**
 * Returns a problem, or NULL past the last. The project's own come first, then those of its assets by address, and
 * those of shaders last.
 */
KARST_API const karst_problem *karst_project_get_problem(const karst_project *project, size_t index);

/** JSON that a project can give. Manifests are indented and end with a line feed; the others are one line, without. */
typedef enum karst_project_json {
    KARST_PROJECT_PROBLEMS = 0,             /**< `{"problems": [{code, severity, file, line, pointer, message}]}` */
    KARST_PROJECT_SETTINGS = 1,             /**< Merged with the config. */
    KARST_PROJECT_MANIFEST = 2,             /**< As a build writes it. */
    KARST_PROJECT_DEVELOPMENT_MANIFEST = 3, /**< As the dev server has it. */
    KARST_PROJECT_REPORT = 4,               /**< `{problems, options, settings, assets, manifest}` */
    KARST_PROJECT_DEVELOPMENT_REPORT = 5    /**< The same, with the development manifest. */
} karst_project_json;

/** Gives the text with a zero byte after it. Release it with karst_bytes_release() and the project's host. */
KARST_API karst_status karst_project_write_json(karst_project *project, karst_project_json what, karst_bytes *json,
                                                karst_error *error);

/**
 * Copies the published assets into `folder` under hashed names, and then writes the manifest. Until that last step the
 * previous output stays usable. Files of earlier builds that no manifest in the folder lists any more are removed, and
 * nothing else is. It waits while another build has the folder. A missing asset root becomes an error here.
 *
 * Fails with the first error among the project's problems; any other failure is added to them.
 */
KARST_API karst_status karst_project_build(karst_project *project, const char *folder, karst_error *error);

#endif
