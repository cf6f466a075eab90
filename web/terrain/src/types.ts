/** Units are metres and degrees. Space is left-handed: +X east, +Y up, +Z north, the field centred on the origin. */
import {CODE, KarstError} from './error.js';

/**
 * Metres. Space is left-handed: +X is east, +Y up and +Z north. Queries, dabs and placed objects are in world space,
 * which is local space under `terrain.setTransform()`. Brushes, grids and meshes are in local space.
 */
export interface Vec3 {
    x: number;
    y: number;
    z: number;
}

/** A rotation. */
export interface Quaternion extends Vec3 {
    w: number;
}

/** A box whose sides follow the axes. */
export interface Box {
    min: Vec3;
    max: Vec3;
}

/** An interval that includes both of its ends. */
export interface Range {
    low: number;
    high: number;
}

/** A rectangle of samples, cells, weight texels or chunks, counted from the terrain's south-west corner. */
export interface Region {
    x: number;
    z: number;
    width: number;
    depth: number;
}

export type Floats = Float32Array | Float64Array;

/** A layer's name, or its index. */
export type Layer = string | number;

/** How another engine differs from Karst. Each is false by default. */
export interface Conventions {
    /** Z is negated, so that the map is not mirrored: north is -Z. */
    rightHanded?: boolean;
    /** Front faces look clockwise on screen. */
    clockwise?: boolean;
    /** Grids start with the north row. */
    northRowFirst?: boolean;
    /** Clip depth runs from -w to w, as in WebGL. */
    clipMinusOneToOne?: boolean;
}

/** Local to world space: scale, then turn, then move. */
export interface Transform {
    readonly position: Readonly<Vec3>;
    readonly scale: Readonly<Vec3>;
    /** Degrees, clockwise from above. */
    readonly yaw: number;
}

/** What one edit, or one of a world's tiles, touched. A region that it left alone has width 0. */
export interface Change {
    /** The terrain's revision after this change. */
    revision: number;
    /** False when a world's tile came or went. */
    isEdit: boolean;
    /** Cells around all the regions below, as for encodeRegion(). */
    cells: Region;
    /** In samples. */
    heights: Region;
    /** In samples: one wider than `heights` on each side. */
    normals: Region;
    /** In texels. */
    weights: Region;
    /** In cells. */
    holes: Region;
    /** In chunks: those whose meshes or bounds differ. */
    chunks: Region;
    /** Cells where an instance, or a brush that clears scatter, came or went. */
    cleared: Region;
    /** Cells over which caves may differ. */
    caves: Region;
}

export function vec3(x = 0, y = 0, z = 0): Vec3 {
    return {x, y, z};
}

/** Returns the region, once it is known that C would not round it. */
export function wholeRegion(region: Readonly<Region>): Readonly<Region> {
    for (const value of [region.x, region.z, region.width, region.depth]) {
        if (value !== (value | 0)) {
            throw new KarstError(CODE.region, `a region needs whole numbers for x, z, width and depth, not ${value}`);
        }
    }
    return region;
}

/** The unit direction of a compass bearing in degrees (0 north, 90 east), raised above the horizon. */
export function compassDirection(azimuth: number, elevation = 0): Vec3 {
    const [across, up] = [(azimuth * Math.PI) / 180, (elevation * Math.PI) / 180];
    return vec3(Math.sin(across) * Math.cos(up), Math.sin(up), Math.cos(across) * Math.cos(up));
}
