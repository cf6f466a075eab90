# Thin wrappers over the presets in CMakePresets.json.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
BUILD = cmake --build build --parallel $(JOBS)
MAKEFLAGS += --no-print-directory

.PHONY: build all web install package demo test lint format bench cross fuzz soak clean

build:
	cmake --preset release
	$(BUILD)

# Installs what is missing, then builds the tests, examples and benchmarks too.
all:
	scripts/install-packages build test
	cmake --preset all
	$(BUILD)

# The npm packages, as tarballs in build/web/.
web:
	scripts/install-packages build node wasm
	JOBS=$(JOBS) scripts/build-web

# Below /usr/local, or PREFIX.
install:
	cmake --install build $(if $(PREFIX),--prefix "$(PREFIX)")

# A .tar.gz, and on Debian or Ubuntu a .deb, in build/packages/.
package:
	scripts/install-packages build package
	$(MAKE) build
	cpack --config build/CPackConfig.cmake

# Without the renderer, it exports the island instead of drawing it.
ISLAND = build/demo/assets/terrain/island.terrain.json
demo:
	scripts/install-packages --optional-conda build
	$(MAKE) build
	rm -rf build/demo
	build/bin/karst new build/demo
	@if grep -q '^KARST_HAS_RENDER:INTERNAL=TRUE' build/CMakeCache.txt; then \
	    build/bin/karst render $(ISLAND) -o build/demo/island.png; \
	else \
	    build/bin/karst export $(ISLAND) -o build/demo/island.glb && \
	    build/bin/karst export $(ISLAND) --map hillshade -o build/demo/island.png && \
	    echo "To get the renderer, install micromamba (or set KARST_WGPU_DIR) and run make demo again."; \
	fi

test: all
	$(MAKE) web
	scripts/install-packages browser
	JOBS=$(JOBS) scripts/run-tests

lint: all
	scripts/check-abi
	JOBS=$(JOBS) scripts/lint

format:
	cmake -DUPDATE=ON -P cmake/WgslLayouts.cmake
	scripts/lint --format

# ONLY=NAME runs one benchmark program.
bench: all
	$(MAKE) web
	scripts/install-packages bench
	scripts/run-bench $(ONLY)

# ONLY=gcc, clang, aarch64, windows or macos tries one platform. TESTS=REGEX runs only the tests that match.
cross:
	JOBS=$(JOBS) scripts/run-cross $(ONLY)

# ONLY=NAME runs one target; FUZZ_SECONDS is the time for each.
fuzz:
	scripts/install-packages build test fuzz
	cmake --preset fuzz
	cmake --build build/fuzz --parallel $(JOBS) --target fuzzers
	scripts/run-fuzz $(ONLY)

# The long forms of two tests: an hour of multiplayer with kills, and every allocation of a game refused in turn.
soak: all
	KARST_SOAK=1 build/tests/host_server_slow_test
	KARST_SOAK=1 build/tests/host_game_memory_slow_test

clean:
	rm -rf build web/*/dist
