# Builds the two WebAssembly modules into build/wasm/. scripts/build-web runs it from the top folder.
#
# core.wasm holds one terrain, and needs none of Emscripten's JavaScript. render.wasm is added to a core that is
# running: it works in the core's memory, below CORE_BASE, and its functions take the table from RENDER_TABLE on.

SHELL := bash
.SHELLFLAGS := -o pipefail -c
EMSCRIPTEN ?= $(or $(KARST_DEPS),$(HOME)/.cache/karst)/emscripten/bin
export PATH := $(EMSCRIPTEN):$(PATH)
HERE := web/terrain/wasm
OUT := build/wasm

constant = $(shell sed -n 's/^export const $(1) = \([0-9]*\);/\1/p' web/terrain/src/wasm/layout.ts)
CORE_BASE := $(call constant,CORE_BASE)
RENDER_TABLE := $(call constant,RENDER_TABLE)

# A module exports the functions of its TypeScript interface.
exported = $(shell sed -nE 's/^    ((karst_|web_|malloc|free)[a-z0-9_]*):.*/-Wl,--export=\1/p' $(1))
objects = $(patsubst %.c,$(OUT)/%.o,$(1))
under = $(shell find $(1) -name '*.c' | sort)

LIBRARY := $(call objects,$(call under,src/core))
CORE := $(call objects,$(call under,$(HERE)/core) $(filter-out %/json.c,$(wildcard src/files/load/*.c)) \
    $(addprefix src/files/,image/decode.c image/radiance.c export/bake.c export/raster.c export/swatch.c))
RENDER := $(call objects,$(filter-out %/native.c,$(call under,$(HERE)/render src/render src/wgsl))) $(OUT)/shaders.o

# The flags that results depend on are those of cmake/Targets.cmake. Clang is called directly, as emcc is slow to start.
OPTIMISE := -Os
$(addprefix $(OUT)/,src/core/document/%.o src/core/terrain/%.o src/files/load/%.o src/wgsl/%.o $(HERE)/%.o): OPTIMISE := -Oz
$(OUT)/%.kernel.o $(OUT)/src/render/textures/%.o: OPTIMISE := -O2
LANGUAGE := -std=c11 -msimd128 -Isrc -Iinclude -I$(HERE) -D_DEFAULT_SOURCE -D_XOPEN_SOURCE=700
COMPILE = $(EMSCRIPTEN)/clang @$(OUT)/flags $(OPTIMISE) $(LANGUAGE) -flto -DNDEBUG -ffp-contract=off -fno-math-errno \
    -fno-trapping-math -Wall -MMD -MP
# At -O2 the link would need a newer Binaryen than conda-forge's.
LINK = $(EMSCRIPTEN)/emcc -O1 --no-entry -Wl,--strip-all,--compress-relocations,--growable-table -sDEFAULT_TO_CXX=0 \
    -sASSERTIONS=0 -sFILESYSTEM=0 -sSUPPORT_LONGJMP=0 -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sSTACK_SIZE=1MB

.DELETE_ON_ERROR:
.PHONY: modules tidy
modules: $(OUT)/core.wasm $(OUT)/render.mjs

# For scripts/lint, as CMake knows nothing of these files.
tidy: $(OUT)/flags
	clang-tidy --quiet $(call under,$(HERE)) -- -target wasm32-unknown-emscripten $(filter --sysroot=%,$(file <$<)) \
	    $(LANGUAGE) 2>&1 | sed -E '/^[0-9]+ warnings? generated\.$$/d'

$(OUT)/flags:
	mkdir -p $(@D)
	$(EMSCRIPTEN)/embuilder build sysroot
	$(EMSCRIPTEN)/emcc --cflags >$@

$(OUT)/%.o: %.c $(HERE)/Makefile | $(OUT)/flags
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

$(OUT)/shaders.o: $(wildcard src/render/shaders/*.wgsl) | $(OUT)/flags
	cmake -DFOLDER=src/render/shaders -DEXTENSION=wgsl -DOUTPUT=$(OUT)/shaders.c -P cmake/EmbedText.cmake
	$(COMPILE) -c $(OUT)/shaders.c -o $@

$(OUT)/core.wasm: $(CORE) $(LIBRARY) web/terrain/src/wasm/core.ts web/terrain/src/wasm/layout.ts
	$(LINK) -sGLOBAL_BASE=$(CORE_BASE) -sINITIAL_HEAP=1MB $(call exported,web/terrain/src/wasm/core.ts) \
	    $(filter %.o,$^) -o $@

$(OUT)/render.mjs: $(RENDER) $(LIBRARY) $(wildcard $(HERE)/render/*.js) web/terrain/src/render/module.ts | $(OUT)/core.wasm
	$(LINK) -sUSE_WEBGPU -sIMPORTED_MEMORY -sINITIAL_MEMORY=$(CORE_BASE) -sTABLE_BASE=$(RENDER_TABLE) -sMALLOC=none \
	    -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0 -sINCOMING_MODULE_JS_API=instantiateWasm,wasmMemory \
	    -sEXPORTED_RUNTIME_METHODS=WebGPU --js-library $(HERE)/render/imports.js --post-js $(HERE)/render/views.js \
	    $(call exported,web/terrain/src/render/module.ts) $(filter %.o,$^) -o $@

-include $(patsubst %.o,%.d,$(LIBRARY) $(CORE) $(RENDER))
