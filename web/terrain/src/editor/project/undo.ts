/** What can be undone, in one order for changes of the text and for strokes. */
import {signal} from '@preact/signals';
import type {Stroke} from '../scene/stroke.js';

const MOST_BYTES = 256 << 20;

export interface TextChange {
    readonly label: string;
    readonly before: string;
    readonly after: string;
}

export type UndoStep = TextChange | Stroke;

export function isTextChange(step: UndoStep): step is TextChange {
    return 'after' in step;
}

export class UndoList {
    readonly done = signal<readonly UndoStep[]>([]);
    readonly undone = signal<readonly UndoStep[]>([]);

    /** The oldest steps are forgotten when they take too much memory, but never the newest. */
    add(step: UndoStep, isRedo = false): void {
        let bytes = 0;
        const tooOld = this.done.value.findLastIndex(({before}) => (bytes += before?.length ?? 0) > MOST_BYTES);
        this.done.value = [...this.done.value.slice(tooOld + 1), step];
        this.undone.value = isRedo ? this.undone.value : [];
    }

    keepOnly(stays: (step: UndoStep) => boolean): void {
        this.done.value = this.done.value.filter(stays);
        this.undone.value = this.undone.value.filter(stays);
    }

    /** Each takes the step that is next in its direction. */
    takeDone(): UndoStep | undefined {
        const step = this.done.value.at(-1);
        this.done.value = this.done.value.slice(0, -1);
        this.undone.value = step ? [...this.undone.value, step] : this.undone.value;
        return step;
    }

    takeUndone(): UndoStep | undefined {
        const step = this.undone.value.at(-1);
        this.undone.value = this.undone.value.slice(0, -1);
        return step;
    }
}
