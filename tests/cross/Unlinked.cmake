# Compiles what cannot be linked for this platform, because no build of its libraries can be had. It borrows their
# headers from this machine, through a folder of links, so that none of Linux's own headers is found.

set(borrowed "${CMAKE_CURRENT_BINARY_DIR}/borrowed")
file(MAKE_DIRECTORY "${borrowed}")
set(names GLFW)
set(patterns src/render/*.c src/cli/render/*.c src/cli/view/*.c examples/game/*.c)
if(APPLE)
  list(APPEND names assimp jansson.h jansson_config.h png.h pngconf.h pnglibconf.h zlib.h zconf.h libdeflate.h utf8proc.h
    jpeglib.h jconfig.h jmorecfg.h jerror.h webp tiff.h tiffio.h tiffconf.h tiffvers.h stb/stb_image.h sqlite3.h
    uv.h uv microhttpd.h)
  list(APPEND patterns src/files/*.c src/pipeline/*.c src/cli/*.c src/geo/*.c)
endif()
foreach(name ${names})
  file(GLOB found "/usr/include/${name}" "/usr/include/*-linux-gnu/${name}")
  list(GET found 0 found)
  cmake_path(GET name FILENAME name)
  file(CREATE_LINK "${found}" "${borrowed}/${name}" SYMBOLIC)
endforeach()
if(APPLE)
  file(GLOB headers /usr/include/openssl/*.h /usr/include/*-linux-gnu/openssl/*.h)
  file(COPY ${headers} DESTINATION "${borrowed}/openssl")
endif()

list(TRANSFORM patterns PREPEND "${root}/")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
karst_choose_platform(sources)
add_library(unlinked OBJECT ${sources})
karst_share_shader_layouts(unlinked)
include("${root}/cmake/DependencyFolder.cmake")
target_include_directories(unlinked SYSTEM PRIVATE "${borrowed}" "${KARST_DEPS}/wgpu/include")
foreach(property COMPILE_OPTIONS COMPILE_DEFINITIONS INCLUDE_DIRECTORIES)
  set_property(TARGET unlinked APPEND PROPERTY ${property} "$<TARGET_PROPERTY:karst_wgsl,${property}>")
endforeach()
target_compile_options(unlinked PRIVATE -O0)
target_compile_definitions(unlinked PRIVATE KARST_ASSIMP_SONAME="assimp" KARST_GDAL_SONAME="gdal")
if(WIN32)
  target_link_libraries(unlinked PRIVATE PkgConfig::JANSSON PkgConfig::DEV_LIBRARIES)
else()
  target_include_directories(unlinked SYSTEM PRIVATE /usr/include/OpenEXR /usr/include/Imath /usr/include/gdal)
  target_compile_definitions(unlinked PRIVATE stat64=stat) # GDAL's headers were configured for Linux.
endif()

# The few C++ files have commands of their own: CMake's test of a C++ compiler would make Zig build all of libc++.
if(APPLE)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${root}/src/*.cpp")
  foreach(source ${sources})
    cmake_path(GET source STEM name)
    add_custom_command(OUTPUT ${name}.o DEPENDS "${source}" VERBATIM
      COMMAND "${KARST_DEPS}/zig/bin/zig" c++ -target aarch64-macos.13.3 -std=c++17 -Wall -Werror -I "${root}/src"
        -I "${root}/include" -isystem /usr/include/OpenEXR -isystem /usr/include/Imath -c "${source}" -o ${name}.o)
    target_sources(unlinked PRIVATE ${name}.o)
  endforeach()
endif()
