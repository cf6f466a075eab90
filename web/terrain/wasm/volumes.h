/** volumes.wasm meshes free-standing volumes. Only core.wasm calls it, through the Makefile's volumes_WRAPPED. */
