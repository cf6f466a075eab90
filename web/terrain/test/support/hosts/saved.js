// A saved game of the shore, for a terrain that is being drawn already.
import {createObjects} from 'karst-terrain/objects';
import {openSave} from 'karst-terrain/save';

/** It has a pit at 4, -14 and a second rock at 3, 10, in Karst's axes. */
export async function openSavedGame(terrain, load, name) {
    const played = await load(name);
    const save = await openSave(played, name);
    played.dab({tool: 'lower', position: {x: 4, y: 0, z: -14}, radius: 5, strength: 8});
    (await createObjects(played)).place('rocks', {position: {x: 3, z: 10}, scale: 5});
    played.commit();
    await save.write();
    played.dispose();
    await openSave(terrain, name);
}
