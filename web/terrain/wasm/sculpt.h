/** sculpt.wasm reads sculpt files. Only core.wasm calls it, through the Makefile's sculpt_WRAPPED. */
