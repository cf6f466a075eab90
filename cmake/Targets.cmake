# How every Karst target is compiled.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

if(MSVC AND MSVC_VERSION LESS 1935)
  message(FATAL_ERROR "Karst needs Visual Studio 2022 17.5 or later, for C11 atomics and arithmetic that is not fused")
endif()

if(KARST_SANITIZE)
  add_compile_options(-fsanitize=${KARST_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${KARST_SANITIZE})
  # Clang alone objects to NULL + 0, which ends a loop over an empty array and which the next C standard defines.
  add_compile_options($<$<C_COMPILER_ID:Clang>:-fno-sanitize=pointer-overflow>)
  # GCC defines this by itself.
  if(KARST_SANITIZE MATCHES address)
    add_compile_definitions($<$<C_COMPILER_ID:Clang>:__SANITIZE_ADDRESS__>)
  endif()
endif()

# The flags that results depend on, and the private include path.
function(karst_compile_plainly target)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/include")
  if(MSVC)
    # From Visual Studio 2022 on, this fuses no multiply-add, even with AVX2. clang-cl has to be told.
    target_compile_options(${target} PRIVATE /fp:precise /utf-8 $<$<C_COMPILER_ID:Clang>:/clang:-ffp-contract=off>
      $<$<COMPILE_LANG_AND_ID:C,MSVC>:/experimental:c11atomics>)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  else()
    if(NOT PROJECT_IS_TOP_LEVEL)
      target_compile_options(${target} PRIVATE -fno-fast-math) # The including project may have turned it on.
    endif()
    # No fused multiply-add, for the same bits everywhere. The other two change no result, and let loops vectorise.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math)
    # GCC 12 loses the rounding when it vectorises straight-line code that takes doubles to floats and back.
    target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
    target_compile_definitions(${target} PRIVATE _DEFAULT_SOURCE _XOPEN_SOURCE=700)
    if(APPLE)
      target_compile_definitions(${target} PRIVATE _DARWIN_C_SOURCE st_mtim=st_mtimespec st_ctim=st_ctimespec)
    endif()
  endif()
endfunction()

# The same, with the warnings that all code but tests must pass.
function(karst_compile_strictly target)
  karst_compile_plainly(${target})
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wvla
      $<$<COMPILE_LANGUAGE:C>:-Wpedantic -Wmissing-prototypes> $<$<BOOL:${KARST_WERROR}>:-Werror>)
  endif()
  if(CMAKE_C_COMPILER_ID MATCHES Clang AND NOT MSVC)
    target_compile_options(${target} PRIVATE -Wno-enum-float-conversion) # Integer constants are enums here.
  endif()
  if(MINGW)
    # Its own isnan() sets off the one. The other checks formats against an older printf than the one that is linked.
    target_compile_options(${target} PRIVATE -Wno-float-conversion -Wno-format)
  endif()
endfunction()

# Of NAME.posix.c and NAME.windows.c, leaves in the list only the one for the system that is built for.
function(karst_choose_platform list)
  if(WIN32)
    list(FILTER ${list} EXCLUDE REGEX "\\.posix\\.c$")
  else()
    list(FILTER ${list} EXCLUDE REGEX "\\.windows\\.c$")
  endif()
  set(${list} "${${list}}" PARENT_SCOPE)
endfunction()

