/** Projects in a scratch_test()'s folder. Every text that is returned is good until the test ends. */
#ifndef KARST_TESTS_PIPELINE_SUPPORT_PROJECTS_H
#define KARST_TESTS_PIPELINE_SUPPORT_PROJECTS_H

#include "karst/project.h"
#include "support/scratch.h"

#include <unistd.h>

/** JSON without the backslashes. White space in it becomes single spaces. */
#define JSON(...) #__VA_ARGS__

/** The start of the SHA-256 of "abc" and of nothing, from FIPS 180-4's examples and NIST's test vectors. */
#define HASH_OF_ABC "ba7816bf"
#define HASH_OF_NOTHING "e3b0c442"

#define GOOD_SHADER "// @ignifx post\nfn mainFragment(in: PostInput) -> vec4f { return vec4f(1); }\n"

#define assert_lacks(text, part) require(!strstr(text, part), "\"%s\" is in: %s", part, text)

/** Makes the folders above it, and replaces what is there. */
void write_link(const char *path, const char *target);
void write_grey_png(const char *path, uint32_t width, uint32_t height);
void remove_tree(const char *path);
/** The files under a folder, sorted, with a space after each. */
const char *files_under(const char *folder);

/** The project in the current folder. `options` is the Vite plugin's, as JSON, or NULL. */
karst_project *open_project(const char *options);
const char *json_from(karst_project *project, karst_project_json what);
/** A line for each problem, as the command prints it. */
const char *problems_in(const karst_project *project);

/** Each opens a project, and closes it again. */
const char *project_json(const char *options, karst_project_json what);
const char *manifest_of(const char *options);
const char *problems_of(const char *options);
/** The code of each problem, with a space after it. That of a warning ends with "?". */
const char *codes_of(const char *options);
/** One string member of each entry of the built manifest, with a space after it. */
const char *entries_of(const char *options, const char *key);
/** Gives the problems. */
const char *build_into(const char *folder, const char *options);

#endif
