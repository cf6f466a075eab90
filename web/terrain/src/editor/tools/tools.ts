/** The toolbar's tools. */
import type {Dab} from '../../terrain/edits.js';
import * as recipes from './recipes.js';

interface ToolBase {
    readonly label: string;
    /** As `KeyboardEvent.code` ends. */
    readonly key: string;
    readonly hint: string;
    /** Metres at first. A tool without one has no size. */
    readonly radius?: number;
    readonly choice?: 'layer' | 'image' | 'model' | 'tree';
}

export interface PlacingTool extends ToolBase {
    readonly kind: 'path' | 'place';
    readonly recipe: recipes.Recipe;
}

export interface SculptingTool extends ToolBase {
    readonly kind: 'sculpt';
    readonly dab: Dab['tool'] | 'fell';
    readonly hasStrength: boolean;
}

export type Tool = (ToolBase & {readonly kind: 'select'}) | PlacingTool | SculptingTool;

const FINISH = 'Double-click finishes, Backspace goes back.';

function sculpting(dab: SculptingTool['dab'], label: string, key: string, hint: string, radius = 20): SculptingTool {
    const hasStrength = !['dig', 'build', 'fell'].includes(dab);
    return {kind: 'sculpt', dab, label, key, hint, radius, hasStrength, ...(dab === 'paint' && {choice: 'layer'})};
}

export const TOOLS = {
    select: {
        kind: 'select',
        label: 'Select',
        key: 'V',
        hint: 'Click the ground to measure it, or a marker to select it. Drag to look.',
    },
    road: {
        kind: 'path',
        label: 'Road',
        key: 'R',
        radius: 3,
        recipe: recipes.road,
        hint: `Click along the road. ${FINISH}`,
    },
    river: {
        kind: 'path',
        label: 'River',
        key: 'I',
        radius: 3,
        recipe: recipes.river,
        hint: `Click along the river. ${FINISH}`,
    },
    tunnel: {
        kind: 'path',
        label: 'Tunnel',
        key: 'T',
        radius: 4,
        recipe: recipes.tunnel,
        hint: `Click the entrance, and then the ground above its way. ${FINISH}`,
    },
    plateau: {
        kind: 'place',
        label: 'Plateau',
        key: 'P',
        radius: 30,
        recipe: recipes.plateau,
        hint: 'Click to level the ground there.',
    },
    lake: {
        kind: 'place',
        label: 'Lake',
        key: 'L',
        radius: 40,
        recipe: recipes.lake,
        hint: 'Click to dig a bed and fill it. Valley floors suit best.',
    },
    stamp: {
        kind: 'place',
        label: 'Stamp',
        key: 'M',
        radius: 60,
        choice: 'image',
        recipe: recipes.stamp,
        hint: 'Click to add the heights of an image among the assets.',
    },
    wood: {
        kind: 'place',
        label: 'Wood',
        key: 'O',
        radius: 60,
        choice: 'tree',
        recipe: recipes.wood,
        hint: 'Click to grow a wood.',
    },
    plant: {
        kind: 'place',
        label: 'Tree',
        key: 'Y',
        choice: 'model',
        recipe: recipes.plant,
        hint: 'Click to place one tree, rock or model.',
    },
    raise: sculpting('raise', 'Raise', '1', 'Hold the button to raise the ground.'),
    lower: sculpting('lower', 'Lower', '2', 'Hold the button to lower the ground.'),
    flatten: sculpting('flatten', 'Flatten', '3', 'Drag to level the ground to the height where you began.'),
    smooth: sculpting('smooth', 'Smooth', '4', 'Hold the button to smooth the ground.'),
    paint: sculpting('paint', 'Paint', '5', 'Drag to paint a layer.'),
    dig: sculpting('dig', 'Dig', '6', 'Hold the button to dig into the rock.', 4),
    build: sculpting('build', 'Build', '7', 'Hold the button to add rock.', 4),
    fell: sculpting('fell', 'Fell', '8', 'Drag to remove trees and rocks.', 10),
    erase: sculpting('erase', 'Erase', '9', "Drag to bring back the document's own ground."),
} satisfies Record<string, Tool>;

export type ToolName = keyof typeof TOOLS;
