// A stack of crates, which Rapier moves and three.js draws.
import RAPIER from '@dimforge/rapier3d-compat';
import type {ScenePhysics} from 'karst-terrain/three';
import {BoxGeometry, Group, Mesh, MeshStandardMaterial, type Vector3} from 'three';

const SIDE = 0.8;
const ROWS = 4;
const COLORS = ['#d9822b', '#c96a1c', '#e59a3c'];

export class Crates extends Group {
    readonly world = new RAPIER.World({x: 0, y: -9.81, z: 0});
    readonly #bodies = new Map<Mesh, RAPIER.RigidBody>();

    /** A pyramid that stands on `foot`. */
    stack(foot: Vector3): void {
        const geometry = new BoxGeometry(SIDE, SIDE, SIDE);
        for (let row = 0; row < ROWS; row++) {
            for (let place = row; place < ROWS; place++) {
                const x = foot.x + 1.1 * SIDE * (place - (row + ROWS - 1) / 2);
                const falling = RAPIER.RigidBodyDesc.dynamic().setTranslation(x, foot.y + SIDE * (row + 0.5), foot.z);
                const body = this.world.createRigidBody(falling.setCcdEnabled(true));
                this.world.createCollider(RAPIER.ColliderDesc.cuboid(SIDE / 2, SIDE / 2, SIDE / 2), body);
                const mesh = new Mesh(geometry, new MeshStandardMaterial({color: COLORS[(row + place) % 3]}));
                mesh.castShadow = mesh.receiveShadow = true;
                this.#bodies.set(mesh, body);
                this.add(mesh);
            }
        }
    }

    /** Colliders are kept around each crate, however far the player walks. A crate waits until its ground is in. */
    step(physics: ScenePhysics): void {
        physics.update([...this.#bodies.values()].map((body) => ({position: body.translation(), radius: 8})));
        for (const body of this.#bodies.values()) {
            const {x, z} = body.translation();
            body.setEnabled(physics.covers(x, z));
        }
        this.world.step();
        for (const [mesh, body] of this.#bodies) {
            mesh.position.copy(body.translation());
            mesh.quaternion.copy(body.rotation());
        }
    }
}
