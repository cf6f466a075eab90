# How the plugin's WebAssembly and its libraries are compiled. Clang is called directly, as emcc is slow to start.

SHELL := bash
.SHELLFLAGS := -o pipefail -c
DEPS := $(or $(KARST_DEPS),$(HOME)/.cache/karst)
EMSCRIPTEN := $(DEPS)/emscripten/bin
SYSROOT := $(wildcard $(DEPS)/emscripten/lib/emscripten-*)/cache/sysroot
export PATH := $(EMSCRIPTEN):$(PATH)
HERE := web/vite-plugin/wasm
SOURCES := $(DEPS)/sources
BUILT := $(DEPS)/wasm-libraries

# Threads share one memory. setjmp() and C++ throw with WebAssembly's first design of exceptions, which Node 20 has.
CLANG := $(EMSCRIPTEN)/clang -target wasm32-unknown-emscripten --sysroot=$(SYSROOT) \
    -Xclang -iwithsysroot/include/compat -matomics -mbulk-memory -msimd128 \
    -fwasm-exceptions -mllvm -wasm-enable-sjlj -mllvm -wasm-use-legacy-eh -DNDEBUG -ffp-contract=off

LIBRARIES := zlib libpng libdeflate jansson utf8proc libjpeg-turbo libwebp zstd xz lerc tiff imath openexr draco assimp
LIBRARY_HEADERS := $(addprefix -isystem ,$(BUILT)/include $(addprefix $(SOURCES)/,zlib libpng libdeflate jansson/src \
    utf8proc libjpeg-turbo libwebp/src zstd/lib xz/src/liblzma/api lerc/src/LercLib/include tiff/libtiff \
    imath/src/Imath assimp/include \
    $(addprefix openexr/src/lib/,Iex IlmThread OpenEXR OpenEXRCore)))

# Emscripten's own, in their variants for shared memory.
SYSTEM_LIBRARIES := libc-ww libdlmalloc-ww libcompiler_rt-legacysjlj-ww libunwind-ww-legacyexcept \
    libc++abi-ww-legacyexcept libc++-ww-legacyexcept

.SUFFIXES:
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:
