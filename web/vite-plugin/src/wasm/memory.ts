// The program's memory, which all its threads share. Addresses arrive from C as signed numbers.

const PAGE_BYTES = 1 << 16;
/** Of a karst_file_path. */
const PATH_BYTES = 4096;

export class Memory {
    readonly #memory: WebAssembly.Memory;
    #bytes: Buffer;

    constructor(memory: WebAssembly.Memory) {
        this.#memory = memory;
        this.#bytes = Buffer.from(memory.buffer);
    }

    /** All of the memory, which reaches at least as far as `size` bytes from `address`. */
    whole(address: number, size: number): Buffer {
        if ((address >>> 0) + (size >>> 0) > this.#bytes.length) {
            this.#refresh();
        }
        return this.#bytes;
    }

    /** Not a copy. */
    bytes(address: number, size: number): Buffer {
        return this.whole(address, size).subarray(address >>> 0, (address >>> 0) + (size >>> 0));
    }

    /** An array of one, as Atomics takes it. */
    integer(address: number): Int32Array {
        const {buffer, byteOffset} = this.bytes(address, Int32Array.BYTES_PER_ELEMENT);
        return new Int32Array(buffer, byteOffset, 1);
    }

    /** Without its final zero. A name on a disk need not be UTF-8, so it stays bytes. */
    string(address: number): Buffer {
        for (let size = PATH_BYTES; ; size *= 16) {
            const bytes = this.bytes(address, size);
            const length = bytes.indexOf(0);
            if (length >= 0) {
                return bytes.subarray(0, length);
            }
        }
    }

    /** Fills a karst_file_path. As in C, a path too long to hold comes out empty. */
    writePath(address: number, path: Buffer): void {
        const place = this.bytes(address, PATH_BYTES);
        place[path.length < PATH_BYTES ? path.copy(place) : 0] = 0;
    }

    /** Returns whether the memory now has this many bytes. */
    growTo(size: number): boolean {
        this.#refresh();
        const needed = Math.ceil(((size >>> 0) - this.#bytes.length) / PAGE_BYTES);
        for (const pages of [needed + Math.ceil(this.#bytes.length / PAGE_BYTES / 4), needed]) {
            try {
                this.#memory.grow(needed > 0 ? pages : 0);
                return true;
            } catch {
                continue; // Near the limit there is no room to spare.
            }
        }
        return false;
    }

    #refresh(): void {
        this.#memory.grow(0); // Another thread may have grown it, which this one would learn only later.
        this.#bytes = Buffer.from(this.#memory.buffer);
    }
}
