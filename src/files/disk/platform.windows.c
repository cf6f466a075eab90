/** An open file is its HANDLE, of which Windows promises that only 32 bits matter. */
#include "files/disk/platform.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/** In ntdll, but in no header. */
__declspec(dllimport) LONG NTAPI RtlGetLastNtStatus(void);

#define LONG_PREFIX L"\\\\?\\"
#define LONG_SHARE_PREFIX L"\\\\?\\UNC\\"

enum {
    PREFIX_ROOM = 8,
    /** Virus scanners and indexers open each new file for a moment, and do not let it be renamed meanwhile. */
    BUSY_ATTEMPTS = 40,
    BUSY_MILLISECONDS = 25
};

static int last_failure(void) {
    const LONG delete_pending = (LONG)0xC0000056;
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_DELETE_PENDING:
        return ENOENT;
    case ERROR_ACCESS_DENIED: // A removed file may keep its name until it is closed.
        return RtlGetLastNtStatus() == delete_pending ? ENOENT : EACCES;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return EBUSY;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_DIR_NOT_EMPTY:
        return ENOTEMPTY;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_NOT_SAME_DEVICE:
        return EXDEV;
    case ERROR_CANT_RESOLVE_FILENAME:
        return ELOOP;
    default:
        return EIO;
    }
}

static int failure_of(BOOL succeeded) {
    return succeeded ? 0 : last_failure();
}

/* Names */

typedef struct wide_path {
    wchar_t text[PREFIX_ROOM + PATH_SIZE];
} wide_path;

/** Gives the absolute form that starts with `\\?\`, the only one that may be longer than 260 characters. */
static int widen(wide_path *wide, const char *path) {
    wchar_t given[PATH_SIZE], full[PATH_SIZE];
    if (!path[0]) {
        return ENOENT;
    }
    if (strchr(path + karst_path_root_length(path), ':')) { // It would name a hidden stream of another file.
        return EILSEQ;
    }
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, PATH_SIZE)) {
        return last_failure();
    }
    for (wchar_t *slash = given; (slash = wcschr(slash, L'/'));) {
        *slash = L'\\';
    }
    const DWORD length = GetFullPathNameW(given, PATH_SIZE, full, NULL);
    if (length == 0 || length >= PATH_SIZE) {
        return length == 0 ? last_failure() : ENAMETOOLONG;
    }
    const bool has_drive = full[1] == L':';
    const bool is_share = !has_drive && !((full[2] == L'?' || full[2] == L'.') && full[3] == L'\\');
    wcscpy(wide->text, has_drive ? LONG_PREFIX : is_share ? LONG_SHARE_PREFIX : L"");
    wcscat(wide->text, full + (is_share ? 2 : 0));
    return 0;
}

static int narrow(karst_file_path *path, const wchar_t *wide) {
    const bool is_share = wcsncmp(wide, LONG_SHARE_PREFIX, wcslen(LONG_SHARE_PREFIX)) == 0;
    const bool has_drive = wcsncmp(wide, LONG_PREFIX, wcslen(LONG_PREFIX)) == 0 && wide[4] && wide[5] == L':';
    wide += is_share ? wcslen(LONG_SHARE_PREFIX) : has_drive ? wcslen(LONG_PREFIX) : 0;
    char text[PATH_SIZE];
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, sizeof text, NULL, NULL)) {
        return last_failure();
    }
    karst_path_suffixed(path, is_share ? "//" : "", text);
    return 0;
}

static HANDLE handle_of(int file) {
    return (HANDLE)(intptr_t)file;
}

/** Shares everything, as other systems do. Opens folders too. */
static int open_handle(const char *path, DWORD access, DWORD creation, DWORD flags) {
    wide_path wide;
    const int failure = widen(&wide, path);
    if (failure) {
        return -failure;
    }
    HANDLE handle = CreateFileW(wide.text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                creation, FILE_FLAG_BACKUP_SEMANTICS | flags, NULL);
    return handle != INVALID_HANDLE_VALUE ? (int)(intptr_t)handle : -last_failure();
}

/** Closes a file that was opened for one call, and passes on that call's result. */
static int close_after(int file, int failure) {
    karst_stream_close(file);
    return failure;
}

int karst_entry_describe(const char *path, bool follow_links, karst_stamp *stamp) {
    const int file =
        open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, follow_links ? 0 : FILE_FLAG_OPEN_REPARSE_POINT);
    return file < 0 ? -file : close_after(file, karst_stream_describe(file, stamp));
}

