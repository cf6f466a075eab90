// Node's names for the system's errors, as Emscripten's <errno.h> numbers them.

export const ERRNO = {
    EACCES: 2,
    EAGAIN: 6,
    EBADF: 8,
    EBUSY: 10,
    EDQUOT: 19,
    EEXIST: 20,
    EFBIG: 22,
    EILSEQ: 25,
    EINTR: 27,
    EINVAL: 28,
    EIO: 29,
    EISDIR: 31,
    ELOOP: 32,
    EMFILE: 33,
    ENAMETOOLONG: 37,
    ENFILE: 41,
    ENODEV: 43,
    ENOENT: 44,
    ENOLCK: 46,
    ENOMEM: 48,
    ENOSPC: 51,
    ENOSYS: 52,
    ENOTDIR: 54,
    ENOTEMPTY: 55,
    ENXIO: 60,
    EPERM: 63,
    EPIPE: 64,
    EROFS: 69,
    EXDEV: 75,
} as const;

/** Anything but an error of the system is thrown on. */
export function errnoOf(thrown: unknown): number {
    const {code, syscall} = thrown as NodeJS.ErrnoException;
    if (!code || !syscall) {
        throw thrown;
    }
    return (ERRNO as Record<string, number>)[code] ?? ERRNO.EIO;
}

/** Returns 0 or an errno. */
export function attempt(action: () => unknown): number {
    try {
        action();
        return 0;
    } catch (thrown) {
        return errnoOf(thrown);
    }
}

/** Returns a file or a count, or an errno negated. */
export function counted(action: () => number): number {
    try {
        return action();
    } catch (thrown) {
        return -errnoOf(thrown);
    }
}
