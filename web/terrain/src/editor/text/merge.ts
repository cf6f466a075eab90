import {diff3Merge} from 'node-diff3';

export type Side = 'mine' | 'theirs';

/** Joins two changes of one text, line by line as Git does. Where both changed a line it needs a winner, or fails. */
export function merge(base: string, mine: string, theirs: string, winner?: Side): string | undefined {
    if (mine === base || theirs === base) {
        return mine === base ? theirs : mine;
    }
    const lines = (text: string) => text.split(/(?<=\n)/);
    const parts = diff3Merge(lines(mine), lines(base), lines(theirs)).map(
        ({ok, conflict}) => ok ?? (winner && conflict[winner === 'mine' ? 'a' : 'b']),
    );
    return parts.includes(undefined) ? undefined : parts.flat().join('');
}