static int final_path(karst_file_path *path, const char *of) {
    const int file = open_handle(of, FILE_READ_ATTRIBUTES, OPEN_EXISTING, 0);
    if (file < 0) {
        return -file;
    }
    wide_path real;
    const DWORD length = GetFinalPathNameByHandleW(handle_of(file), real.text, ARRAYSIZE(real.text), 0);
    const int failure = length == 0 ? last_failure() : length < ARRAYSIZE(real.text) ? 0 : ENAMETOOLONG;
    return close_after(file, failure ? failure : narrow(path, real.text));
}

/** Wine cannot name a long path, nor Windows one on some RAM disks. The parts that are no links need no resolving. */
int karst_path_real(karst_file_path *path, const char *of) {
    int failure = final_path(path, of);
    wide_path wide;
    karst_file_path whole, folder, real;
    if (failure != EIO || widen(&wide, of) != 0 || narrow(&whole, wide.text) != 0) {
        return failure;
    }
    for (folder = whole; failure == EIO;) {
        karst_stamp stamp;
        if (karst_entry_describe(folder.text, false, &stamp) != 0 || stamp.kind == ENTRY_LINK) {
            return EIO;
        }
        const bool climbed = karst_path_climb(&folder);
        real = folder;
        failure = climbed ? final_path(&real, folder.text) : 0;
    }
    if (!failure) {
        karst_path_join(path, real.text, karst_path_within(whole.text, folder.text));
    }
    return failure;
}

/** A chain of links is followed to its end in one step. */
int karst_link_target(karst_file_path *path, const char *link) {
    karst_stamp stamp;
    const int failure = karst_entry_describe(link, false, &stamp);
    return failure ? failure : stamp.kind == ENTRY_LINK ? karst_path_real(path, link) : EINVAL;
}

/** Apart from karst_folder_list(), so that a deep walk does not keep these buffers on the stack. */
static __declspec(noinline) int start_listing(const char *folder, WIN32_FIND_DATAW *entry, HANDLE *listing) {
    karst_file_path pattern;
    wide_path wide;
    const int failure = folder[0] ? widen(&wide, karst_path_join(&pattern, folder, "*")) : ENOENT;
    if (failure) {
        return failure;
    }
    *listing = FindFirstFileExW(wide.text, FindExInfoBasic, entry, FindExSearchNameMatch, NULL, 0);
    // The root of a drive has no "." to find when it is empty.
    return failure_of(*listing != INVALID_HANDLE_VALUE || GetLastError() == ERROR_FILE_NOT_FOUND);
}

int karst_folder_list(const char *folder, karst_visit_name *visit, void *user) {
    WIN32_FIND_DATAW entry;
    HANDLE listing = INVALID_HANDLE_VALUE;
    const int failure = start_listing(folder, &entry, &listing);
    if (listing == INVALID_HANDLE_VALUE) {
        return failure;
    }
    bool going = true;
    do {
        char name[3 * MAX_PATH];
        const bool is_file = !(entry.dwFileAttributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT));
        WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL);
        going = strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || visit(user, name, is_file);
    } while (going && FindNextFileW(listing, &entry));
    FindClose(listing);
    return 0;
}

int karst_folder_make(const char *path) {
    wide_path wide;
    const int failure = widen(&wide, path);
    return failure ? failure : failure_of(CreateDirectoryW(wide.text, NULL));
}

int karst_entry_remove(const char *path, karst_entry_kind kind) {
    wide_path wide;
    const int failure = widen(&wide, path);
    return failure ? failure : failure_of(kind == ENTRY_FOLDER ? RemoveDirectoryW(wide.text) : DeleteFileW(wide.text));
}

/** Replaces even a file that is open, in one step. Only NTFS can, since Windows 10. */
static bool rename_as_posix_does(const char *from, const wchar_t *to) {
    enum { RENAME_WITH_FLAGS = 22, REPLACE_IF_EXISTS = 1, POSIX_SEMANTICS = 2 };
    struct { // FILE_RENAME_INFO, with room for the name.
        DWORD flags;
        HANDLE folder;
        DWORD name_bytes;
        wide_path name;
    } request = {.flags = REPLACE_IF_EXISTS | POSIX_SEMANTICS, .name_bytes = (DWORD)(wcslen(to) * sizeof *to)};
    wcscpy(request.name.text, to);
    const int file = open_handle(from, DELETE, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT);
    return file >= 0 &&
           close_after(file, !SetFileInformationByHandle(handle_of(file), (FILE_INFO_BY_HANDLE_CLASS)RENAME_WITH_FLAGS,
                                                         &request, sizeof request)) == 0;
}

