# Builds for Windows on Debian or Ubuntu, with MinGW-w64 and the libraries from `scripts/install-packages windows`.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

include("${CMAKE_CURRENT_LIST_DIR}/../DependencyFolder.cmake")
set(CMAKE_FIND_ROOT_PATH "${KARST_DEPS}/windows-built" "${KARST_DEPS}/windows/Library" /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} "${KARST_DEPS}/windows-built/lib/pkgconfig:${KARST_DEPS}/windows/Library/lib/pkgconfig")
set(ENV{PKG_CONFIG_PATH} "")

# The compiler's own libraries are linked in, so that they need not be shipped.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)
