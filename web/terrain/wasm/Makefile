# Builds the WebAssembly modules into build/wasm/. scripts/build-web runs it from the top folder.
#
# core.wasm holds one terrain, and needs none of Emscripten's JavaScript. The others are fetched when they are needed,
# and added to a core that is running: each works in the core's memory and table, where src/wasm/layout.ts says.

SHELL := bash
.SHELLFLAGS := -o pipefail -c
EMSCRIPTEN ?= $(or $(KARST_DEPS),$(HOME)/.cache/karst)/emscripten/bin
export PATH := $(EMSCRIPTEN):$(PATH)
HERE := web/terrain/wasm
OUT := build/wasm

constant = $(shell sed -n 's/^export const $(1) = \([0-9]*\);/\1/p' web/terrain/src/wasm/layout.ts)

# A module exports the functions of its TypeScript interface.
exported = $(shell sed -nE 's/^    ((karst_|web_|malloc|free)[a-z0-9_]*):.*/$(2)--export=\1/p' $(1))
TO_LINKER := -Wl,
objects = $(patsubst %.c,$(OUT)/%.o,$(1))
under = $(shell find $(1) -name '*.c' | sort)

LIBRARY := $(call objects,$(filter-out src/core/mesh/adaptive/% src/core/world/bake/%,$(call under,src/core)))
CORE := $(filter-out %/erosion/simulate.o,$(LIBRARY)) $(call objects,$(call under,$(HERE)/core) \
    $(filter-out %/json.c,$(wildcard src/files/load/*.c)) src/files/image/decode.c src/files/image/radiance.c)
PART := $(LIBRARY) $(OUT)/$(HERE)/parts/memory.o
SCATTER := $(OUT)/$(HERE)/parts/scatter.o
WORLD := $(OUT)/$(HERE)/parts/world.o
LOOK := $(call objects,$(HERE)/parts/look.c $(addprefix src/files/,image/decode.c export/bake.c export/raster.c export/swatch.c))
RENDER := $(call objects,$(filter-out %/native.c %/window.c,$(call under,$(HERE)/render src/render src/wgsl))) $(OUT)/shaders.o

# The core module has a size limit, so only what loops over samples is compiled for speed.
OPTIMISE := -Oz
$(foreach hot,field query layers erosion,$(OUT)/src/core/$(hot)/%.o) $(OUT)/%.kernel.o: OPTIMISE := -Os
$(OUT)/src/core/erosion/%.kernel.o $(OUT)/src/render/textures/%.o: OPTIMISE := -O2
$(OUT)/src/core/query/ray.o $(OUT)/src/core/query/cast.kernel.o: OPTIMISE := -O2 -DKARST_WASM_BRANCHLESS
# The flags that results depend on are those of cmake/Targets.cmake. Clang is called directly, as emcc is slow to start.
LANGUAGE := -std=c11 -msimd128 -Isrc -Iinclude -I$(HERE) -D_DEFAULT_SOURCE -D_XOPEN_SOURCE=700
COMPILE = $(EMSCRIPTEN)/clang @$(OUT)/flags $(OPTIMISE) $(LANGUAGE) -flto -DNDEBUG -DKARST_WITHOUT_SCHEMA \
    -ffp-contract=off -fno-math-errno -fno-trapping-math -Wall -MMD -MP
# At -O2 the link would need a newer Binaryen than conda-forge's. Its libc comes built only with assertions, which cost
# nothing here; the other kind would take a minute to compile.
LINK = $(EMSCRIPTEN)/emcc -O1 --no-entry -Wl,--strip-all,--compress-relocations,--growable-table -sDEFAULT_TO_CXX=0 \
    -nolibc -lc-debug -sASSERTIONS=0 -sFILESYSTEM=0 -sSUPPORT_LONGJMP=0 -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH \
    -sSTACK_SIZE=1MB
# Takes the part's name in layout.ts, and that of the next in memory.
link_part = $(EMSCRIPTEN)/wasm-ld --no-entry --strip-all --compress-relocations --import-memory --import-table \
    --global-base=$(call constant,$(1)_BASE) --table-base=$(call constant,$(1)_TABLE) -z stack-size=262144 \
    --initial-memory=$(call constant,$(2)_BASE) $(patsubst --sysroot=%,-L%/lib/wasm32-emscripten,$(SYSROOT)) \
    -lc-debug -lcompiler_rt $(filter %.o,$^) -o $@
SYSROOT = $(filter --sysroot=%,$(file <$(OUT)/flags))

.DELETE_ON_ERROR:
.PHONY: modules tidy
modules: $(addprefix $(OUT)/,core.wasm render.mjs erosion.wasm scatter.wasm look.wasm world.wasm)

# For scripts/lint, as CMake knows nothing of these files.
tidy: $(OUT)/flags
	clang-tidy --quiet $(call under,$(HERE)) -- -target wasm32-unknown-emscripten $(SYSROOT) $(LANGUAGE) \
	    -fno-caret-diagnostics

# Under -nolibc, emcc does not build the allocator by itself.
$(OUT)/flags:
	mkdir -p $(@D)
	$(EMSCRIPTEN)/embuilder build sysroot libdlmalloc
	$(EMSCRIPTEN)/emcc --cflags >$@

$(OUT)/%.o: %.c $(HERE)/Makefile | $(OUT)/flags
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

$(OUT)/shaders.o: $(wildcard src/render/shaders/*.wgsl) | $(OUT)/flags
	cmake -DFOLDER=src/render/shaders -DEXTENSION=wgsl -DOUTPUT=$(OUT)/shaders.c -P cmake/EmbedText.cmake
	$(COMPILE) -c $(OUT)/shaders.c -o $@

$(OUT)/core.wasm: $(CORE) web/terrain/src/wasm/core.ts web/terrain/src/wasm/layout.ts
	$(LINK) -ldlmalloc -sGLOBAL_BASE=$(call constant,CORE_BASE) -sINITIAL_HEAP=1MB \
	    $(call exported,web/terrain/src/wasm/core.ts,$(TO_LINKER)) $(filter %.o,$^) -o $@
	$(EMSCRIPTEN)/wasm-opt -Oz --detect-features --strip-target-features $@ -o $@

$(OUT)/erosion.wasm: $(PART) web/terrain/src/wasm/layout.ts
	$(call link_part,EROSION,SCATTER) --export=karst_simulate_erosion

$(OUT)/scatter.wasm: $(PART) $(SCATTER) web/terrain/src/wasm/layout.ts web/terrain/src/wasm/scatter.ts
	$(call link_part,SCATTER,LOOK) $(call exported,web/terrain/src/wasm/scatter.ts)

$(OUT)/look.wasm: $(PART) $(LOOK) web/terrain/src/wasm/layout.ts web/terrain/src/engines/look.ts
	$(call link_part,LOOK,WORLD) $(call exported,web/terrain/src/engines/look.ts)

$(OUT)/world.wasm: $(PART) $(WORLD) web/terrain/src/wasm/layout.ts web/terrain/src/wasm/world.ts
	$(call link_part,WORLD,CORE) $(call exported,web/terrain/src/wasm/world.ts)

$(OUT)/render.mjs: $(PART) $(RENDER) $(wildcard $(HERE)/render/*.js) web/terrain/src/render/module.ts \
    web/terrain/src/wasm/layout.ts
	$(LINK) -sUSE_WEBGPU -sIMPORTED_MEMORY -sINITIAL_MEMORY=$(call constant,EROSION_BASE) \
	    -sTABLE_BASE=$(call constant,RENDER_TABLE) -sMALLOC=none \
	    -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0 -sINCOMING_MODULE_JS_API=instantiateWasm,wasmMemory \
	    -sEXPORTED_RUNTIME_METHODS=WebGPU --js-library $(HERE)/render/imports.js --post-js $(HERE)/render/views.js \
	    $(call exported,web/terrain/src/render/module.ts,$(TO_LINKER)) $(filter %.o,$^) -o $@

-include $(patsubst %.o,%.d,$(sort $(PART) $(CORE) $(SCATTER) $(LOOK) $(WORLD) $(RENDER)))