/** Elsewhere an open file can only be moved. It takes a name like those in temporary.h, and goes when it is closed. */
static int rename_in_two_steps(const wchar_t *from, const wchar_t *to, const char *target) {
    static LONG count;
    char name[64];
    snprintf(name, sizeof name, ".karst-%u-old%ld.tmp", karst_process_id(), InterlockedIncrement(&count));
    karst_file_path path;
    wide_path aside;
    int failure = widen(&aside, karst_path_join(&path, karst_path_folder(&path, target), name));
    failure = failure ? failure : failure_of(MoveFileExW(to, aside.text, 0));
    if (failure) {
        return failure;
    }
    failure = failure_of(MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING));
    if (failure) {
        MoveFileExW(aside.text, to, 0);
    } else {
        DeleteFileW(aside.text);
    }
    return failure;
}

static int try_rename(const char *from, const char *to) {
    wide_path source, target;
    int failure = widen(&source, from);
    failure = failure ? failure : widen(&target, to);
    failure = failure ? failure : failure_of(MoveFileExW(source.text, target.text, MOVEFILE_REPLACE_EXISTING));
    const DWORD attributes = failure == EACCES ? GetFileAttributesW(target.text) : INVALID_FILE_ATTRIBUTES;
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return failure;
    }
    if (attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY)) {
        return attributes & FILE_ATTRIBUTE_DIRECTORY ? EISDIR : EACCES;
    }
    return rename_as_posix_does(from, target.text) ? 0 : rename_in_two_steps(source.text, target.text, to);
}

int karst_entry_rename(const char *from, const char *to) {
    int failure = try_rename(from, to);
    for (int attempt = 1; failure == EBUSY && attempt < BUSY_ATTEMPTS; attempt++) {
        karst_sleep(BUSY_MILLISECONDS);
        failure = try_rename(from, to);
    }
    return failure;
}

int karst_path_check_writable(const char *path) {
    wide_path wide;
    const int failure = widen(&wide, path);
    if (failure) {
        return failure;
    }
    const DWORD attributes = GetFileAttributesW(wide.text);
    return attributes == INVALID_FILE_ATTRIBUTES ? last_failure() : attributes & FILE_ATTRIBUTE_READONLY ? EACCES : 0;
}

int karst_path_copy_permissions(const char *from, const char *to) {
    DWORD descriptor[(1 << 16) / sizeof(DWORD) + 16], size; // A list of permissions has at most 64 KiB.
    wide_path source, target;
    int failure = widen(&source, from);
    failure = failure ? failure : widen(&target, to);
    return failure ? failure
                   : failure_of(GetFileSecurityW(source.text, DACL_SECURITY_INFORMATION, descriptor, sizeof descriptor,
                                                 &size) &&
                                SetFileSecurityW(target.text, DACL_SECURITY_INFORMATION, descriptor));
}

int karst_path_touch(const char *path) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    const int file = open_handle(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING, 0);
    return file < 0 ? -file : close_after(file, failure_of(SetFileTime(handle_of(file), NULL, NULL, &now)));
}

int karst_path_sync(const char *path) {
    const int file = open_handle(path, GENERIC_WRITE, OPEN_EXISTING, 0);
    if (file < 0) {
        return -file;
    }
    // ERROR_INVALID_FUNCTION: this file system cannot sync.
    return close_after(file, failure_of(FlushFileBuffers(handle_of(file)) || GetLastError() == ERROR_INVALID_FUNCTION));
}

/* Open files */

int karst_stream_open_as(const char *path, karst_open_mode mode) {
    static const DWORD CREATIONS[] = {[OPEN_TO_READ] = OPEN_EXISTING,
                                      [OPEN_NEW] = CREATE_NEW,
                                      [OPEN_TO_LOCK] = OPEN_EXISTING,
                                      [OPEN_OR_MAKE_TO_LOCK] = OPEN_ALWAYS};
    const int file = open_handle(path, GENERIC_READ | (mode == OPEN_NEW ? GENERIC_WRITE : 0), CREATIONS[mode],
                                 mode == OPEN_TO_READ ? 0 : FILE_FLAG_OPEN_REPARSE_POINT);
    // When a file cannot be made although its folder is there, a removed one still has the name.
    const bool is_held_up = file == -ENOENT && CREATIONS[mode] != OPEN_EXISTING && path[0] &&
                            (GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_DELETE_PENDING);
    return !is_held_up ? file : mode == OPEN_NEW ? -EEXIST : -EAGAIN;
}

