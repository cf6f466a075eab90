// Karst's own renderer, which draws again after each save.
import {createRenderer} from 'karst-terrain/render';
import {watchTerrain} from 'karst-terrain/watch';

const [canvas, output] = [document.querySelector('canvas'), document.querySelector('output')];
let [loads, looks, changes] = [0, 0, 0];

await watchTerrain('terrain/island.terrain.json', {hot: import.meta.hot}, async (terrain) => {
    output.value = `${terrain.heightAt(0, 0).toFixed(2)} m at the origin`;
    const renderer = await createRenderer(canvas, terrain);
    const draw = () => {
        renderer.draw();
        output.value = `${terrain.heightAt(0, 0).toFixed(2)} m, after ${loads} loads and ${looks} looks, and ${changes} changes`;
    };
    terrain.onLookChange(() => {
        looks++;
        draw();
    });
    terrain.onChange(() => {
        changes++;
        draw();
    });
    loads++;
    draw();
});
