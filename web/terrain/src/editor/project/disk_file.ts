import {signal} from '@preact/signals';
import type {Manifest} from '../../load/source.js';
import {readAsset, writeAsset, type Bytes} from './server.js';

/** A file of the project, which other programs may change too. */
export class DiskFile {
    /** As it was last read or written; undefined while there is no such file. */
    readonly bytes = signal<Bytes | undefined>(undefined);

    constructor(readonly address: string) {}

    /** True when another program has changed it. */
    async read(manifest: Manifest): Promise<boolean> {
        const [known, found] = [this.bytes.value, await readAsset(manifest, this.address)];
        const isSame = known?.length === found?.length && (known ?? []).every((byte, i) => byte === found?.[i]);
        this.bytes.value = isSame ? known : found;
        return !isSame;
    }

    /** False, with nothing written, when another program has changed it since it was last read. */
    async write(bytes: Bytes, keepsBackup = false): Promise<boolean> {
        const isWritten = await writeAsset(this.address, bytes, this.bytes.value, keepsBackup);
        this.bytes.value = isWritten ? bytes : this.bytes.value;
        return isWritten;
    }
}
