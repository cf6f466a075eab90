import {readFile, stat} from 'node:fs/promises';

/** Takes a path or a `file:` URL. Browsers have no such function. */
export const readDisk: ((location: string) => Promise<Uint8Array<ArrayBuffer>>) | undefined = async (location) => {
    const file = location.startsWith('file:') ? new URL(location) : location;
    if (!(await stat(file)).isFile()) {
        throw new Error('it is a folder, a device or a pipe; name a regular file');
    }
    return readFile(file);
};
