// src/files/disk/platform.h, which describes each function, on Node's file system.
import fs from 'node:fs';
import {dirname, isAbsolute, resolve} from 'node:path';
import {attempt, counted, ERRNO} from './errno.js';
import {lock, unlock} from './locks.js';
import type {Memory} from './memory.js';

export const ON_WINDOWS = process.platform === 'win32';

const ENTRY = {file: 1, folder: 2, link: 3, other: 4};
const LOCK_MODE_NONE = 2;
const MOST_STREAM_BYTES = 1 << 30;
const STAMP_BYTES = 48;
const {O_RDONLY, O_RDWR, O_CREAT, O_EXCL, O_NOFOLLOW, O_NONBLOCK} = fs.constants; // Windows lacks the last two.
/** By karst_open_mode. */
const OPEN_FLAGS = [O_RDONLY, O_RDWR | O_CREAT | O_EXCL, O_RDWR | O_NOFOLLOW, O_RDWR | O_NOFOLLOW | O_CREAT];

/** A relative path counts from `folder`, as a Worker cannot have a current folder of its own. */
export function locate(path: Buffer, folder: string): Buffer {
    if (path.length === 0 || ON_WINDOWS) {
        return Buffer.from(path.length === 0 ? '' : resolve(folder, path.toString()));
    }
    // Not resolve(): ".." after a link leads elsewhere than it seems to.
    return path[0] === '/'.charCodeAt(0) ? Buffer.from(path) : Buffer.concat([Buffer.from(`${folder}/`), path]);
}

function withSlashes(path: Buffer): Buffer {
    return ON_WINDOWS ? Buffer.from(path.toString().replaceAll('\\', '/')) : path;
}

function kindOf(mode: number): number {
    const {S_IFMT, S_IFREG, S_IFDIR, S_IFLNK} = fs.constants;
    const type = mode & S_IFMT;
    return type === S_IFREG
        ? ENTRY.file
        : type === S_IFDIR
          ? ENTRY.folder
          : type === S_IFLNK
            ? ENTRY.link
            : ENTRY.other;
}

function sync(path: Buffer): number {
    if (ON_WINDOWS && fs.statSync(path, {throwIfNoEntry: false})?.isDirectory()) {
        return 0; // Windows cannot sync a folder, and syncs a file only for a writer.
    }
    const failure = attempt(() => {
        const file = fs.openSync(path, ON_WINDOWS ? 'r+' : 'r');
        try {
            fs.fsyncSync(file);
        } finally {
            fs.closeSync(file);
        }
    });
    return failure === ERRNO.EINVAL ? 0 : failure; // This file system cannot sync.
}

/** `visit` calls a karst_visit_name. */
export function diskImports(
    memory: Memory,
    folder: string,
    visit: (callback: number, user: number, name: Buffer, isFile: boolean) => boolean,
): WebAssembly.ModuleImports {
    const at = (address: number): Buffer => locate(memory.string(address), folder);
    const lockable = new Map<number, Buffer>();

    function writeStamp(address: number, facts: fs.BigIntStats): void {
        const stamp = new BigUint64Array(memory.whole(address, STAMP_BYTES).buffer, address >>> 0, STAMP_BYTES / 8);
        stamp.set([BigInt(kindOf(Number(facts.mode))), facts.size, facts.dev, facts.ino, facts.mtimeNs, facts.ctimeNs]);
    }

    function span(address: number, size: number): Buffer {
        return memory.bytes(address, Math.min(size >>> 0, MOST_STREAM_BYTES));
    }

    return {
        karst_entry_describe(path: number, followLinks: number, stamp: number): number {
            return -counted(() => {
                const facts = (followLinks ? fs.statSync : fs.lstatSync)(at(path), {
                    bigint: true,
                    throwIfNoEntry: false,
                });
                if (facts) {
                    writeStamp(stamp, facts);
                }
                return facts ? 0 : -ERRNO.ENOENT;
            });
        },
        karst_path_real: (path: number, of: number): number =>
            attempt(() => {
                memory.writePath(path, withSlashes(fs.realpathSync.native(at(of), 'buffer')));
            }),
        karst_link_target: (path: number, link: number): number =>
            attempt(() => {
                // Latin-1 keeps each byte as it is.
                const target = fs.readlinkSync(at(link), 'latin1');
                const joined = isAbsolute(target)
                    ? target
                    : `${dirname(memory.string(link).toString('latin1'))}/${target}`;
                memory.writePath(path, withSlashes(Buffer.from(joined, 'latin1')));
            }),
        karst_folder_list: (path: number, callback: number, user: number): number =>
            attempt(() =>
                fs
                    .readdirSync(at(path), {encoding: 'buffer', withFileTypes: true})
                    .every((entry) => visit(callback, user, entry.name, entry.isFile())),
            ),
        karst_folder_make: (path: number): number =>
            attempt(() => {
                fs.mkdirSync(at(path));
            }),
        karst_entry_remove: (path: number, kind: number): number =>
            attempt(() => {
                (kind === ENTRY.folder ? fs.rmdirSync : fs.unlinkSync)(at(path));
            }),
        karst_entry_rename(from: number, to: number): number {
            const failure = attempt(() => {
                fs.renameSync(at(from), at(to));
            });
            return ON_WINDOWS && failure === ERRNO.EPERM ? ERRNO.EBUSY : failure;
        },
        karst_path_check_writable: (path: number): number =>
            attempt(() => {
                fs.accessSync(at(path), fs.constants.W_OK);
            }),
        karst_path_copy_permissions: (from: number, to: number): number =>
            attempt(() => {
                fs.chmodSync(at(to), fs.statSync(at(from)).mode & 0o777);
            }),
        karst_path_touch: (path: number): number =>
            attempt(() => {
                fs.utimesSync(at(path), new Date(), new Date());
            }),
        karst_path_sync: (path: number): number => sync(at(path)),

        karst_stream_open_as(address: number, mode: number): number {
            const path = at(address);
            const flags = (OPEN_FLAGS[mode] ?? O_RDONLY) | O_NONBLOCK;
            const file = counted(() => fs.openSync(path, flags, 0o666));
            if (file >= 0 && flags & O_RDWR) {
                lockable.set(file, path);
            }
            return file;
        },
        node_open_to_write: (path: number): number => counted(() => fs.openSync(at(path), 'r+')),
        karst_stream_describe: (file: number, stamp: number): number =>
            attempt(() => {
                writeStamp(stamp, fs.fstatSync(file, {bigint: true}));
            }),
        karst_stream_read: (file: number, offset: bigint, address: number, size: number): number =>
            counted(() => {
                const bytes = span(address, size);
                return fs.readSync(file, bytes, 0, bytes.length, Number(offset));
            }),
        karst_stream_write_some: (file: number, address: number, size: number): number =>
            counted(() => fs.writeSync(file, span(address, size))),
        karst_stream_close(file: number): number {
            unlock(file);
            lockable.delete(file);
            return attempt(() => {
                fs.closeSync(file);
            });
        },
        karst_stream_lock(file: number, mode: number): number {
            const path = lockable.get(file);
            return mode === LOCK_MODE_NONE ? unlock(file) : path ? lock(file, path) : ERRNO.EBADF;
        },

        karst_process_id: (): number => process.pid,
        karst_environment_path(path: number, variable: number): boolean {
            const value = process.env[memory.string(variable).toString()] ?? '';
            memory.writePath(path, withSlashes(Buffer.from(value)));
            return value !== '';
        },
    };
}
