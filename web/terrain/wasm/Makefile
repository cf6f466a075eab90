# Builds the WebAssembly into build/wasm/, and its bindings into src/wasm/bindings.ts. scripts/build-web runs it from the
# top folder, and docs/architecture.md explains it.
#
# core.wasm is the program. The other modules are shared libraries, which a page fetches only when it needs them.
# A module NAME is made of NAME_SOURCES, which are files and folders, and of any folder NAME beside this file. A header
# NAME.h here declares what TypeScript may call in it, if core.h does not.

SHELL := bash
.SHELLFLAGS := -o pipefail -c
EMSCRIPTEN ?= $(or $(KARST_DEPS),$(HOME)/.cache/karst)/emscripten/bin
NODE := $(shell command -v node)
export PATH := $(EMSCRIPTEN):$(PATH)
HERE := web/terrain/wasm
OUT := build/wasm
BINDINGS := web/terrain/src/wasm/bindings.ts

# Parts of core. Their sources are left out of core.wasm, and calls between them and it are linked at run time.
PARTS += detail
detail_SOURCES := src/core/detail/refine.c $(wildcard src/core/detail/*.kernel.c)
PARTS += objects
objects_SOURCES := src/core/objects
PARTS += paging
paging_SOURCES := $(addprefix src/core/,paging terrain/world.c tile/baked.c tile/format tile/index.c)
PARTS += physics
physics_SOURCES := src/core/physics
PARTS += rules
PARTS += save
save_SOURCES := $(addprefix src/core/commit/,save.c resample.c)
PARTS += sculpt
sculpt_SOURCES := $(addprefix src/core/commit/,sculpt_file.c resample.c)
PARTS += volumes
volumes_SOURCES := $(addprefix src/core/voxel/body/,block.c build.c field.c)
PARTS += water
water_SOURCES := $(addprefix src/core/drainage/,descend.kernel.c drainage.c passes.c watershed.c) \
    $(addprefix src/core/tile/,flood.c water.c) \
    $(filter-out $(addprefix src/core/water/,query.c query.kernel.c ray.c release.c),$(wildcard src/core/water/*.c))
$(OUT)/src/core/commit/rebrush.o: LANGUAGE += -DKARST_FETCHES_WATER

# Libraries on top of core. Each has its own copy of what it needs of core, and core.wasm never calls them.
ADDITIONS += bitmaps
bitmaps_SOURCES := $(addprefix src/files/image/,bitmap.c radiance.c)
ADDITIONS += draw
ADDITIONS += editor
editor_SOURCES := src/geo/paths/brush_keys.c
ADDITIONS += render
render_SOURCES = $(filter-out %/native.c %/window.c,$(call under,src/render src/wgsl src/files/model/actor))
render_WRAPPED := karst_slices_upload karst_gpu_prototype_create # See render/sharing.c.
ADDITIONS += shading
shading_SOURCES := src/wgsl
ADDITIONS += sky
sky_SOURCES := $(addprefix src/render/light/,atmosphere.c dome.c panorama.c)

core_SOURCES = $(filter-out %/json.c,$(call under,src/files/load)) src/files/disk/loader.c src/files/image/tiff_samples.c
LIBRARIES := $(PARTS) $(ADDITIONS)
MODULES := core $(LIBRARIES)
# These are large enough to gain from packed/packed.c, which adds 3 kB.
PACKED := core draw render shading

under = $(sort $(shell find $(1) -name '$(or $(2),*.c)'))
objects = $(patsubst %.c,$(OUT)/%.o,$(if $(strip $(1)),$(call under,$(1))))
listed = $(strip $(foreach list,$(filter %.exports,$(1)),$(file <$(list))))
TO_LINKER := -Wl,
LZMA := /usr/include/lzma

# Modules are offered all of src/core, and the linker keeps what their exports reach.
SHARED := $(call objects,src/core src/files/image/decode.c)
$(foreach name,$(MODULES),$(eval $(name)_OBJECTS := $(call objects,$($(name)_SOURCES) $(wildcard $(HERE)/$(name)))))
render_OBJECTS += $(OUT)/shaders.o
OBJECTS := $(SHARED) $(foreach name,$(MODULES),$($(name)_OBJECTS))
IN_PARTS := $(foreach name,$(PARTS),$($(name)_OBJECTS))
IN_CORE := $(filter-out $(IN_PARTS),$(SHARED) $(core_OBJECTS))
DECLARED := $(foreach name,$(MODULES),$(if $(wildcard $(HERE)/$(name).h),$(name)))

# A page that only queries has a size limit, so only the hottest loops are compiled for speed.
matching = $(foreach pattern,$(1),$(or $(filter $(OUT)/src/$(pattern),$(OBJECTS)),\
    $(warning Nothing in src/ matches $(pattern); name its new place in $(HERE)/Makefile, or it is compiled for size)))
OPTIMISE := -Oz
$(call matching,$(addprefix core/query/,layers.o sweep.o contact.o caves/cast.o)): OPTIMISE := -Os
$(call matching,$(addprefix core/,scatter/place.o scatter/query.o mesh/mesh.o mesh/chunks.o)): OPTIMISE := -Os
$(call matching,core/draw/% $(addprefix core/water/,carve.o fords.o ramps.o sections.o) core/objects/%): OPTIMISE := -O2
$(call matching,$(addprefix core/model/,impostor.o cutout.o paint_%)): OPTIMISE := -O2
$(call matching,core/erosion/% %.kernel.o): OPTIMISE := -Os
$(call matching,core/erosion/%.kernel.o core/detail/%.kernel.o core/detail/refine.o core/base/image_resampler.o core/material/slice.o core/material/wave_noise.o): OPTIMISE := -O2
$(call matching,%/ray.kernel.o %/cast.kernel.o %/cast_wave.kernel.o): OPTIMISE := -O2 -DKARST_WASM_BRANCHLESS
$(call matching,$(addprefix core/water/,distance.kernel.o ramps.kernel.o sections.kernel.o table.kernel.o)): OPTIMISE := -O2
$(call matching,%/query/point.kernel.o core/objects/%.kernel.o): OPTIMISE := -O2

# The flags that results depend on are those of cmake/Targets.cmake. Clang is called directly, as emcc is slow to start.
LANGUAGE := -std=c11 -msimd128 -Isrc -Iinclude -I$(HERE) -I$(OUT)/generated -D_DEFAULT_SOURCE -D_XOPEN_SOURCE=700 \
    -isystem $(shell pkg-config --variable=includedir stb)
CLANG = $(EMSCRIPTEN)/clang $(strip $(file <$(OUT)/flags)) $(LANGUAGE)
SYSROOT = $(patsubst --sysroot=%,%,$(filter --sysroot=%,$(CLANG)))
COMPILE = $(shell command -v ccache) $(CLANG) $(OPTIMISE) -flto -fPIC -DNDEBUG -DKARST_WITHOUT_SCHEMA \
    -ffp-contract=off -fno-math-errno -fno-trapping-math -Wall -MMD -MP
# At -O2 the link would need a newer Binaryen than conda-forge's. Its libc comes built only with assertions, which cost
# nothing here.
EMCC := $(EMSCRIPTEN)/emcc -O1 --no-entry -sDEFAULT_TO_CXX=0 -nolibc -lc-debug -lemmalloc -sASSERTIONS=0 -sFILESYSTEM=0 \
    -sSUPPORT_LONGJMP=0 -sALLOW_MEMORY_GROWTH
# Prints what some libraries import, one name a line.
IMPORTS := $(NODE) $(HERE)/tools/imports.js
SYMBOLS := $(EMSCRIPTEN)/llvm-nm --quiet --extern-only --just-symbol-name
# Takes standard input, and leaves the target alone when that is what it holds, so that nothing is linked again.
UPDATE = cat >$@.new && { cmp -s $@.new $@ && rm $@.new || mv $@.new $@; }

.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:
.PHONY: modules bindings tidy
modules: $(PACKED:%=$(OUT)/packed/%.wasm) $(patsubst %,$(OUT)/%.wasm,$(filter-out $(PACKED),$(MODULES))) $(OUT)/glue/render.mjs
	rm -rf $(OUT)/shipped
	install -D --mode 644 --target-directory $(OUT)/shipped $(filter %.wasm,$^)

# These two are for scripts/lint too, as CMake knows nothing of these files.
bindings: $(OUT)/flags
	$(NODE) $(HERE)/tools/generate.js web/terrain/src $(BINDINGS) $(OUT) '$(strip $(DECLARED))' $(CLANG)

# packed.c is left out, as clang-tidy is older than #embed.
tidy: $(OUT)/flags
	clang-tidy --quiet $(filter-out %/packed.c,$(call under,$(HERE))) -- -target wasm32-unknown-emscripten \
	    --sysroot=$(SYSROOT) $(LANGUAGE) -fno-caret-diagnostics

# Under -nolibc, emcc does not build the allocator by itself.
$(OUT)/flags: $(HERE)/Makefile
	mkdir -p $(@D)
	$(EMSCRIPTEN)/embuilder build sysroot libemmalloc
	$(EMSCRIPTEN)/emcc --cflags >$@

$(OUT)/%.o: %.c $(HERE)/Makefile | $(OUT)/flags
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

LAYOUTS := $(OUT)/generated/render/wgsl_layouts.h
$(LAYOUTS): $(call under,src/render/shaders,*.wgsl) cmake/WgslLayouts.cmake
	cmake -DOUTPUT=$(abspath $@) -P cmake/WgslLayouts.cmake

$(render_OBJECTS) tidy: | $(LAYOUTS)

$(OUT)/shaders.o: $(call under,src/render/shaders,*.wgsl) $(HERE)/Makefile | $(OUT)/flags
	cmake -DFOLDER=src/render/shaders -DEXTENSION=wgsl -DOUTPUT=$(OUT)/shaders.c -P cmake/EmbedText.cmake
	$(COMPILE) -c $(OUT)/shaders.c -o $@

$(ADDITIONS:%=$(OUT)/%.exports): $(OUT)/%.exports: bindings
	<$(OUT)/$*.calls $(UPDATE)

# A part exports those of its functions that TypeScript, core or another part names.
$(PARTS:%=$(OUT)/%.exports): $(OUT)/%.exports: bindings $(IN_CORE) $(IN_PARTS)
	@{ cat $(DECLARED:%=$(OUT)/%.calls); $(SYMBOLS) --undefined-only $(filter-out $($*_OBJECTS),$(filter %.o,$^)); } | \
	    grep -xFf <($(SYMBOLS) --defined-only $($*_OBJECTS)) | sort -u | $(UPDATE)

$(OUT)/in_parts: $(PARTS:%=$(OUT)/%.exports)
	cat $^ | $(UPDATE)

$(OUT)/core.exports: bindings $(OUT)/in_parts $(LIBRARIES:%=$(OUT)/%.wasm)
	{ cat $(OUT)/core.calls; $(IMPORTS) $(filter %.wasm,$^); } | sed -E '/^(wgpu|script_)/d' | grep -vxFf $(OUT)/in_parts | $(UPDATE)

# A library has its own copy of the C library, so that a page that only queries downloads none of that. It takes only the
# heap from the program. Emscripten compiles that copy once, in a minute.
$(OUT)/libc.a: | $(OUT)/flags
	$(EMSCRIPTEN)/embuilder --pic build libc
	cp $(SYSROOT)/lib/wasm32-emscripten/pic/libc.a $@

$(ADDITIONS:%=$(OUT)/%.wasm): $(SHARED)
$(LIBRARIES:%=$(OUT)/%.wasm): $(OUT)/%.wasm: $(OUT)/%.exports $$($$*_OBJECTS) $(OUT)/libc.a
	$(EMSCRIPTEN)/wasm-ld -shared --experimental-pic -Bsymbolic --no-export-dynamic --unresolved-symbols=import-dynamic \
	    --strip-all --compress-relocations $(addprefix --export=,$(call listed,$^)) $(addprefix --wrap=,$($*_WRAPPED)) \
	    $(filter %.o,$^) $(OUT)/libc.a $(SYSROOT)/lib/wasm32-emscripten/libcompiler_rt.a -o $@

$(OUT)/core.wasm: $(OUT)/core.exports $(OUT)/in_parts $(IN_CORE)
	$(EMCC) -sSTACK_SIZE=1MB -sINITIAL_HEAP=1MB -sALLOW_TABLE_GROWTH -Wl,--strip-all,--compress-relocations \
	    -Wl,--allow-undefined-file=$(OUT)/in_parts -Wno-js-compiler -sWARN_ON_UNDEFINED_SYMBOLS=0 \
	    $(addprefix $(TO_LINKER)--export=,malloc memalign free __stack_pointer $(call listed,$^)) $(filter %.o,$^) -o $@
	$(EMSCRIPTEN)/wasm-opt --gufa -Oz -Oz --traps-never-happen --low-memory-unused --zero-filled-memory \
	    --detect-features --strip-target-features $@ -o $@

$(OUT)/packed/%.wasm: $(OUT)/%.wasm $(HERE)/packed/packed.c
	@mkdir -p $(@D)
	xz --format=lzma --lzma1=preset=9e,dict=4MiB,pb=0,nice=64 <$< >$@.lzma
	$(CLANG) -Os -flto -isystem $(LZMA) -Wno-c23-extensions --embed-dir=. \
	    '-DPACKED_FILE="$@.lzma"' -DUNPACKED_SIZE=$$(wc -c <$<) -c $(HERE)/packed/packed.c -o $@.o
	$(CLANG) -Os -flto -D_LZMA_SIZE_OPT -c $(LZMA)/LzmaDec.c -o $@.decoder.o
	$(EMSCRIPTEN)/wasm-ld --no-entry --strip-all --compress-relocations $@.o $@.decoder.o $(OUT)/libc.a -o $@

$(OUT)/webgpu.calls: $(OUT)/render.wasm
	$(IMPORTS) $< | sed -n 's/^wgpu/_&/p' | $(UPDATE)

# Emscripten's JavaScript for the functions of webgpu.h that the renderer calls. It is written for an empty program, and
# src/render/webgpu.ts gives it core.wasm instead. Bundlers look for the .wasm of its name, so that has to exist.
$(OUT)/glue/render.mjs: $(OUT)/webgpu.calls $(HERE)/render/views.js $(HERE)/Makefile
	@mkdir -p $(@D)
	$(EMCC) -sUSE_WEBGPU -sIMPORTED_MEMORY -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0 -sEXPORTED_FUNCTIONS=@$< \
	    -sINCOMING_MODULE_JS_API=instantiateWasm,wasmMemory -sEXPORTED_RUNTIME_METHODS=WebGPU \
	    --post-js $(HERE)/render/views.js -xc /dev/null -o $@
	sed -i "s|URL('render.wasm'|URL('../wasm/render.wasm'|" $@

-include $(OBJECTS:.o=.d)
