/** Finding a value: by key in a tree, or by JSON pointer in text. */
#include "core/document/json/text.h"
#include "karst/json.h"

#include <stdlib.h>
#include <string.h>

const karst_json *karst_json_member(const karst_json *object, const char *key) {
    for (uint32_t i = 0; object && object->type == KARST_JSON_OBJECT && i < object->count; i++) {
        if (strcmp(object->items[i].key, key) == 0) {
            return &object->items[i];
        }
    }
    return NULL;
}

/** Where the entry at `at` ends: at the comma after it, or at the bracket that closes its array or object. */
static size_t entry_end(const char *text, size_t size, size_t at) {
    for (int depth = 0; at < size; at = json_token_end(text, size, at)) {
        depth += json_nesting(text[at]);
        if (depth < 0 || (depth == 0 && text[at] == ',')) {
            break;
        }
    }
    return at;
}

static bool object_repeats_key(const char *text, size_t size, size_t at, json_key *key) {
    json_key earlier[64];
    for (size_t count = 0; at < size && json_nesting(text[at]) >= 0; at = entry_end(text, size, at)) {
        at = json_skip_space(text, size, at + 1);
        if (at == size || text[at] != '"') {
            break;
        }
        *key = (json_key){at, json_token_end(text, size, at) - at};
        for (size_t i = 0; i < count; i++) {
            if (earlier[i].length == key->length && memcmp(text + earlier[i].start, text + at, key->length) == 0) {
                return true;
            }
        }
        if (count < sizeof earlier / sizeof *earlier) {
            earlier[count++] = *key;
        }
    }
    return false;
}

bool karst_json_find_repeated_key(const char *text, size_t size, json_key *key) {
    for (size_t at = 0; at < size; at = json_token_end(text, size, at)) {
        if (text[at] == '{' && object_repeats_key(text, size, at, key)) {
            return true;
        }
    }
    return false;
}

static uint32_t hexadecimal(const char *digits) {
    const char four[] = {digits[0], digits[1], digits[2], digits[3], '\0'};
    return (uint32_t)strtoul(four, NULL, 16);
}

/** The character of the escape at `*at`, which it steps over. */
static uint32_t unescape(const char *text, size_t end, size_t *at) {
    static const char letters[] = "bfnrt", meanings[] = "\b\f\n\r\t";
    const char *escape = text + *at;
    if (escape[1] != 'u' || *at + 6 > end) {
        const char *letter = memchr(letters, escape[1], sizeof letters);
        *at += 2;
        return (unsigned char)(letter ? meanings[letter - letters] : escape[1]);
    }
    const uint32_t unit = hexadecimal(escape + 2);
    const bool is_pair = (unit & 0xFC00U) == 0xD800U && *at + 12 <= end;
    *at += is_pair ? 12 : 6;
    return is_pair ? 0x10000U + ((unit & 0x3FFU) << 10) + (hexadecimal(escape + 8) & 0x3FFU) : unit;
}

/** Writes a character as a JSON pointer has it, in UTF-8. Returns its length. */
static size_t encode_for_pointer(uint32_t character, bool is_escaped, char *encoded) {
    if (character == '~' || character == '/') {
        encoded[0] = '~';
        encoded[1] = character == '~' ? '0' : '1';
        return 2;
    }
    const size_t tail = !is_escaped || character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    static const uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    encoded[0] = (char)(leads[tail] | character >> (6 * tail));
    for (size_t i = 1; i <= tail; i++) {
        encoded[i] = (char)(0x80U | (character >> (6 * (tail - i)) & 0x3FU));
    }
    return tail + 1;
}

/** Whether the string's contents from `at` to `end` are the pointer's `step`. */
static bool key_matches(const char *text, size_t at, size_t end, const char *step, size_t step_length) {
    while (at < end) {
        char encoded[4];
        const bool is_escaped = text[at] == '\\';
        const size_t length =
            encode_for_pointer(is_escaped ? unescape(text, end, &at) : (unsigned char)text[at++], is_escaped, encoded);
        if (length > step_length || memcmp(encoded, step, length) != 0) {
            return false;
        }
        step += length;
        step_length -= length;
    }
    return step_length == 0;
}

typedef struct text_entry {
    size_t start; /**< Of the key, where there is one. */
    size_t value;
} text_entry;

/** Moves `entry` to the one that `step` names inside it, if there is one. */
static bool step_inside(const char *text, size_t size, text_entry *entry, const char *step, size_t step_length) {
    if (entry->value >= size || json_nesting(text[entry->value]) <= 0) {
        return false;
    }
    const bool is_object = text[entry->value] == '{';
    const bool is_index = step_length > 0 && strspn(step, "0123456789") == step_length;
    const unsigned long wanted = is_index ? strtoul(step, NULL, 10) : 0;
    bool found = false;
    size_t at = entry->value;
    for (unsigned long index = 0; at < size && json_nesting(text[at]) >= 0; index++) {
        at = json_skip_space(text, size, at + 1);
        if (at == size || json_nesting(text[at]) < 0) {
            break;
        }
        const size_t key_end = json_token_end(text, size, at);
        if (is_object && key_matches(text, at + 1, key_end - 1, step, step_length)) {
            *entry = (text_entry){at, json_skip_space(text, size, json_skip_space(text, size, key_end) + 1)};
            found = true;
        } else if (!is_object && is_index && index == wanted) {
            *entry = (text_entry){at, at};
            return true;
        }
        at = entry_end(text, size, at);
    }
    return found;
}

uint32_t karst_json_line(const char *text, size_t size, const char *pointer) {
    const size_t root = json_skip_space(text, size, 0);
    text_entry entry = {root, root};
    while (pointer && *pointer == '/') {
        const size_t length = strcspn(++pointer, "/");
        if (!step_inside(text, size, &entry, pointer, length)) {
            break;
        }
        pointer += length;
    }
    return json_line_at(text, entry.start);
}
