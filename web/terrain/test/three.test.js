// What karst-terrain/three does without a GPU. web/test/installed.test.js looks at its pictures.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {loadTerrain} from 'karst-terrain';
import {createThreeTerrain} from 'karst-terrain/three';
import {Box3, PerspectiveCamera, Raycaster, Vector3} from 'three';
import {RAMP} from './support/fixtures.js';

async function rampInThree() {
    const terrain = await loadTerrain(RAMP.document, {files: {'ramp.r32': RAMP.heights}, worker: false});
    const object = await createThreeTerrain(terrain, {castShadows: false, textureSize: 64});
    const camera = new PerspectiveCamera(90, 1, 0.1, 500);
    camera.position.set(0, 15, -1);
    camera.updateMatrixWorld();
    const shown = () => {
        object.update(camera);
        return object.children[0].children.filter(({visible}) => visible);
    };
    return {terrain, object, shown};
}

const boxAround = (meshes) => meshes.reduce((box, mesh) => box.expandByObject(mesh), new Box3());

test('north is -Z, for queries, picking and the chunks that are left after culling', async () => {
    const {object, shown} = await rampInThree();
    assert.equal(object.heightAt(4, -8), 12);
    const [hit] = new Raycaster(new Vector3(4, 50, -8), new Vector3(0, -1, 0)).intersectObject(object);
    assert.deepEqual(hit.point.toArray(), [4, 12, -8]);
    const meshes = shown();
    assert.ok(meshes.length === object.visibleChunks && meshes.length <= 8, `${meshes.length} chunks`);
    assert.deepEqual([boxAround(meshes).min.z, boxAround(meshes).max.z], [-32, 0]);
    const vertices = () => shown().reduce((sum, {geometry}) => sum + geometry.attributes.position.count, 0);
    object.lodBias = 100;
    const fine = vertices();
    object.lodBias = 0.1;
    assert.ok(vertices() < fine / 2);
});

test('the ground under an overhang keeps its own colour', async () => {
    const brushes = [{mode: 'fill', position: [0, 34, 0], innerRadius: 5, paint: {layer: 'rock'}}];
    const layers = [
        {name: 'grass', color: [0, 1, 0]},
        {name: 'rock', color: [1, 0, 0]},
    ];
    const terrain = await loadTerrain(
        {...RAMP.document, layers, brushes},
        {files: {'ramp.r32': RAMP.heights}, worker: false},
    );
    assert.equal(terrain.layerAt(0, 0), 1);
    const {data} = (await createThreeTerrain(terrain, {textureSize: 64})).material.map.image;
    const middle = 4 * (32 * 64 + 32);
    assert.deepEqual([...data.subarray(middle, middle + 3)], [0, 255, 0]);
});

test('meshes follow a commit, caves included, and go with the terrain', async () => {
    const {terrain, object, shown} = await rampInThree();
    const before = boxAround(shown());
    const id = terrain.addBrush({mode: 'fill', position: [8, 34, 24], innerRadius: 5, paint: {layer: 'rock'}});
    terrain.commit();
    assert.ok(Math.abs(boxAround(shown()).max.y - 39) < 0.1);
    assert.equal(shown().filter(({material}) => Array.isArray(material)).length, 1);
    terrain.removeBrush(id);
    terrain.commit();
    assert.deepEqual(boxAround(shown()), before);
    terrain.dispose();
    assert.deepEqual(object.children[0].children, []);
});
