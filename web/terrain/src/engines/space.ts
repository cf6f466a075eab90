/** The way between an engine's scene and Karst's world space, through the node that holds the terrain. */
import {CODE, KarstError} from '../error.js';
import {vec3, type Box, type Vec3} from '../types.js';

/** Sixteen numbers, column by column. */
export type Matrix = ArrayLike<number>;

/** How far a matrix that went through 32-bit floats may be from upright, or from even scales, and still count. */
const TOLERANCE = 1e-5;

const at = (matrix: Matrix, index: number): number => matrix[index] as number;

/** `out` may be neither of the others. */
export function multiply(left: Matrix, right: Matrix, out: Float32Array | Float64Array): void {
    for (let i = 0; i < 16; i++) {
        let sum = 0;
        for (let k = 0; k < 4; k++) {
            sum += at(left, 4 * k + (i & 3)) * at(right, (i & 12) + k);
        }
        out[i] = sum;
    }
}

/** For a matrix whose last row is 0, 0, 0, 1. Returns its determinant. */
function invert(matrix: Matrix, out: Float64Array): number {
    for (let i = 0; i < 9; i++) {
        const [row, column] = [i % 3, Math.floor(i / 3)];
        const entry = (right: number, down: number) => at(matrix, 4 * ((row + right) % 3) + ((column + down) % 3));
        out[4 * column + row] = entry(1, 1) * entry(2, 2) - entry(1, 2) * entry(2, 1);
    }
    const determinant = at(out, 0) * at(matrix, 0) + at(out, 4) * at(matrix, 1) + at(out, 8) * at(matrix, 2);
    for (let row = 0; row < 3; row++) {
        out[12 + row] = 0;
        for (let column = 0; column < 3; column++) {
            out[4 * column + row] = at(out, 4 * column + row) / determinant;
            out[12 + row] = at(out, 12 + row) - at(out, 4 * column + row) * at(matrix, 12 + column);
        }
    }
    out[15] = 1;
    return determinant;
}

/** `w` is 1 for a point, and 0 for a direction. */
function apply<T extends Vec3>(matrix: Matrix, {x, y, z}: Readonly<Vec3>, w: 0 | 1, out: T): T {
    out.x = at(matrix, 0) * x + at(matrix, 4) * y + at(matrix, 8) * z + at(matrix, 12) * w;
    out.y = at(matrix, 1) * x + at(matrix, 5) * y + at(matrix, 9) * z + at(matrix, 13) * w;
    out.z = at(matrix, 2) * x + at(matrix, 6) * y + at(matrix, 10) * z + at(matrix, 14) * w;
    return out;
}

/** The box around what `convert` makes of the corners of another. */
export function boxAround({min, max}: Box, convert: (corner: Vec3) => Vec3): Box {
    const corners = Array.from({length: 8}, (_, i) =>
        convert(vec3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z)),
    );
    const extreme = (pick: typeof Math.min) =>
        vec3(...(['x', 'y', 'z'] as const).map((axis) => pick(...corners.map((corner) => corner[axis]))));
    return {min: extreme(Math.min), max: extreme(Math.max)};
}

/** "Terrain" here is the space of the terrain's own queries. Each `out` may be the vector that is converted. */
export class SceneSpace {
    /** It negates Z for a right-handed engine, and then applies the node's matrix. */
    readonly terrainToScene = new Float64Array(16);
    readonly sceneToTerrain = new Float64Array(16);
    /** Scene units a metre of the terrain, along the ground and upward. */
    levelScale = 1;
    heightScale = 1;
    /** Degrees by which the node turns the terrain's X axis, clockwise from above. */
    yaw = 0;
    /** Whether the node mirrors the terrain, as one scale below 0 does. */
    isMirrored = false;
    isUpright = true;
    /** Whether it keeps spheres round. */
    isUniform = true;
    /** Grows whenever the node is found to have moved. */
    version = 0;
    readonly #nodeMatrix: () => Matrix;
    readonly #lastMatrix = new Float64Array(16).fill(NaN);

    constructor(
        readonly rightHanded: boolean,
        nodeMatrix: () => Matrix,
    ) {
        this.#nodeMatrix = nodeMatrix;
    }

    /** Catches up with the node. Call it before reading a field; toTerrain() and toScene() do so themselves. */
    follow(): this {
        const matrix = this.#nodeMatrix();
        for (let i = 0; i < 16; i++) {
            if (matrix[i] !== this.#lastMatrix[i]) {
                this.#adopt(matrix);
                break;
            }
        }
        return this;
    }

