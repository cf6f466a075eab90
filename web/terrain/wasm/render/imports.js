/* global addToLibrary */
// Tells Emscripten that these imports are expected. src/render/module.ts supplies them.
addToLibrary({report: 0, coreMalloc: 0, coreFree: 0});
