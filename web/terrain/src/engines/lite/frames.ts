/** Following a Lite scene from frame to frame. */
import {
    addTaskBefore,
    getCameraPosition,
    getEffectiveAspectRatio,
    getFrameGraph,
    getFrameGraphTasks,
    getProjectionMatrix,
    getViewMatrix,
    onBeforeRender,
    removeTask,
    type Camera,
    type DirectionalLight,
    type SceneContext,
} from '@babylonjs/lite';
import {vec3} from '../../types.js';
import type {SceneCamera} from '../driver.js';

const TASK_NAME = 'karst';
const NOWHERE = vec3();

/**
 * Calls `update` in each frame until `life` ends. Lite's camera controls run after every onBeforeRender() callback, so
 * it is the first task of the frame graph, where the camera has moved and no shadow map is drawn yet.
 */
export function everyFrame(scene: SceneContext, life: AbortSignal, update: () => void): void {
    const execute = () => {
        if (!life.aborted) {
            update();
        }
        return 0;
    };
    const nothing = () => undefined;
    const task = {
        name: TASK_NAME,
        engine: scene.surface.engine,
        execute,
        record: nothing,
        dispose: nothing,
        _passes: [],
    };
    const tasks = getFrameGraphTasks(getFrameGraph(scene));
    let isListed = false;
    onBeforeRender(scene, () => {
        if (life.aborted) {
            isListed &&= !removeTask(scene, task);
        } else if (!isListed || tasks[0]?.name !== TASK_NAME) {
            removeTask(scene, task);
            addTaskBefore(scene, task, tasks[0] ?? task);
            isListed = true;
        }
    });
}

/** A Lite camera and the scene's lights, as the driver takes them. */
export class CameraReader implements SceneCamera {
    position = vec3();
    view: ArrayLike<number> = [];
    projection: ArrayLike<number> = [];
    far = 0;
    pictureWidth = 0;
    pictureHeight = 0;
    shadowDistance = 0;
    toSun = NOWHERE;
    /** Toward the first directional light that casts shadows, or else the first; zero without any. */
    readonly toMainLight = vec3();

    read(scene: SceneContext, camera: Camera, shadowDistance: number): this {
        const [width, height] = [scene.surface.canvas.width || 1, scene.surface.canvas.height || 1];
        this.position = getCameraPosition(camera);
        this.view = getViewMatrix(camera);
        this.projection = getProjectionMatrix(camera, getEffectiveAspectRatio(camera, width, height));
        this.far = camera.farPlane;
        this.pictureWidth = Math.ceil(width * (camera.viewport?.width ?? 1));
        this.pictureHeight = Math.ceil(height * (camera.viewport?.height ?? 1));
        let casting = 0;
        let sun: DirectionalLight | undefined;
        for (const light of scene.lights) {
            casting += light.shadowGenerator ? 1 : 0;
            if (light.lightType === 'directional' && !sun?.shadowGenerator && (!sun || light.shadowGenerator)) {
                sun = light as DirectionalLight;
            }
        }
        this.shadowDistance = casting > 0 ? shadowDistance : 0;
        this.#aimAt(sun);
        this.toSun = casting === (sun?.shadowGenerator ? 1 : 0) ? this.toMainLight : NOWHERE;
        return this;
    }

    #aimAt(light: DirectionalLight | undefined): void {
        const {x, y, z} = light?.direction ?? NOWHERE;
        const turn = light?.worldMatrix ?? this.view;
        this.toMainLight.x = -((turn[0] as number) * x + (turn[4] as number) * y + (turn[8] as number) * z);
        this.toMainLight.y = -((turn[1] as number) * x + (turn[5] as number) * y + (turn[9] as number) * z);
        this.toMainLight.z = -((turn[2] as number) * x + (turn[6] as number) * y + (turn[10] as number) * z);
    }
}
