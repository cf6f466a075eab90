#include "files/disk/privacy.h"

#include "core/base/error.h"
#include "files/disk/system.h"

#include <string.h>
#include <utf8proc.h>

enum { MOST_DECODINGS = 8, MOST_LINKS = 40 };

/** Hidden folders in which package managers and tools for large files keep what a project links to. */
static const char *const STORES[] = {"node_modules/.pnpm/", "node_modules/.store/", "node_modules/.bun/",
                                     "node_modules/.deno/", ".git/annex/objects/",  ".dvc/cache/"};

/** `part` is folded already. Windows ignores a stream name after a colon, and final dots and spaces. */
static bool is_editor_folder(const char *part, size_t length) {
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
static bool fold(karst_file_path *path) {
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

static bool spells_editor_folder(const char *path) {
    if (strlen(path) >= PATH_SIZE) {
        return true;
    }
    karst_file_path plain;
    karst_path_copy(&plain, path);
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
        if (is_editor_folder(part, length)) {
            return true;
        }
        part += length + (part[length] != '\0');
    }
    return false;
}

static bool has_hidden_part(const char *path) {
    for (const char *part = path; *part;) {
        size_t length = strcspn(part, "/");
        bool hidden = part[0] == '.' && strspn(part, ".") < length;
        for (size_t i = 0; i < sizeof STORES / sizeof *STORES; i++) {
            if (karst_starts_with(part, STORES[i])) {
                length = strlen(STORES[i]) - 1;
                hidden = false;
            }
        }
        if (hidden) {
            return true;
        }
        part += length + (part[length] != '\0');
    }
    return false;
}

static bool is_sculpt_backup(const char *name) {
    for (const char *rest = name; (rest = strstr(rest, ".sculpt."));) {
        rest += strlen(".sculpt");
        const size_t digits = strspn(rest + 1, "0123456789");
        if (karst_starts_with(rest, ".unsaved-") || (digits > 0 && karst_starts_with(rest + 1 + digits, ".bak"))) {
            return true;
        }
    }
    return false;
}

karst_privacy karst_privacy_of_name(const char *path) {
    return spells_editor_folder(path)                ? PRIVACY_EDITOR
           : has_hidden_part(path)                   ? PRIVACY_HIDDEN
           : is_sculpt_backup(karst_path_name(path)) ? PRIVACY_BACKUP
                                                     : PRIVACY_PUBLIC;
}

/** Links in `of` are left as they are. */
static const char *make_absolute(karst_file_path *path, const char *of) {
    karst_file_path current = {""};
    if (!karst_path_is_absolute(of)) {
        karst_path_real(&current, ".");
    }
    return karst_path_join(path, current.text, of);
}

/** Each home as it is spelt, and with its links resolved. */
typedef struct home_list {
    karst_file_path paths[4];
    size_t count;
} home_list;

static void add_home(home_list *homes, const char *home) {
    karst_file_path *spelt = &homes->paths[homes->count++];
    karst_path_tidy(spelt, make_absolute(spelt, home));
    homes->count += karst_path_real(&homes->paths[homes->count], home) == 0;
}

/** Judges the part of an absolute path that it shares with no home, and returns the more private of that and `so_far`.
 */
static karst_privacy judge(const char *untidy, const home_list *homes, karst_privacy so_far) {
    karst_file_path path;
    const char *own_part = karst_path_tidy(&path, untidy);
    for (size_t i = 0; i < homes->count; i++) {
        karst_file_path shared = homes->paths[i];
        while (!karst_path_within(path.text, shared.text) && karst_path_climb(&shared)) {
        }
        const char *rest = karst_path_within(path.text, shared.text);
        own_part = rest && rest > own_part ? rest : own_part;
    }
    const karst_privacy privacy = karst_privacy_of_name(own_part);
    return privacy > so_far ? privacy : so_far;
}

/** The `.ignifx` of a home, or of a project above it, may itself be a link to a folder of any name. */
static bool lies_behind_editor_link(const char *real_path, const char *home) {
    karst_file_path real_home, folder, target;
    if (karst_path_real(&real_home, home) != 0) {
        return false;
    }
    folder = real_home;
    do {
        if (karst_path_real(&target, karst_path_join(&target, folder.text, ".ignifx")) == 0 &&
            karst_path_within(real_path, target.text) && !karst_path_within(real_home.text, target.text)) {
            return true;
        }
    } while (karst_path_climb(&folder));
    return false;
}

karst_privacy karst_privacy_of_file(const char *path, const char *home, const char *other_home) {
    home_list homes = {.count = 0};
    add_home(&homes, home);
    if (other_home) {
        add_home(&homes, other_home);
    }
    karst_file_path step, real;
    make_absolute(&step, path);
    karst_privacy privacy = PRIVACY_PUBLIC;
    for (int links = 0; links <= MOST_LINKS; links++) {
        privacy = judge(step.text, &homes, privacy);
        if (karst_path_real(&real, karst_path_folder(&real, step.text)) != 0) {
            break;
        }
        privacy = judge(karst_path_join(&real, real.text, karst_path_name(step.text)), &homes, privacy);
        if (karst_link_target(&step, real.text) != 0) {
            break;
        }
    }
    if (karst_path_real(&real, path) != 0) {
        return privacy;
    }
    return lies_behind_editor_link(real.text, home) ? PRIVACY_EDITOR : judge(real.text, &homes, privacy);
}

const char *karst_privacy_reason(karst_privacy privacy) {
    return privacy == PRIVACY_EDITOR   ? "lies in .ignifx/, the editor's private folder"
           : privacy == PRIVACY_HIDDEN ? "is a hidden file, or lies in a hidden folder"
                                       : "is a backup of a sculpt file";
}

karst_status karst_refuse_private_file(const karst_document *document, const karst_document_file *file,
                                       karst_privacy privacy, karst_error *error) {
    if (privacy == PRIVACY_PUBLIC) {
        return KARST_OK;
    }
    karst_error_set(error, KARST_INVALID, KARST_CODE_PRIVATE,
                    "names %s, which %s, and so is never published; if it is no secret, copy it beside the document",
                    file->address, karst_privacy_reason(privacy));
    karst_error_set_pointer(error, "%s", file->pointer);
    karst_document_locate(document, error);
    return KARST_INVALID;
}

karst_status karst_refuse_private_files(const karst_document *document, karst_error *error) {
    karst_file_path home;
    karst_path_folder(&home, karst_document_get_info(document)->path);
    const karst_document_file *file;
    for (uint32_t i = 0; (file = karst_document_get_file(document, i)); i++) {
        if ((file->given || !karst_file_is_for_drawing(file)) && !karst_path_is_url(file->path)) {
            const karst_privacy privacy = karst_privacy_of_file(file->path, home.text, NULL);
            KARST_TRY(karst_refuse_private_file(document, file, privacy, error));
        }
    }
    // The sculpt file has the name of the document, which the user chose, so only where it links to can be private.
    file = karst_document_get_sculpt(document);
    karst_file_path target;
    return file->given && karst_link_target(&target, file->path) == 0
               ? karst_refuse_private_file(document, file, karst_privacy_of_file(target.text, home.text, NULL), error)
               : KARST_OK;
}
