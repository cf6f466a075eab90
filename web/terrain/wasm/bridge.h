/**
 * What the C under web/terrain/wasm/ shares. Its `web_` functions are for TypeScript, where src/wasm/core.ts and
 * src/render/module.ts declare them. They take plain numbers and report plain numbers, so that TypeScript needs to
 * know the layout of few structs.
 */
#ifndef KARST_WEB_BRIDGE_H
#define KARST_WEB_BRIDGE_H

#include "core/base/error.h"
#include "karst/document.h"

#define WEB_IMPORT(name) __attribute__((import_module("karst"), import_name(name)))

/** Hands TypeScript one record, for the call that is running. A call may report any number of them. */
WEB_IMPORT("report") void web_report(const double *numbers, size_t count);
#define REPORT(...) web_report((const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double))
#define ADDRESS(pointer) ((double)(uintptr_t)(pointer))
#define XYZ(vector) (vector).x, (vector).y, (vector).z
#define REGION(region) (region).x, (region).z, (region).width, (region).depth

/** One thread, with warnings, progress and the cache left to TypeScript. In the core module alone. */
const karst_host *web_host(void);

#endif
