# Builds the WebAssembly into build/wasm/, and its bindings into src/wasm/bindings.ts. scripts/build-web runs it from the
# top folder, and docs/architecture.md explains it.
#
# core.wasm is the program. Each of LIBRARIES is a shared library, which a page fetches only when it needs it.
# A module NAME is declared by NAME.h, and has any C of its own in the folder NAME, both beside this file.

SHELL := bash
.SHELLFLAGS := -o pipefail -c
EMSCRIPTEN ?= $(or $(KARST_DEPS),$(HOME)/.cache/karst)/emscripten/bin
NODE := $(shell command -v node)
export PATH := $(EMSCRIPTEN):$(PATH)
HERE := web/terrain/wasm
OUT := build/wasm
BINDINGS := web/terrain/src/wasm/bindings.ts
LIBRARIES := bitmaps look paging objects render sculpt volumes
MODULES := core $(LIBRARIES)

under = $(sort $(shell find $(1) -name '$(or $(2),*.c)'))
objects = $(patsubst %.c,$(OUT)/%.o,$(1))
listed = $(strip $(foreach list,$(filter %.exports,$(1)),$(file <$(list))))
TO_LINKER := -Wl,

# Modules are offered all of src/core, and the linker keeps what their exports reach.
SHARED := $(call objects,$(call under,src/core) src/files/image/decode.c)
core_OBJECTS := $(call objects,$(call under,$(HERE)/core) $(filter-out %/json.c,$(call under,src/files/load)) \
    src/files/image/tiff_samples.c)
bitmaps_OBJECTS := $(call objects,$(call under,$(HERE)/bitmaps) $(addprefix src/files/image/,bitmap.c radiance.c))
look_OBJECTS := $(call objects,$(call under,$(HERE)/look) $(addprefix src/files/export/,bake.c raster.c swatch.c))
render_OBJECTS := $(OUT)/shaders.o \
    $(call objects,$(filter-out %/native.c %/window.c,$(call under,$(HERE)/render src/render src/wgsl)))
OBJECTS := $(SHARED) $(foreach module,$(MODULES),$($(module)_OBJECTS))
# These three get only a part, and call the rest in core.wasm instead of having a second copy.
paging_CORE := $(call objects,$(call under,src/core/paging src/core/tile/format) \
    $(addprefix src/core/,document/document.c terrain/world.c tile/baked.c tile/squares.c))
sculpt_CORE := $(call objects,$(addprefix src/core/commit/,sculpt_file.c resample.c))
volumes_CORE := $(call objects,$(addprefix src/core/voxel/body/,block.c build.c field.c))
# core.wasm calls these in the library. Only a terrain that has loaded it may reach them.
paging_WRAPPED := $(addprefix karst_,baked_read baked_read_maps resident_lift squares_read squares_widen \
    visit_changed_tiles world_levels_over world_note_change)
sculpt_WRAPPED := karst_sculpt_file_check karst_sculpt_file_queue
volumes_WRAPPED := $(addprefix karst_body_,build move_sampler sample_unedited solids_make)
WRAPPED := $(foreach library,$(LIBRARIES),$($(library)_WRAPPED))

# A page that only queries has a size limit, so only the hottest loops are compiled for speed.
matching = $(foreach pattern,$(1),$(or $(filter $(OUT)/src/$(pattern),$(OBJECTS)),\
    $(warning Nothing in src/ matches $(pattern); name its new place in $(HERE)/Makefile, or it is compiled for size)))
OPTIMISE := -Oz
$(call matching,$(addprefix core/query/,layers.o sweep.o contact.o caves/cast.o)): OPTIMISE := -Os
$(call matching,core/objects/%): OPTIMISE := -O2
$(call matching,core/erosion/% %.kernel.o): OPTIMISE := -Os
$(call matching,core/erosion/%.kernel.o core/base/image_resampler.o core/material/slice.o): OPTIMISE := -O2
$(call matching,%/ray.o %/cast.kernel.o): OPTIMISE := -O2 -DKARST_WASM_BRANCHLESS
$(call matching,%/query/point.kernel.o): OPTIMISE := -O2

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
# Takes standard input, and leaves the target alone when that is what it holds, so that nothing is linked again.
UPDATE = cat >$@.new && { cmp -s $@.new $@ && rm $@.new || mv $@.new $@; }

.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:
.PHONY: modules bindings tidy
modules: $(MODULES:%=$(OUT)/%.wasm) $(OUT)/glue/render.mjs

# These two are for scripts/lint too, as CMake knows nothing of these files.
bindings: $(OUT)/flags
	$(NODE) $(HERE)/tools/generate.js web/terrain/src $(BINDINGS) $(OUT) '$(MODULES)' $(CLANG)

