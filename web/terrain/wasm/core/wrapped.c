/**
 * The linker turns each call of a function in the Makefile's WRAPPED into one of `__wrap_NAME`. This makes those
 * imports, which src/wasm/runtime.ts passes on to a library, so that core.wasm need not carry the function.
 */
#include "core/commit/sculpt_file.h"
#include "core/paging/world.h"
#include "core/tile/baked.h"
#include "core/tile/squares.h"
#include "core/voxel/body/body.h"

// The linker learns an import's type only from a use of it, and the calls still have the old name when it looks.
#define IN_LIBRARY(name)                                                                                               \
    __attribute__((import_module("library"), import_name(#name))) __typeof__(name) __wrap_##name;                      \
    __attribute__((used)) static __typeof__(name) *const use_of_##name = __wrap_##name;

#ifdef WEB_EACH_WRAPPED
WEB_EACH_WRAPPED
#endif
