/** What the fuzz targets share. */
#ifndef KARST_TESTS_FUZZ_SUPPORT_FUZZING_H
#define KARST_TESTS_FUZZ_SUPPORT_FUZZING_H

#include "karst/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/** Aborts, which is what makes libFuzzer keep the input. */
#define promise(condition)                                                                                             \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            fprintf(stderr, "%s:%d: broken promise: %s\n", __FILE__, __LINE__, #condition);                            \
            abort();                                                                                                   \
        }                                                                                                              \
    } while (0)

/** Followed by `zeros` zero bytes and no more, so that the sanitizer sees a read past them. The caller frees it. */
void *exact_copy(const void *data, size_t size, size_t zeros);

/** Of any of Karst's binary formats, which all end in a CRC-32. */
void put_checksum_right(uint8_t *bytes, size_t size);

/** A host of one thread that runs out of memory past 64 MiB, and cancels work that takes more than a few steps. */
const karst_host *frugal_host(void);

/** Ends an input: nothing from frugal_host() may be left, and the next input has a whole budget again. */
void promise_no_leak(void);

/** Whether a call succeeded. A failure must have a code, a message and the same status. */
bool succeeded(karst_status status, const karst_error *error);

/** Whether a call that had no reason to fail succeeded. It may only have met the budget of frugal_host(). */
bool had_room(karst_status status, const karst_error *error);

/** Asks a terrain each kind of question, and promises finite answers. */
void promise_sound_ground(const karst_terrain *terrain);

/** The same for the water along the X axis, from 0 to 12 m, and for the mesh of all of it. */
void promise_sound_water(const karst_terrain *terrain);

/** For LLVMFuzzerCustomMutator(). Most changes of bytes only break JSON, so half of these are of one number. */
size_t mutate_json(uint8_t *text, size_t size, size_t capacity, unsigned seed);

#endif
