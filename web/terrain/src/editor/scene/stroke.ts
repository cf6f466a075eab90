import type {ScatterObject} from '../../objects/objects.js';
import type {Dab} from '../../terrain/edits.js';
import type {Bytes} from '../server/requests.js';

/** One touch of a sculpting tool. */
export type Touch = {readonly dab: Dab} | {readonly felled: readonly ScatterObject[]};

/** From a press of the button to its release. It keeps its touches, so that it can be made again on other ground. */
export interface Stroke {
    readonly label: string;
    readonly touches: Touch[];
    /** The sculpt file without it, once it is part of that file. */
    before?: Bytes | undefined;
}
