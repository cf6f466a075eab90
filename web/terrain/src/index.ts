export {KarstError, type Place, type Problem} from './error.js';
