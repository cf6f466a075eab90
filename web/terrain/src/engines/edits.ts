/** The terrain's edits, with their places and lengths in an engine's scene. */
import type {Files} from '../load/source.js';
import type {Brush} from '../terrain/brush.js';
import type {Dab} from '../terrain/edits.js';
import type {History} from '../terrain/history.js';
import type {Terrain} from '../terrain/terrain.js';
import {vec3, type Vec3} from '../types.js';
import type {SceneSpace} from './space.js';

/** As the terrain's own. A length that is left out has its usual default, in the terrain's own metres. */
export interface SceneEdits {
    /** With a `history`, it is part of that one's stroke. */
    dab(dab: Dab, history?: History): void;
    /** `rotation` stays clockwise from above. */
    addBrush(brush: Brush, files?: Files): number;
    setBrush(id: number, brush: Brush, files?: Files): void;
    moveBrush(id: number, position: Readonly<Vec3>): void;
    removeBrush(id: number): void;
    commit(): void;
}

type Point = readonly number[] | Readonly<Vec3>;

const RADIANS = Math.PI / 180;

const toVector = (point: Point): Readonly<Vec3> =>
    'x' in point ? point : vec3(point[0], point.length > 2 ? point[1] : 0, point.at(-1));

/** From the scene to the local space of brushes. */
class LocalSpace {
    constructor(
        private readonly terrain: Terrain,
        private readonly space: SceneSpace,
    ) {}

    /** Scene units a local metre, along the ground and upward. */
    get levelScale(): number {
        const {scale} = this.terrain.transform;
        return this.space.follow().levelScale * Math.sqrt(scale.x * scale.z);
    }

    get heightScale(): number {
        return this.space.follow().heightScale * this.terrain.transform.scale.y;
    }

    yaw(degrees: number): number {
        return this.space.follow().yawToTerrain(degrees) - this.terrain.transform.yaw;
    }

    /** Degrees of a climb, which differ where the ground is stretched more one way than the other. */
    climb(degrees: number, stretch = this.levelScale / this.heightScale): number {
        const angle = degrees * RADIANS;
        return Math.abs(stretch - 1) < 1e-5
            ? degrees
            : Math.atan2(stretch * Math.sin(angle), Math.cos(angle)) / RADIANS;
    }

    /** A plane rises along its X axis by the tangent of the first angle, over the cosine of the second. */
    tilt([ofX, ofZ]: readonly [number, number]): number[] {
        const {rightHanded, isMirrored} = this.space.follow();
        const z = this.climb(rightHanded === isMirrored ? ofZ : -ofZ);
        const stretch = (this.levelScale * Math.cos(z * RADIANS)) / (this.heightScale * Math.cos(ofZ * RADIANS));
        return [this.climb(ofX, stretch), z];
    }

    bank(degrees: number | undefined): number | undefined {
        return degrees && this.climb(this.space.follow().isMirrored ? -degrees : degrees);
    }

    point(point: Point): Vec3 {
        return this.terrain.worldToLocal(this.space.toTerrain(toVector(point)));
    }

    /** It keeps the form of [x, z], which has no height. */
    offset(offset: Point): number[] {
        const [from, to] = [this.point(vec3()), this.point(offset)];
        const [x, y, z] = [to.x - from.x, to.y - from.y, to.z - from.z];
        return 'length' in offset && offset.length === 2 ? [x, z] : [x, y, z];
    }
}

/** A copy, in which those of the numbers at `keys` that it has are divided by `scale`. */
function shrunk<T extends object | undefined>(given: T, scale: number, ...keys: (keyof NonNullable<T>)[]): T {
    const divide = ([key, value]: [string, unknown]) =>
        [key, keys.includes(key as keyof T) && typeof value === 'number' ? value / scale : value] as const;
    return (given && Object.fromEntries(Object.entries(given).map(divide))) as T;
}

/** A path's points are offsets from `position`, so moveBrush() means the same for every brush. */
function localBrush(local: LocalSpace, brush: Brush): Brush {
    const {levelScale: level, heightScale: height} = local;
    const {position = vec3(), rotation = 0, halfSize, tilt, path, follow, noise, paint, stamp, water} = brush;
    const localTilt = tilt && local.tilt(tilt);
    /** A size is measured along the tilted plane, and covers as much of the map at the new angle. */
    const levelAlong = (axis: number) =>
        (level * Math.cos((localTilt?.[axis] ?? 0) * RADIANS)) / Math.cos((tilt?.[axis] ?? 0) * RADIANS);
    return {
        ...shrunk(brush, level, 'innerRadius', 'outerRadius', 'topHalfWidth', 'blend', 'blur'),
        position: local.point(position),
        rotation: local.yaw(rotation),
        halfSize: halfSize?.map(
            (metres, axis) => metres / (axis === 1 && halfSize.length === 3 ? height : levelAlong(Math.min(axis, 1))),
        ),
        tilt: localTilt,
        path: path?.map((point) =>
            'position' in point
                ? {
                      ...shrunk(point, level, 'width'),
                      position: local.offset(point.position),
                      bank: local.bank(point.bank),
                  }
                : local.offset(point),
        ),
        follow: shrunk(shrunk(shrunk(follow, level, 'smoothing'), height, 'offset'), height / level, 'maxGrade'),
        noise: shrunk(shrunk(noise, level, 'wavelength'), height, 'strength'),
        paint: shrunk(paint, level, 'outerRadius'),
        stamp: shrunk(stamp, height, 'height'),
        water: shrunk(water, height, 'depth'),
    } as unknown as Brush;
}

export function sceneEdits(terrain: Terrain, space: SceneSpace): SceneEdits {
    const local = new LocalSpace(terrain, space);
    const convert = (brush: Brush) => {
        space.upright();
        return localBrush(local, brush);
    };
    return {
        dab(dab, history) {
            const isInMetres = dab.tool === 'raise' || dab.tool === 'lower';
            const {levelScale, heightScale} = space.follow();
            const sized = shrunk(shrunk(dab, levelScale, 'radius'), isInMetres ? heightScale : 1, 'strength');
            (history ?? terrain).dab({...sized, position: space.toTerrain(dab.position)});
        },
        addBrush: (brush, files) => terrain.addBrush(convert(brush), files),
        setBrush(id, brush, files) {
            terrain.setBrush(id, convert(brush), files);
        },
        moveBrush(id, position) {
            terrain.moveBrush(id, local.point(position));
        },
        removeBrush: terrain.removeBrush.bind(terrain),
        commit: terrain.commit.bind(terrain),
    };
}