tidy: $(OUT)/flags
	clang-tidy --quiet $(call under,$(HERE)) -- -target wasm32-unknown-emscripten \
	    --sysroot=$(SYSROOT) $(LANGUAGE) -fno-caret-diagnostics

# Under -nolibc, emcc does not build the allocator by itself.
$(OUT)/flags: $(HERE)/Makefile
	mkdir -p $(@D)
	$(EMSCRIPTEN)/embuilder build sysroot libemmalloc
	$(EMSCRIPTEN)/emcc --cflags >$@

$(OUT)/%.o: %.c $(HERE)/Makefile | $(OUT)/flags
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

$(OUT)/$(HERE)/core/wrapped.o: LANGUAGE += '-DWEB_EACH_WRAPPED=$(patsubst %,IN_LIBRARY(%),$(WRAPPED))'

LAYOUTS := $(OUT)/generated/render/wgsl_layouts.h
$(LAYOUTS): $(call under,src/render/shaders,*.wgsl) cmake/WgslLayouts.cmake
	cmake -DFOLDER=src/render/shaders -DOUTPUT=$(abspath $@) -P cmake/WgslLayouts.cmake

$(render_OBJECTS) tidy: | $(LAYOUTS)

$(OUT)/shaders.o: $(call under,src/render/shaders,*.wgsl) $(HERE)/Makefile | $(OUT)/flags
	cmake -DFOLDER=src/render/shaders -DEXTENSION=wgsl -DOUTPUT=$(OUT)/shaders.c -P cmake/EmbedText.cmake
	$(COMPILE) -c $(OUT)/shaders.c -o $@

$(MODULES:%=$(OUT)/%.exports): $(OUT)/%.exports: bindings
	<$(OUT)/$*.calls $(UPDATE)

# A library has its own copy of the C library, so that a page that only queries downloads none of that. It takes only the
# heap from the program. Emscripten compiles that copy once, in a minute.
$(OUT)/libc.a: | $(OUT)/flags
	$(EMSCRIPTEN)/embuilder --pic build libc
	cp $(SYSROOT)/lib/wasm32-emscripten/pic/libc.a $@

$(LIBRARIES:%=$(OUT)/%.wasm): $(OUT)/%.wasm: $(OUT)/%.exports $$(or $$($$*_CORE),$(SHARED)) $$($$*_OBJECTS) $(OUT)/libc.a
	$(EMSCRIPTEN)/wasm-ld -shared --experimental-pic -Bsymbolic --no-export-dynamic --unresolved-symbols=import-dynamic \
	    --strip-all --compress-relocations $(addprefix --export=,$(call listed,$^) $($*_WRAPPED)) \
	    $(filter %.o %.a,$^) $(SYSROOT)/lib/wasm32-emscripten/libcompiler_rt.a -o $@

$(OUT)/provided.exports: $(LIBRARIES:%=$(OUT)/%.wasm)
	$(IMPORTS) $^ | sed /^wgpu/d | $(UPDATE)

$(OUT)/core.wasm: $(OUT)/core.exports $(OUT)/provided.exports $(SHARED) $(core_OBJECTS)
	$(EMCC) -sSTACK_SIZE=1MB -sINITIAL_HEAP=1MB -sALLOW_TABLE_GROWTH -Wl,--strip-all,--compress-relocations \
	    $(addprefix $(TO_LINKER)--wrap=,$(WRAPPED)) \
	    $(addprefix $(TO_LINKER)--export=,malloc memalign free __stack_pointer $(call listed,$^)) $(filter %.o,$^) -o $@
	$(EMSCRIPTEN)/wasm-opt --gufa -Oz -Oz --traps-never-happen --low-memory-unused --zero-filled-memory \
	    --detect-features --strip-target-features $@ -o $@

$(OUT)/webgpu.calls: $(OUT)/render.wasm
	$(IMPORTS) $< | sed -n 's/^wgpu/_&/p' | $(UPDATE)

# Emscripten's JavaScript for the functions of webgpu.h that the renderer calls. It is written for an empty program, and
# src/render/webgpu.ts gives it core.wasm instead. Bundlers look for the .wasm of its name, so that has to exist.
$(OUT)/glue/render.mjs: $(OUT)/webgpu.calls $(HERE)/render/views.js $(HERE)/Makefile
	@mkdir -p $(@D)
	$(EMCC) -sUSE_WEBGPU -sIMPORTED_MEMORY -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0 -sEXPORTED_FUNCTIONS=@$< \
	    -sINCOMING_MODULE_JS_API=instantiateWasm,wasmMemory -sEXPORTED_RUNTIME_METHODS=WebGPU \
	    --post-js $(HERE)/render/views.js -xc /dev/null -o $@

-include $(OBJECTS:.o=.d)
