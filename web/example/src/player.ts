// The hiker: a glTF model on Karst's character controller, and the camera that follows it.
import type {Character} from 'karst-terrain/objects';
import type {ThreeTerrain} from 'karst-terrain/three';
import {AnimationMixer, Group, Vector3, type Camera} from 'three';
import {GLTFLoader} from 'three/addons/loaders/GLTFLoader.js';

const METRES_A_SECOND = 4;
const RADIANS_A_SECOND = 2;
const JUMP_SPEED = 6;
const CAMERA_OFFSET = new Vector3(-1.2, 2.6, -5);

const gltf = await new GLTFLoader().loadAsync(new URL('hiker.gltf', import.meta.url).href);

export class Player extends Group {
    readonly #mixer = new AnimationMixer(gltf.scene);

    constructor() {
        super();
        this.add(gltf.scene);
        this.rotation.y = Math.PI; // A glTF model faces +Z, and north is -Z.
        this.traverse((part) => (part.castShadow = part.receiveShadow = true));
    }

    /** The point so many metres in front of its feet. */
    ahead(metres: number): Vector3 {
        return this.localToWorld(new Vector3(0, 0, metres));
    }

    /** `held` has the codes of the keys that are down. */
    step(character: Character, held: ReadonlySet<string>, seconds: number): void {
        const axis = (more: string, less: string) => Number(held.has(more)) - Number(held.has(less));
        const speed = METRES_A_SECOND * axis('KeyW', 'KeyS');
        this.rotation.y += RADIANS_A_SECOND * axis('KeyA', 'KeyD') * seconds;
        character.velocity.x = speed * Math.sin(this.rotation.y);
        character.velocity.z = speed * Math.cos(this.rotation.y);
        if (held.has('Space') && character.onGround) {
            character.velocity.y = JUMP_SPEED;
        }
        character.step(seconds);
        this.position.copy(character.position);

        const doing = held.has('KeyG') ? 'dig' : speed === 0 ? 'stand' : 'walk';
        for (const clip of gltf.animations) {
            const action = this.#mixer.clipAction(clip).play();
            action.weight += (Number(clip.name === doing) - action.weight) * 10 * seconds;
        }
        this.#mixer.update(seconds);
    }

    /** The camera comes closer where the ground is in its way, as in a tunnel. */
    aim(camera: Camera, field: ThreeTerrain): void {
        const head = this.localToWorld(new Vector3(0, 1.5, 0));
        const back = CAMERA_OFFSET.clone().applyQuaternion(this.quaternion);
        const blocked = field.sweep({radius: 0.25}, head, back, back.length());
        camera.position.copy(head).add(back.setLength(blocked?.distance ?? back.length()));
        camera.lookAt(this.ahead(4).setY(head.y - 1));
    }
}
