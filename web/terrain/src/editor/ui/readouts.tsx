/** The cards over the picture that say what is seen there. */
import type {JSX} from 'preact';
import type {Editor} from '../editor.js';
import {RADIANS} from '../scene/geometry.js';

/** The colours of the layer and LOD views, as linear RGB. build.js takes them from the renderer's debug.wgsl. */
declare const KARST_PALETTE: readonly (readonly number[])[];

function paletteColor(index: number): string {
    return `color(srgb-linear ${KARST_PALETTE[index % KARST_PALETTE.length]?.join(' ') ?? ''})`;
}

export function Legend({editor}: {editor: Editor}): JSX.Element | null {
    const [terrain, view] = [editor.scene.value?.terrain, editor.viewport.view.value];
    if (!terrain || (view !== 'layers' && view !== 'lod')) {
        return null;
    }
    const {layers, spacingX, samplesX} = terrain.info;
    const levelCount = Math.max(Math.ceil(Math.log2((samplesX - 1) / 32)), 0) + 1;
    const levels = Array.from(
        {length: levelCount},
        (_, level) => `${Number((spacingX * 2 ** level).toPrecision(3))} m between vertices`,
    );
    return (
        <ul class="card legend" aria-label="Legend">
            {(view === 'layers' ? layers : levels).map((name, i) => (
                <li>
                    <i style={{background: paletteColor(i)}} />
                    {name}
                </li>
            ))}
        </ul>
    );
}

export function Probe({editor}: {editor: Editor}): JSX.Element | null {
    const [terrain, hit] = [editor.scene.value?.terrain, editor.probe.value];
    if (!terrain || !hit) {
        return null;
    }
    const {x, y, z} = hit.point;
    const weights = terrain.surfaceWeightsAt(hit.point);
    const layers = terrain.info.layers
        .map((name, i) => ({name, percent: Math.round(100 * (weights[i] ?? 0))}))
        .filter(({percent}) => percent > 0)
        .sort((a, b) => b.percent - a.percent);
    const water = terrain.waterAt(x, z);
    const rows = {
        At: `${x.toFixed(2)}, ${z.toFixed(2)}`,
        Height: `${y.toFixed(2)} m`,
        Slope: `${(Math.acos(hit.normal.y) / RADIANS).toFixed(1)}°`,
        Distance: `${hit.distance.toFixed(1)} m`,
        Layers: layers.map(({name, percent}) => `${name} ${percent}%`).join(', '),
        ...(water && {Water: `${water.kind}, ${water.depth.toFixed(2)} m deep`}),
    };
    return (
        <dl class="card probe" aria-label="Measurement">
            {Object.entries(rows).map(([name, text]) => [<dt>{name}</dt>, <dd>{text}</dd>])}
        </dl>
    );
}

export function Progress({editor}: {editor: Editor}): JSX.Element | null {
    const session = editor.session.value;
    const progress = session?.progress.value;
    return session && progress ? (
        <div class="card progress" role="status">
            <span>{progress.step}</span>
            <progress value={progress.fraction} aria-label="Progress" />
            {progress.canCancel && <button onClick={session.cancel.bind(session)}>Cancel</button>}
        </div>
    ) : null;
}
