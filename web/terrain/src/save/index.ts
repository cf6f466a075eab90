export {deleteSave, openSave, type Save} from './save.js';
