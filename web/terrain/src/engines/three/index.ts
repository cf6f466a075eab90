/** A terrain in three.js. Its space is right-handed, so north is -Z there, and the map is not mirrored. */
import {
    Group,
    LOD,
    MathUtils,
    Matrix4,
    Mesh,
    Ray,
    Vector3,
    WebGLCoordinateSystem,
    type Camera,
    type Intersection,
    type MeshStandardMaterial,
    type Raycaster,
} from 'three';
import type {Terrain} from '../../terrain/terrain.js';
import type {Transform} from '../../types.js';
import {ChunkMeshes} from '../chunk_meshes.js';
import {Look} from '../look.js';
import {BakedTexture} from './baked_texture.js';
import {Dressing} from './dressing.js';

export interface ThreeOptions {
    lodBias?: number;
    /** Each true by default. */
    receiveShadows?: boolean;
    castShadows?: boolean;
    /** About how many pixels the baked texture has along its longer side: at least one a cell. Default 1024. */
    textureSize?: number;
}

const MIRROR = new Matrix4().makeScale(1, 1, -1);
const WEBGL = {rightHanded: true, clipMinusOneToOne: true};
const WEBGPU = {rightHanded: true};
const matrix = new Matrix4();
const point = new Vector3();

/** Add it to a scene. As for any LOD, three.js calls update() for each camera that renders it. */
export class ThreeTerrain extends LOD {
    readonly material: MeshStandardMaterial;
    readonly #look: Look;
    readonly #dressing: Dressing;
    readonly #chunks: ChunkMeshes<Mesh>;
    /** Follows the terrain's own transform, under this object's. */
    readonly #ground = new Group();
    readonly #life = new AbortController();
    #transform: Transform | undefined;

    /** @internal */
    constructor(
        readonly terrain: Terrain,
        look: Look,
        baked: BakedTexture,
    ) {
        super();
        this.name = terrain.info.name;
        const dressing = (this.#dressing = new Dressing(look, baked.texture));
        this.material = dressing.ground;
        this.#look = look;
        this.#chunks = new ChunkMeshes<Mesh>(terrain, {
            conventions: {rightHanded: true},
            create: (name, data) => {
                const mesh = Object.assign(new Mesh(), {name, visible: false});
                dressing.dress(mesh, data);
                mesh.position.copy(data.origin);
                this.#ground.add(mesh);
                mesh.updateMatrixWorld();
                return mesh;
            },
            update: dressing.dress.bind(dressing),
            setVisible: (mesh, visible) => (mesh.visible = visible),
        });
        this.add(this.#ground);
        this.#life.signal.addEventListener('abort', terrain.onChange(baked.follow.bind(baked)));
        terrain.life.addEventListener('abort', this.dispose.bind(this), {signal: this.#life.signal});
    }

    /** Above 1 keeps detail further out. */
    get lodBias(): number {
        return this.#chunks.view.lodBias;
    }

    set lodBias(bias: number) {
        this.#chunks.view.lodBias = bias;
    }

    get chunkCount(): number {
        return this.#chunks.view.chunkCount;
    }

    /** For the last camera. */
    get visibleChunks(): number {
        return this.#chunks.view.visibleChunks;
    }

    get drawCalls(): number {
        return this.visibleChunks;
    }

    /** In this object's space, which is the scene's until the object is moved. */
    heightAt(x: number, z: number): number {
        return this.terrain.heightAt(x, -z);
    }

    slopeAt(x: number, z: number): number {
        return this.terrain.slopeAt(x, -z);
    }

    normalAt(x: number, z: number, out = new Vector3()): Vector3 {
        return this.terrain.normalAt(x, -z, out).setZ(-out.z);
    }

    override update(camera: Camera): void {
        this.#followTransform();
        point.setFromMatrixPosition(camera.matrixWorld).applyMatrix4(matrix.copy(this.matrixWorld).invert());
        matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).multiply(this.matrixWorld);
        this.#chunks.view.update(
            point,
            matrix.elements,
            camera.coordinateSystem === WebGLCoordinateSystem ? WEBGL : WEBGPU,
        );
        // A chunk out of sight may still cast a shadow, and three.js culls for each light by itself.
        this.#chunks.show(this.castShadow);
        for (const mesh of this.#ground.children) {
            mesh.castShadow = this.castShadow;
            mesh.receiveShadow = this.receiveShadow;
        }
    }

    /** For a Raycaster: the exact ground, whatever level is drawn. False keeps it from trying the meshes too. */
    override raycast(raycaster: Raycaster, intersections: Intersection[]): false {
        const toScene = this.matrixWorld.clone().multiply(MIRROR);
        const ray = new Ray().copy(raycaster.ray).recast(raycaster.near).applyMatrix4(toScene.clone().invert());
        const hit = this.terrain.raycast(ray.origin, ray.direction);
        if (hit) {
            const place = new Vector3().copy(hit.point).applyMatrix4(toScene);
            const distance = place.distanceTo(raycaster.ray.origin);
            const normal = new Vector3().copy(hit.normal).applyMatrix4(MIRROR);
            if (distance <= raycaster.far) {
                intersections.push({distance, point: place, normal, object: this});
            }
        }
        return false;
    }

    /** Leaves the scene, and frees what it has on the GPU. The terrain lives on. */
    override dispose(): void {
        this.#life.abort();
        this.removeFromParent();
        this.#ground.clear();
        for (const mesh of this.#chunks.meshes) {
            mesh.geometry.dispose();
        }
        this.#chunks.dispose();
        this.#look.dispose();
        this.#dressing.dispose();
    }

    #followTransform(): void {
        if (this.#transform !== this.terrain.transform) {
            const {position, scale, yaw} = (this.#transform = this.terrain.transform);
            this.#ground.position.copy(position).applyMatrix4(MIRROR);
            this.#ground.scale.copy(scale);
            this.#ground.rotation.y = -MathUtils.degToRad(yaw);
            this.#ground.updateMatrixWorld();
        }
    }
}

/** Fetches the terrain's textures and bakes them, a little at a time. Meshes are made when they are first seen. */
export async function createThreeTerrain(terrain: Terrain, options: ThreeOptions = {}): Promise<ThreeTerrain> {
    const look = await Look.open(terrain);
    const baked = new BakedTexture(look, options.textureSize ?? 1024);
    const object = new ThreeTerrain(terrain, look, baked);
    object.lodBias = options.lodBias ?? 1;
    object.receiveShadow = options.receiveShadows ?? true;
    object.castShadow = options.castShadows ?? true;
    await baked.bakeAll();
    return object;
}
