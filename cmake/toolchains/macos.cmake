# Compiles for macOS on Arm, with the Zig from `scripts/install-packages macos`. It has Apple's C library, but none of
# its frameworks.

include("${CMAKE_CURRENT_LIST_DIR}/../DependencyFolder.cmake")
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER "${KARST_DEPS}/zig/bin/zig" cc -target aarch64-macos.11.0)
set(CMAKE_C_ARCHIVE_CREATE "\"${KARST_DEPS}/zig/bin/zig\" ar qcs <TARGET> <OBJECTS>")
set(CMAKE_C_ARCHIVE_FINISH "")
set(CMAKE_INSTALL_NAME_TOOL false) # CMake wants it, but only shared libraries would use it.
