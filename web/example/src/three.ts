// The same in three.js, where north is -Z.
import {loadTerrain} from 'karst-terrain';
import {createThreeTerrain} from 'karst-terrain/three';
import {Color, DirectionalLight, Fog, HemisphereLight, PerspectiveCamera, Scene, WebGLRenderer} from 'three';
import {OrbitControls} from 'three/addons/controls/OrbitControls.js';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const renderer = new WebGLRenderer({canvas, antialias: true});
renderer.shadowMap.enabled = true;

const scene = new Scene();
scene.background = new Color('#b4cde6');
scene.fog = new Fog(scene.background, 150, 900);

const camera = new PerspectiveCamera(60, 1, 0.5, 2000);
camera.position.set(0, 70, 160);

const sun = new DirectionalLight('white', 3);
sun.position.set(-200, 280, 120);
sun.castShadow = true;
sun.shadow.normalBias = 1.5;
sun.shadow.mapSize.set(1024, 1024);
Object.assign(sun.shadow.camera, {left: -300, right: 300, top: 300, bottom: -300, far: 800});

const field = await createThreeTerrain(await loadTerrain('terrain/island.terrain.json'));
scene.add(sun, new HemisphereLight('#b4cde6', '#554433'), field);

function draw(): void {
    renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
    camera.aspect = canvas.clientWidth / canvas.clientHeight;
    camera.updateProjectionMatrix();
    renderer.render(scene, camera);
}

new OrbitControls(camera, canvas).addEventListener('change', draw);
window.addEventListener('resize', draw);
draw();
console.info('chunks:', field.visibleChunks, 'of', field.chunkCount, 'draw calls:', field.drawCalls);
