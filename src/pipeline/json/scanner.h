/** The bytes and scalar tokens of a JSON stream, for reader.c. */
#ifndef KARST_PIPELINE_JSON_SCANNER_H
#define KARST_PIPELINE_JSON_SCANNER_H

#include "pipeline/base/stream.h"
#include "pipeline/base/text.h"

enum { END_OF_JSON = -1 };

typedef struct karst_scanner {
    const unsigned char *next, *end;
    uint64_t loaded;       /**< Bytes that have come into view. */
    uint64_t offset, size; /**< Of the part of `file` to read. */
    int file, read_result;
    unsigned char *buffer; /**< STREAM_BUFFER_BYTES long. */
    uint32_t line;
    karst_text string; /**< What karst_scan_string() read last. */
    const char *code;
    karst_error *error;
} karst_scanner;

int karst_scanner_refill(karst_scanner *scanner);

static inline int scanner_peek(karst_scanner *scanner) {
    return scanner->next < scanner->end ? *scanner->next : karst_scanner_refill(scanner);
}

/** Passes the next byte if it is `wanted`. */
static inline bool scanner_accept(karst_scanner *scanner, int wanted) {
    const bool found = scanner_peek(scanner) == wanted;
    scanner->next += found;
    return found;
}

/** Passes white space, and peeks. */
static inline int scanner_skip_space(karst_scanner *scanner) {
    for (;; scanner->next++) {
        const int byte = scanner_peek(scanner);
        if (byte != ' ' && byte != '\n' && byte != '\r' && byte != '\t') {
            return byte;
        }
        scanner->line += byte == '\n';
    }
}

static inline uint32_t scanner_position(const karst_scanner *scanner) {
    return (uint32_t)(scanner->loaded - (uint64_t)(scanner->end - scanner->next));
}

karst_status karst_scanner_fail(karst_scanner *scanner, const char *complaint);
/** Fails, naming what stands in place of `expected`. */
karst_status karst_scanner_expected(karst_scanner *scanner, const char *expected);

/** From the opening quote. Keeps about `limit` bytes at most. */
karst_status karst_scan_string(karst_scanner *scanner, size_t limit);
/** `number` may be NULL. */
karst_status karst_scan_number(karst_scanner *scanner, double *number);
karst_status karst_scan_word(karst_scanner *scanner, const char *word);

#endif
