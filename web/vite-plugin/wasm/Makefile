# Builds the karst command as WebAssembly for Node, into build/node/karst.wasm. scripts/build-web runs it from the top
# folder, and docs/architecture.md explains it.

include web/vite-plugin/wasm/toolchain.mk

OUT := build/node
# Node answers for the system, and for the HTTP server. The SQLite of saved games is left out.
LEFT_OUT := %.posix.c %.windows.c $(addprefix src/pipeline/dev/,editor.c events.c file_answer.c http.c viewer.c) \
    $(addprefix src/files/save/,database.c store.c)
FILES := src/cli/decimal.cpp $(filter-out $(LEFT_OUT),$(sort $(shell find $(addprefix src/,core wgsl files pipeline) -name '*.c' -o -name '*.cpp')) \
    $(wildcard $(addsuffix /*.c,$(HERE) src/cli $(addprefix src/cli/,commands query pipeline))))
TEXTS := json bash zsh fish
OBJECTS := $(FILES:%=$(OUT)/%.o) $(TEXTS:%=$(OUT)/embedded_%.o)
ARCHIVES := $(LIBRARIES:%=$(BUILT)/%.a)

# The flags that results depend on are those of cmake/Targets.cmake.
LANGUAGE := -Isrc -Iinclude -I$(HERE) $(LIBRARY_HEADERS) -D_DEFAULT_SOURCE -D_XOPEN_SOURCE=700 -D__EMSCRIPTEN_PTHREADS__ \
    -DKARST_NODE $(addprefix -DKARST_WITH_,JPEG WEBP TIFF STB EXR MODELS PIPELINE) -DKARST_ASSIMP_SONAME='"assimp"'
COMPILE := $(shell command -v ccache) $(CLANG) $(LANGUAGE) -O2 -fno-math-errno -fno-trapping-math -Wall -MMD -MP

# What src/wasm/ calls, and what threads.c and system.c answer in the place of others.
EXPORTS := __main_argc_argv __wasm_call_ctors __wasm_init_tls __tls_base __stack_pointer fflush malloc free \
    karst_node_is_on_windows
WRAPPED := sysconf karst_decode_exr $(addprefix pthread_,create join mutex_lock mutex_unlock cond_wait cond_broadcast)

.PHONY: program libraries tidy
program: libraries
	$(MAKE) --file $(HERE)/Makefile $(OUT)/karst.wasm

libraries:
	$(MAKE) --file $(HERE)/libraries.mk

# For scripts/lint, as CMake knows nothing of these files.
tidy:
	$(MAKE) --file $(HERE)/libraries.mk headers
	clang-tidy --quiet $(wildcard $(HERE)/*.c) -- -target wasm32-unknown-emscripten --sysroot=$(SYSROOT) -std=c11 \
	    -matomics -mbulk-memory $(LANGUAGE) -fno-caret-diagnostics

$(OUT)/%.c.o: %.c $(HERE)/Makefile $(HERE)/toolchain.mk
	mkdir -p $(@D)
	$(COMPILE) -std=c11 -c $< -o $@

$(OUT)/%.cpp.o: %.cpp $(HERE)/Makefile $(HERE)/toolchain.mk
	mkdir -p $(@D)
	$(COMPILE) -std=c++17 -c $< -o $@

$(OUT)/embedded_%.o: $$(wildcard src/files/preset/*.$$* src/cli/completion/*.$$*)
	mkdir -p $(@D)
	cmake -DFOLDER=$(<D) -DEXTENSION=$* -DOUTPUT=$(@:.o=.c) -P cmake/EmbedText.cmake
	$(COMPILE) -c $(@:.o=.c) -o $@

# Whatever is still undefined is imported from src/wasm/. The first size of the memory is in src/wasm/program.ts too.
$(OUT)/karst.wasm: $(OBJECTS) $(ARCHIVES)
	$(EMSCRIPTEN)/wasm-ld --no-entry --import-undefined --import-memory --shared-memory --export-table --strip-all \
	    --initial-memory=$$((32 << 20)) --max-memory=$$((4 << 30)) --stack-first -z stack-size=$$((8 << 20)) \
	    $(EXPORTS:%=--export=%) $(WRAPPED:%=--wrap=%) $^ \
	    $(SYSTEM_LIBRARIES:%=$(SYSROOT)/lib/wasm32-emscripten/%.a) -o $@

-include $(OBJECTS:.o=.d)
