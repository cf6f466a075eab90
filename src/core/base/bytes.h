/**
 * Writing and reading little-endian numbers inside an envelope, which is 8 bytes of magic, a version, the body, and a
 * CRC-32. Callers need not check each step: a writer that is full goes on counting, and a reader gives zeros once it
 * has failed.
 */
#ifndef KARST_CORE_BASE_BYTES_H
#define KARST_CORE_BASE_BYTES_H

#include "core/base/digest.h"
#include "karst/error.h"

enum { MAGIC_BYTES = 8 };

typedef struct karst_envelope {
    const char *magic;
    uint32_t version;        /**< The one that is written. Every version from 1 up to it is read. */
    const char *code, *what; /**< For errors. */
} karst_envelope;

typedef struct karst_writer {
    uint8_t *bytes;
    size_t size, capacity;
    uint64_t hash; /**< Of all the numbers that were put, whether or not they fitted. */
} karst_writer;

karst_writer karst_writer_open(const karst_envelope *envelope, void *bytes, size_t capacity);

/** Returns the whole size. */
size_t karst_writer_close(karst_writer *writer);

void karst_put(karst_writer *writer, uint64_t value, size_t size);
void karst_put_float(karst_writer *writer, float value);
void karst_put_double(karst_writer *writer, double value);
void karst_put_text(karst_writer *writer, const char *text);

/** These two leave the hash alone. The first returns where to write `size` bytes, or NULL when they do not fit. */
uint8_t *karst_put_room(karst_writer *writer, size_t size);
void karst_put_bytes(karst_writer *writer, const void *bytes, size_t size);

typedef struct karst_reader {
    const uint8_t *next, *end;
    uint32_t version; /**< The version that the envelope states. */
    bool failed;
} karst_reader;

/** Checks the envelope. The reader then holds the body. */
karst_status karst_reader_open(karst_reader *reader, const karst_envelope *envelope, const void *bytes, size_t size,
                               karst_error *error);

/** The error for a body that makes no sense. */
karst_status karst_reader_refuse(const karst_envelope *envelope, karst_error *error);

/** Whether `count` items of this size are left. If not, the reader fails. */
bool karst_reader_has(karst_reader *reader, uint64_t count, size_t size);

uint64_t karst_take(karst_reader *reader, size_t size);
float karst_take_float(karst_reader *reader);
double karst_take_double(karst_reader *reader);

/** Both point into the bytes. The first gives NULL once the reader has failed. */
const uint8_t *karst_take_bytes(karst_reader *reader, size_t size);
const char *karst_take_text(karst_reader *reader);

/** Takes a number, and fails unless it is below `limit`. */
uint32_t karst_take_below(karst_reader *reader, size_t size, uint32_t limit);

#endif
