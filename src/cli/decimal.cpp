#include "cli/decimal.h"

#include <charconv>
#include <cmath>

size_t cli_format_decimal(double number, char text[CLI_DECIMAL_SIZE]) {
    const double size = std::fabs(number);
    const bool is_plain = size == 0 || (size >= 1e-4 && size < 1e15);
    const auto format = is_plain ? std::chars_format::fixed : std::chars_format::scientific;
    return static_cast<size_t>(std::to_chars(text, text + CLI_DECIMAL_SIZE, number, format).ptr - text);
}
