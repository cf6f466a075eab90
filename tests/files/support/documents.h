/** Loading documents from text, with the warnings kept. */
#ifndef KARST_TESTS_FILES_SUPPORT_DOCUMENTS_H
#define KARST_TESTS_FILES_SUPPORT_DOCUMENTS_H

#include "karst/files.h"
#include "support/scratch.h"
#include "support/watched_host.h"

/** JSON without the escapes: `JSON({"resolution": 5})`. */
#define JSON(...) #__VA_ARGS__
/** The same, for the keys of a `karst.terrain`. */
#define KARST_TERRAIN(...) "{\"format\": \"karst.terrain\", " #__VA_ARGS__ "}"

/** The host of the latest load, with its warnings. */
extern watched_host document_host;

/** Each loads `text` as "test.terrain.json" in the working folder. */
karst_document *load_document(const char *text);
karst_terrain *load_terrain(const char *text);
karst_status try_document(const char *text, karst_error *error);

/** Checks that loading fails, without a leak, and that the whole formatted error holds `part`. */
#define assert_refused(text, part) check_refused(text, part, __FILE__, __LINE__)
void check_refused(const char *text, const char *part, const char *file, int line);

/** The formatted warning of the latest load, good until the next call. */
const char *warning_text(int index);

#endif
