/** The tools, and the settings of the one in hand. */
import * as icons from 'lucide-preact';
import type {JSX} from 'preact';
import type {Editor} from '../editor.js';
import {capitalised} from '../tools/items.js';
import {TOOLS, type ToolName} from '../tools/tools.js';
import {rounded} from '../tools/transforms.js';
import {focusPicture} from './keys.js';

const ICONS: Record<ToolName, icons.LucideIcon> = {
    select: icons.MousePointer2,
    road: icons.Route,
    river: icons.Waves,
    tunnel: icons.TrainFrontTunnel,
    plateau: icons.LandPlot,
    lake: icons.Droplet,
    stamp: icons.Stamp,
    wood: icons.Trees,
    plant: icons.TreePine,
    raise: icons.ArrowUpFromLine,
    lower: icons.ArrowDownToLine,
    flatten: icons.FoldVertical,
    smooth: icons.Spline,
    paint: icons.Paintbrush,
    dig: icons.Shovel,
    build: icons.Mountain,
    fell: icons.Axe,
    erase: icons.Eraser,
};

export function Toolbar({editor}: {editor: Editor}): JSX.Element {
    const group = (title: string, sculpts: boolean) => (
        <div role="group" aria-label={title}>
            <h2>{title}</h2>
            {(Object.keys(TOOLS) as ToolName[])
                .filter((name) => (TOOLS[name].kind === 'sculpt') === sculpts)
                .map((name) => {
                    const [Icon, {label, key}] = [ICONS[name], TOOLS[name]];
                    return (
                        <button
                            aria-label={label}
                            aria-keyshortcuts={key}
                            aria-pressed={name === editor.toolName.value}
                            onClick={() => {
                                editor.takeTool(name);
                                focusPicture();
                            }}
                        >
                            <Icon size={16} />
                            <span>{label}</span>
                            <kbd>{key}</kbd>
                        </button>
                    );
                })}
        </div>
    );
    return (
        <nav class="toolbar" aria-label="Tools">
            {group('Place', false)}
            {group('Sculpt', true)}
        </nav>
    );
}

interface SliderProps {
    readonly label: string;
    readonly range: readonly [number, number];
    readonly value: number;
    readonly readout: string;
    readonly onInput: (value: number) => void;
}

/** Each step along it multiplies the value by the same factor. */
export function Slider({label, range: [low, high], value, readout, onInput}: SliderProps): JSX.Element {
    return (
        <label class="slider">
            {label}
            <input
                type="range"
                min={Math.log2(low)}
                max={Math.log2(high)}
                step="any"
                value={Math.log2(value)}
                aria-valuetext={readout}
                onInput={({currentTarget}) => {
                    onInput(2 ** currentTarget.valueAsNumber);
                }}
            />
            <output>{readout}</output>
        </label>
    );
}

export function ToolSettings({editor}: {editor: Editor}): JSX.Element | null {
    const [tool, {radius, strength, choice}, choices] = [
        editor.tool.value,
        editor.settings.value,
        editor.choices.value,
    ];
    return tool.kind === 'select' ? null : (
        <div class="card tool-settings">
            <strong>{tool.label}</strong>
            {tool.radius && (
                <Slider
                    label="Size"
                    range={editor.radii.value}
                    value={radius}
                    readout={`${rounded(2 * radius)} m`}
                    onInput={(metres) => {
                        editor.adjust({radius: metres});
                    }}
                />
            )}
            {tool.kind === 'sculpt' && tool.hasStrength && (
                <Slider
                    label="Strength"
                    range={[0.02, 1]}
                    value={strength}
                    readout={`${Math.round(100 * strength)}%`}
                    onInput={(share) => {
                        editor.adjust({strength: share});
                    }}
                />
            )}
            {tool.choice && choices.length === 0 && <span>There is no {tool.choice} among the assets.</span>}
            {tool.choice && choices.length > 0 && (
                <select
                    aria-label={capitalised(tool.choice)}
                    value={choice}
                    onChange={({currentTarget}) => {
                        editor.adjust({choice: currentTarget.value});
                    }}
                >
                    {choices.map((name) => (
                        <option value={name}>{name}</option>
                    ))}
                </select>
            )}
            {tool.kind === 'path' && (
                <button
                    class="primary"
                    disabled={editor.points.value.length < 2}
                    onClick={() => {
                        editor.finishPath();
                    }}
                >
                    Finish
                </button>
            )}
        </div>
    );
}
