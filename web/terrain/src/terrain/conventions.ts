import type {Conventions} from '../types.js';
import * as c from '../wasm/bindings.js';

/** As C takes them. */
export function conventionBits({rightHanded, clockwise, northRowFirst, clipMinusOneToOne}: Conventions): number {
    return (
        (rightHanded ? c.KARST_RIGHT_HANDED : 0) |
        (clockwise ? c.KARST_CLOCKWISE : 0) |
        (northRowFirst ? c.KARST_NORTH_ROW_FIRST : 0) |
        (clipMinusOneToOne ? c.KARST_CLIP_MINUS_ONE_TO_ONE : 0)
    );
}
