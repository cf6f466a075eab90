/** Doubles as text, through the C++ library: C has no call for the shortest digits, and printf is ten times slower. */
#ifndef KARST_CLI_DECIMAL_H
#define KARST_CLI_DECIMAL_H

#include <stddef.h>

enum { CLI_DECIMAL_SIZE = 32 };

#ifdef __cplusplus
extern "C" {
#endif

/** Writes the fewest digits that read back as a finite number, with no terminator. Returns their length. */
size_t cli_format_decimal(double number, char text[CLI_DECIMAL_SIZE]);

#ifdef __cplusplus
}
#endif

#endif
