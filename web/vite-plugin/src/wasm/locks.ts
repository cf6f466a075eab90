// Node has no flock(). These stand in for it, and like it they end with their process. A shared lock is exclusive here.
import {closeSync, constants, fstatSync, openSync} from 'node:fs';
import {attempt, ERRNO} from './errno.js';

/** With this flag, open() on macOS takes the lock of flock(). */
const O_EXLOCK = 0x20;

const releases = new Map<number, () => void>();

/** Only one listener can have a name. These names are on no disk, so nothing stale is ever left. */
function holdName(file: number, prefix: string): number {
    const {dev, ino} = fstatSync(file, {bigint: true});
    const server = process
        .getBuiltinModule('node:net')
        .createServer((socket) => socket.destroy())
        .on('error', () => undefined);
    if (!server.listen({path: `${prefix}karst-lock-${dev}-${ino}`, exclusive: true}).unref().listening) {
        // Where nothing may listen, as in a sandbox, waiting would never end.
        const canListen = server.listen({path: `${prefix}karst-${crypto.randomUUID()}`, exclusive: true}).listening;
        server.close();
        return canListen ? ERRNO.EAGAIN : ERRNO.ENOLCK;
    }
    releases.set(file, () => server.close());
    return 0;
}

/** Returns 0 or an errno: EAGAIN when another open file has the lock. */
export function lock(file: number, path: Buffer): number {
    if (releases.has(file)) {
        return 0;
    }
    switch (process.platform) {
        case 'linux':
            return holdName(file, '\0');
        case 'win32':
            return holdName(file, '\\\\.\\pipe\\');
        case 'darwin':
            return attempt(() => {
                const holder = openSync(path, constants.O_NONBLOCK | O_EXLOCK);
                releases.set(file, () => {
                    closeSync(holder);
                });
            });
        default:
            return ERRNO.ENOLCK;
    }
}

export function unlock(file: number): number {
    releases.get(file)?.();
    releases.delete(file);
    return 0;
}
