import {signal} from '@preact/signals';
import type {Manifest} from '../../load/source.js';
import {readAsset, writeAsset, type Bytes} from './requests.js';

/** A file of the project, which other programs may change too. */
export class DiskFile {
    /** As it was last read or written; undefined while there is no such file. */
    readonly bytes = signal<Bytes | undefined>(undefined);

    constructor(readonly address: string) {}

    holds(bytes: Bytes | undefined): boolean {
        const known = this.bytes.value;
        return known?.length === bytes?.length && (known ?? []).every((byte, i) => byte === bytes?.[i]);
    }

    /** True when another program has changed it. */
    async read(manifest: Manifest): Promise<boolean> {
        const found = await readAsset(manifest, this.address);
        const isSame = this.holds(found);
        this.bytes.value = isSame ? this.bytes.value : found;
        return !isSame;
    }

    /** False, with nothing written, when another program has changed it since it was last read. */
    async write(bytes: Bytes, keepsBackup = false): Promise<boolean> {
        const isWritten = await writeAsset(this.address, bytes, this.bytes.value, keepsBackup);
        this.bytes.value = isWritten ? bytes : this.bytes.value;
        return isWritten;
    }
}