/** Symbolic links and junctions. Other reparse points, such as OneDrive's files, are what they seem. */
static bool is_link(HANDLE handle, DWORD attributes) {
    FILE_ATTRIBUTE_TAG_INFO info;
    return (attributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &info, sizeof info) &&
           IsReparseTagNameSurrogate(info.ReparseTag);
}

static uint64_t nanoseconds(LARGE_INTEGER time) {
    return (uint64_t)time.QuadPart * 100;
}

int karst_stream_describe(int file, karst_stamp *stamp) {
    HANDLE handle = handle_of(file);
    if (GetFileType(handle) != FILE_TYPE_DISK) {
        *stamp = (karst_stamp){.kind = ENTRY_OTHER};
        return 0;
    }
    BY_HANDLE_FILE_INFORMATION facts;
    FILE_BASIC_INFO times;
    if (!GetFileInformationByHandle(handle, &facts) ||
        !GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times)) {
        return last_failure();
    }
    *stamp = (karst_stamp){.kind = is_link(handle, facts.dwFileAttributes)             ? ENTRY_LINK
                                   : facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? ENTRY_FOLDER
                                                                                       : ENTRY_FILE,
                           .bytes = (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow,
                           .device = facts.dwVolumeSerialNumber,
                           .inode = (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow,
                           .modified = nanoseconds(times.LastWriteTime),
                           // FAT keeps no time of change.
                           .changed = nanoseconds(times.ChangeTime.QuadPart ? times.ChangeTime : times.LastWriteTime)};
    return 0;
}

static OVERLAPPED position_at(uint64_t offset) {
    OVERLAPPED position = {0};
    position.Offset = (DWORD)offset;
    position.OffsetHigh = (DWORD)(offset >> 32);
    return position;
}

int karst_stream_read(int file, uint64_t offset, void *buffer, size_t size) {
    OVERLAPPED position = position_at(offset);
    DWORD count = 0;
    return ReadFile(handle_of(file), buffer, (DWORD)min(size, MOST_STREAM_BYTES), &count, &position) ||
                   GetLastError() == ERROR_HANDLE_EOF
               ? (int)count
               : -last_failure();
}

int karst_stream_write_some(int file, const void *data, size_t size) {
    DWORD count;
    return WriteFile(handle_of(file), data, (DWORD)min(size, MOST_STREAM_BYTES), &count, NULL) ? (int)count
                                                                                               : -last_failure();
}

void karst_stream_read_ahead(int file, uint64_t offset, uint64_t size) {
    (void)file, (void)offset, (void)size;
}

void karst_stream_start_sync(int file) {
    (void)file;
}

int karst_stream_close(int file) {
    return failure_of(CloseHandle(handle_of(file)));
}

int karst_stream_lock(int file, karst_lock_mode mode) {
    // Here a lock also keeps readers and writers from the bytes that it covers, so it covers one that no file reaches.
    OVERLAPPED position = position_at((uint64_t)1 << 62);
    UnlockFileEx(handle_of(file), 0, 1, 0, &position);
    const DWORD flags = LOCKFILE_FAIL_IMMEDIATELY | (mode == LOCK_MODE_EXCLUSIVE ? LOCKFILE_EXCLUSIVE_LOCK : 0);
    const int failure = failure_of(mode == LOCK_MODE_NONE || LockFileEx(handle_of(file), flags, 0, 1, 0, &position));
    return failure == EBUSY ? EAGAIN : failure;
}

/* The process */

unsigned karst_process_id(void) {
    return GetCurrentProcessId();
}

void karst_sleep(unsigned milliseconds) {
    Sleep(milliseconds);
}

bool karst_environment_path(karst_file_path *path, const char *variable) {
    wchar_t name[64] = L"", value[PATH_SIZE];
    MultiByteToWideChar(CP_UTF8, 0, variable, -1, name, ARRAYSIZE(name) - 1);
    const DWORD length = GetEnvironmentVariableW(name, value, PATH_SIZE);
    path->text[0] = '\0';
    if (length > 0 && length < PATH_SIZE) {
        narrow(path, value);
    }
    return length > 0;
}

/** It is looked for beside the program and in the system's folder: never in the current one, which is a project. */
void *karst_library_load(const char *name, karst_file_path *reason) {
    void *library = LoadLibraryExA(name, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    snprintf(reason->text, sizeof reason->text, "%s, or a DLL that it needs, is not beside the program", name);
    return library;
}

bool karst_library_find(void *library, const char *name, void *function) {
    const FARPROC address = GetProcAddress(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}
