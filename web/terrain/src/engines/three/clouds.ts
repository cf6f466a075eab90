/** The clouds and the sun's disc, as a dome around the eye that is blended over the scene's background. */
import {BufferAttribute, DoubleSide, Mesh, SphereGeometry, type Camera, type PerspectiveCamera} from 'three';
import {loadShaderLibrary, type ShaderLibrary} from '../../shading/libraries.js';
import {CLOUD_PROGRAM, CloudInputs} from '../clouds.js';
import type {DrawDriver} from '../driver.js';
import type {MaterialMaker, Slot} from './renderer.js';
import {createTexture} from './textures.js';

/** Of the camera's far distance. Any nearer to that, and rounding would clip the dome. */
const REACH = 0.9;
/** For a camera that has no far end. */
const FARTHEST = 1e7;

export class Clouds extends Mesh<SphereGeometry, ReturnType<MaterialMaker['createMaterials']>['material']> {
    readonly inputs: CloudInputs;
    readonly #noise: Slot;

    private constructor(driver: DrawDriver, maker: MaterialMaker, library: ShaderLibrary) {
        super(new SphereGeometry(1, 32, 12, 0, 2 * Math.PI, 0, Math.PI / 2));
        this.geometry.setAttribute('karst_first', this.geometry.getAttribute('position') as BufferAttribute);
        this.inputs = new CloudInputs(driver);
        this.#noise = maker.createSlot(createTexture(this.inputs.noise, 1));
        const {material} = maker.createMaterials(
            {...CLOUD_PROGRAM, opacity: 'karst_surface.w', albedo: 'vec3(0.0)', composite: 'karst_surface.xyz'},
            library,
            {karst_sky_uniforms: this.inputs.words, karst_noise_texture: this.#noise},
        );
        const settings = {side: DoubleSide, forceSinglePass: true, transparent: true, depthWrite: false, fog: false};
        this.material = Object.assign(material, settings, {name: 'clouds'});
        this.name = 'clouds';
        this.renderOrder = -3; // Before the water.
        this.frustumCulled = this.matrixAutoUpdate = this.matrixWorldAutoUpdate = false;
    }

    static async create(driver: DrawDriver, maker: MaterialMaker): Promise<Clouds> {
        return new Clouds(driver, maker, await loadShaderLibrary('sky', maker.language));
    }

    /** An orthographic camera has no sky to see. */
    follow(camera: Camera, isSubmerged: boolean): void {
        const radius = Math.min(REACH * ((camera as Partial<PerspectiveCamera>).far ?? Infinity), FARTHEST);
        this.matrixWorld.makeScale(radius, radius, radius).copyPosition(camera.matrixWorld);
        this.visible = 'isPerspectiveCamera' in camera && !isSubmerged;
    }

    override onBeforeRender(): void {
        this.inputs.update();
    }

    override raycast(): void {
        // Nothing hits the sky.
    }

    override dispose(): void {
        this.geometry.dispose();
        this.material.dispose();
        this.#noise.value.dispose();
        super.dispose();
    }
}
