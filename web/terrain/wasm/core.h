/**
 * What core.wasm can export: Karst's public calls, and the `web_` calls of core/, which do what TypeScript cannot, such
 * as passing a function pointer. The build exports those that TypeScript names.
 */
#ifndef KARST_WEB_CORE_H
#define KARST_WEB_CORE_H

#include "core/model/node_names.h"
#include "karst/files.h"
#include "karst/karst.h"

/** Marks a function that src/wasm/runtime.ts supplies. */
#define WEB_IMPORT(name) __attribute__((import_module("karst"), import_name(name)))

/** One thread, with warnings, progress and the cache left to TypeScript. */
const karst_host *web_host(void);

/** From now on, TypeScript is told of each change of the terrain. */
void web_terrain_listen(karst_terrain *terrain);

size_t web_queue_count(const karst_terrain *terrain);

/** As the calls of karst/edit.h, for a part of the queued edits. */
karst_status web_queue_commit_first(karst_terrain *terrain, size_t count, karst_error *error);
void web_queue_discard_from(karst_terrain *terrain, size_t first);
size_t web_queue_encode_from(const karst_terrain *terrain, size_t first, void *bytes, size_t capacity);

/** What a document's files are fetched for. */
typedef enum web_purpose { WEB_FOR_GROUND, WEB_FOR_TEXTURES, WEB_FOR_MODELS, WEB_FOR_RENDERER } web_purpose;

/** Gives a document that has none of its files yet. */
karst_status web_document_read(const char *path, const void *text, size_t size, bool for_streaming,
                               karst_document **document, karst_error *error);

/** Whether building the document calls the part of core that has this name in the Makefile. */
bool web_document_needs(const karst_document *document, const char *part);

/** The first of a document's brushes. */
const void *web_document_brush(const karst_document *document);

/** Whether web_document_fill() will read this file. */
bool web_file_is_wanted(const karst_document_file *file, web_purpose purpose);

/** Asks TypeScript for each file that is wanted, and gives it to the document. */
karst_status web_document_fill(karst_document *document, web_purpose purpose, karst_error *error);

/** Frees a texture or a shader that was given, so that it is wanted again. */
void web_document_take_back(karst_document *document, uint32_t index);

/** The text that it was read from, with comments and trailing commas blanked out. */
const char *web_document_text(const karst_document *document);

/** Whether both name the same files at the same keys. */
bool web_documents_name_same_files(const karst_document *document, const karst_document *other);

/**
 * Gives `document` the material, the environment and the text of `revision`, which names the same files and has none
 * of them yet. `revision` must then live until another has taken its place.
 */
karst_status web_document_take_look(karst_document *document, karst_document *revision, karst_error *error);

/** Makes room for an image that TypeScript was asked to decode. The pixels of `layout` are ignored. */
karst_status web_image_allocate(void *decoding, karst_image layout, uint8_t **pixels, karst_error *error);

/** Once TypeScript has filled in a TIFF's samples. */
karst_status web_image_apply_tiff_tags(void *decoding, uint32_t orientation, bool white_is_zero, bool premultiplied,
                                       karst_error *error);

/** Added to the level of a chunk that is visible. */
enum { WEB_CHUNK_VISIBLE = 128 };

/** Writes a byte for each chunk: its level, and whether it is visible. */
void web_chunk_view_read(const karst_chunk_view *view, const karst_terrain *terrain, uint8_t *states);

/** A document's scatter, placed on demand. */
karst_status web_scatter_create(const karst_terrain *terrain, const karst_document *document, karst_scatter **scatter,
                                karst_error *error);

typedef struct web_instances {
    karst_instance *items; /**< For the caller to free, also when memory ran out. */
    size_t count, capacity;
    bool out_of_memory;
} web_instances;

/** As karst_scatter_query(), with an array that grows, so that each instance is placed once. */
web_instances web_scatter_query(const karst_scatter *scatter, uint32_t entry, karst_vec2 corner, karst_vec2 opposite);

#endif
