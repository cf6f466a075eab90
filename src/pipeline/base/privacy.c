#include "pipeline/base/privacy.h"

#include "pipeline/base/entries.h"
#include "pipeline/base/paths.h"
#include "pipeline/base/text.h"

#include <string.h>
#include <utf8proc.h>

enum { MOST_DECODINGS = 8 };

/** `part` is folded already. Windows ignores a stream name after a colon, and final dots and spaces. */
static bool part_is_private(const char *part, size_t length) {
    const char *colon = memchr(part, ':', length);
    length = colon ? (size_t)(colon - part) : length;
    while (length > 0 && (part[length - 1] == '.' || part[length - 1] == ' ')) {
        length--;
    }
    const size_t stem = strlen(".ignifx");
    if (length > stem && karst_starts_with(part, "ignifx~")) { // Its short name on Windows.
        return strspn(part + stem, "0123456789") == length - stem;
    }
    return length == stem && karst_starts_with(part, ".ignifx");
}

/** Folds case and compatibility forms in place, with `*` for each character that stays outside ASCII. */
static bool fold(karst_path *path) {
    int32_t characters[PATH_SIZE];
    const utf8proc_ssize_t count = utf8proc_decompose((const uint8_t *)path->text, 0, characters, PATH_SIZE,
                                                      UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
                                                          UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    if (count < 0 || count >= PATH_SIZE) {
        return false;
    }
    for (utf8proc_ssize_t i = 0; i < count; i++) {
        path->text[i] = (char)(characters[i] < 0x80 ? characters[i] : '*');
    }
    path->text[count] = '\0';
    return true;
}

bool karst_spells_private(const char *path) {
    if (strlen(path) >= PATH_SIZE) {
        return true;
    }
    karst_path plain;
    karst_path_join(&plain, "", path);
    for (int round = 0; karst_percent_decode(plain.text); round++) {
        if (round == MOST_DECODINGS) {
            return true;
        }
    }
    // A name such as "50%ab" is no escape, and decodes to bytes that are not UTF-8.
    for (char *byte = plain.text; *byte;) {
        int32_t character;
        const utf8proc_ssize_t size =
            utf8proc_iterate((const uint8_t *)byte, (utf8proc_ssize_t)strnlen(byte, 4), &character);
        if (size < 0) {
            *byte = '*';
        }
        byte += size < 0 ? 1 : size;
    }
    if (!fold(&plain)) {
        return true;
    }
    for (const char *part = plain.text; *part;) {
        const size_t length = strcspn(part, "/\\?#");
        if (part_is_private(part, length)) {
            return true;
        }
        part += length + (part[length] != '\0');
    }
    return false;
}

bool karst_lies_in_private(const char *real_path, const char *project) {
    karst_path folder;
    // The private folder may itself be a link, to a folder of any name.
    if (karst_path_real(&folder, karst_path_join(&folder, project, ".ignifx")) == 0 &&
        karst_path_within(real_path, folder.text) && !karst_path_within(project, folder.text)) {
        return true;
    }
    karst_path_join(&folder, "", project);
    while (!karst_path_within(real_path, folder.text) && strchr(folder.text, '/') && folder.text[1]) {
        karst_path_folder(&folder, folder.text);
    }
    const char *own_part = karst_path_within(real_path, folder.text);
    return karst_spells_private(own_part ? own_part : real_path);
}
