export {watchTerrain, type AssetEvents, type ShowTerrain, type WatchOptions} from './watch.js';
