/** The editor that `karst dev` and the Vite plugin serve at /@karst/viewer/. */
import {render} from 'preact';
import {Editor} from './editor.js';
import {App} from './ui/app.js';
import {listenToKeys} from './ui/keys.js';

const editor = new Editor();
listenToKeys(editor);
render(<App editor={editor} />, document.body);