# Makes karst::NAME from every C file under the current folder.
function(karst_add_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  karst_choose_platform(sources)
  add_library(karst_${name} STATIC ${sources})
  add_library(karst::${name} ALIAS karst_${name})
  target_include_directories(karst_${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
  karst_compile_strictly(karst_${name})
  set_property(GLOBAL APPEND PROPERTY KARST_LIBRARIES ${name})
endfunction()

# Adds one C++ file, which uses the libraries that follow, to a C library. CMake is shown only a copy of the object:
# otherwise it would link every user as C++, which fails in a project that has enabled C alone.
function(karst_add_cxx_source target source)
  get_filename_component(name "${source}" NAME_WE)
  set(compiled ${target}_${name})
  add_library(${compiled} OBJECT "${source}")
  karst_compile_strictly(${compiled})
  set_target_properties(${compiled} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_link_libraries(${compiled} PRIVATE ${ARGN})
  set(copy "${CMAKE_CURRENT_BINARY_DIR}/${name}_cxx${CMAKE_CXX_OUTPUT_EXTENSION}")
  add_custom_command(OUTPUT "${copy}" DEPENDS ${compiled} "$<TARGET_OBJECTS:${compiled}>" VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_OBJECTS:${compiled}>" "${copy}")
  target_sources(${target} PRIVATE "${copy}")
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER runtime INCLUDE REGEX "c\\+\\+$")
  target_link_libraries(${target} PRIVATE ${runtime})
endfunction()

# Compiles each FOLDER/NAME.EXTENSION under the current folder into `target`, as the string karst_NAME_EXTENSION.
function(karst_embed_text target folder extension)
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
  set(embedded "${CMAKE_CURRENT_BINARY_DIR}/embedded_${extension}.c")
  set(script "${PROJECT_SOURCE_DIR}/cmake/EmbedText.cmake")
  file(GLOB texts CONFIGURE_DEPENDS "${folder}/*.${extension}")
  add_custom_command(OUTPUT "${embedded}" DEPENDS ${texts} "${script}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" "-DEXTENSION=${extension}" "-DOUTPUT=${embedded}" -P "${script}")
  target_sources(${target} PRIVATE "${embedded}")
endfunction()

# Lets `target` include render/wgsl_layouts.h, which has the structs and constants that C shares with the shaders.
function(karst_share_shader_layouts target)
  set(layouts "${CMAKE_CURRENT_BINARY_DIR}/generated/render/wgsl_layouts.h")
  set(script "${karst_SOURCE_DIR}/cmake/WgslLayouts.cmake")
  file(GLOB shaders CONFIGURE_DEPENDS "${karst_SOURCE_DIR}/src/render/shaders/*.wgsl"
    "${karst_SOURCE_DIR}/src/wgsl/translate/*.wgsl")
  add_custom_command(OUTPUT "${layouts}" DEPENDS ${shaders} "${script}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${layouts}" -P "${script}")
  target_sources(${target} PRIVATE "${layouts}")
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/generated>")
endfunction()

# Makes the option KARST_WITH_NAME, and sets KARST_HAS_NAME when that is on and the condition that follows holds. When
# only the condition fails, it says in one line that `what` is left out.
function(karst_optional name what needs)
  option(KARST_WITH_${name} "Build ${what}, given ${needs}" ON)
  set(has FALSE)
  if(KARST_WITH_${name} AND (${ARGN}))
    set(has TRUE)
  elseif(KARST_WITH_${name} AND KARST_REQUIRE_ALL)
    message(FATAL_ERROR "${what} needs ${needs}")
  elseif(KARST_WITH_${name})
    message(STATUS "Leaving out ${what}: it needs ${needs}")
  endif()
  set(KARST_HAS_${name} ${has} CACHE INTERNAL "")
endfunction()

# The same, and returns from the calling file when `what` is left out.
macro(karst_needs name what needs)
  karst_optional(${name} "${what}" "${needs}" ${ARGN})
  if(NOT KARST_HAS_${name})
    return()
  endif()
endmacro()

# With KARST_HAS_NAME, gives `target` the macro KARST_WITH_NAME, and what follows LINK and INCLUDE. Without it, takes
# the SOURCES out of the target.
function(karst_add_part target name)
  cmake_parse_arguments(PARSE_ARGV 2 part "" "" "SOURCES;LINK;INCLUDE")
  if(KARST_HAS_${name})
    target_compile_definitions(${target} PRIVATE KARST_WITH_${name})
    target_link_libraries(${target} PRIVATE ${part_LINK})
    target_include_directories(${target} SYSTEM PRIVATE ${part_INCLUDE})
    return()
  endif()
  get_target_property(sources ${target} SOURCES)
  foreach(source ${part_SOURCES})
    cmake_path(ABSOLUTE_PATH source)
    list(REMOVE_ITEM sources "${source}")
  endforeach()
  set_target_properties(${target} PROPERTIES SOURCES "${sources}")
endfunction()