    /** follow(), for a question about the ground under a place on the map, which a tilted node does not have. */
    upright(): this {
        if (!this.follow().isUpright) {
            throw new KarstError(CODE.argument, "the terrain's node is tilted; only turn it about Y, or cast a ray");
        }
        return this;
    }

    /** follow(), for a question about a round shape. */
    uniform(): this {
        if (!this.follow().isUniform) {
            const reason = "the terrain's node is scaled unevenly; stretch it with terrain.setTransform() instead";
            throw new KarstError(CODE.argument, reason);
        }
        return this;
    }

    /** uniform(), for a physics engine's shapes, which cannot be mirrored. */
    rigid(): this {
        if (this.uniform().isMirrored) {
            throw new KarstError(CODE.argument, "the terrain's node is mirrored; give it a scale above 0");
        }
        return this;
    }

    toTerrain(point: Readonly<Vec3>, out: Vec3 = vec3()): Vec3 {
        return apply(this.follow().sceneToTerrain, point, 1, out);
    }

    toScene(point: Readonly<Vec3>): Vec3;
    toScene<T extends Vec3>(point: Readonly<Vec3>, out: T): T;
    toScene(point: Readonly<Vec3>, out = vec3()): Vec3 {
        return apply(this.follow().terrainToScene, point, 1, out);
    }

    directionToTerrain(direction: Readonly<Vec3>, out: Vec3 = vec3()): Vec3 {
        return apply(this.sceneToTerrain, direction, 0, out);
    }

    directionToScene<T extends Vec3>(direction: Readonly<Vec3>, out: T): T {
        return apply(this.terrainToScene, direction, 0, out);
    }

    /** In place. It keeps a unit length. */
    normalToScene<T extends Vec3>(normal: T): T {
        const matrix = this.sceneToTerrain;
        const x = at(matrix, 0) * normal.x + at(matrix, 1) * normal.y + at(matrix, 2) * normal.z;
        const y = at(matrix, 4) * normal.x + at(matrix, 5) * normal.y + at(matrix, 6) * normal.z;
        const z = at(matrix, 8) * normal.x + at(matrix, 9) * normal.y + at(matrix, 10) * normal.z;
        const scale = this.isUniform ? this.heightScale : 1 / (Math.sqrt(x * x + y * y + z * z) || 1);
        normal.x = x * scale;
        normal.y = y * scale;
        normal.z = z * scale;
        return normal;
    }

    /** For an upright node. */
    heightToScene(height: number): number {
        return at(this.terrainToScene, 5) * height + at(this.terrainToScene, 13);
    }

    /** Degrees clockwise from above, of a thing's own X axis. For an upright node. */
    yawToScene(yaw: number): number {
        return this.yaw + (this.isMirrored ? -yaw : yaw);
    }

    yawToTerrain(yaw: number): number {
        return this.isMirrored ? this.yaw - yaw : yaw - this.yaw;
    }

    #adopt(node: Matrix): void {
        const matrix = this.terrainToScene;
        this.#lastMatrix.set(node);
        matrix.set(node);
        for (let i = 8; i < 12 && this.rightHanded; i++) {
            matrix[i] = -at(matrix, i);
        }
        const determinant = invert(matrix, this.sceneToTerrain);
        const volume = Math.abs(determinant);
        this.isMirrored = determinant < 0 !== this.rightHanded;
        this.version++;
        const dot = (a: number, b: number) =>
            at(matrix, a) * at(matrix, b) +
            at(matrix, a + 1) * at(matrix, b + 1) +
            at(matrix, a + 2) * at(matrix, b + 2);
        const square = dot(4, 4);
        this.heightScale = Math.sqrt(square);
        this.levelScale = Math.sqrt(volume / this.heightScale);
        this.yaw = (Math.atan2(this.rightHanded ? at(matrix, 2) : -at(matrix, 2), at(matrix, 0)) * 180) / Math.PI;
        const lean = Math.hypot(at(matrix, 1), at(matrix, 4), at(matrix, 6), at(matrix, 9));
        this.isUpright = lean < TOLERANCE * at(matrix, 5);
        const distortion = Math.hypot(dot(0, 0) - square, dot(8, 8) - square, dot(0, 4), dot(0, 8), dot(4, 8));
        this.isUniform = distortion < TOLERANCE * square;
    }
}
