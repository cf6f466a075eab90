/* global Module, updateMemoryViews */
// Appended to Emscripten's JavaScript, which must be told when the core module has grown their memory.
Module.updateMemoryViews = updateMemoryViews;
