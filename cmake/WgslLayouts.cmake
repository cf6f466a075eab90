# Writes OUTPUT, a C header with the structs and constants that the WGSL files share with C:
#
#   struct KarstWind { // C: karst_wind_uniforms
#   const KARST_GUSTS = 4; // C: GUST_COUNT
#
# A struct that core or a public header needs stays in its own file, since those are used without the renderer:
#
#   struct KarstTerrain { // C: karst_terrain_uniforms in include/karst/draw.h
#
# With UPDATE, as from `make format`, this writes its members there. Otherwise it fails when they are out of date.
#
# A public struct whose members have their own comments is written by hand, and `checked` below pairs it with its WGSL.
# The header then asserts that both have one size, and that members of one name have one offset.
#
# A struct gets the padding of WGSL's layout rules, and an assertion of its size. Its members may be scalars, vectors,
# matrices of floats, KarstRegion, other such structs, and arrays of these whose length is a number or such a constant.
cmake_minimum_required(VERSION 3.21)

set(checked KarstPatch:karst_patch PlantPacked:karst_packed_instance PlantVertex:karst_prototype_vertex
  WaterVertex:karst_water_vertex)

# Records a type's size and alignment in bytes, and what stands before and after a member's name in C.
macro(define_type name size alignment before after)
  set(size_of_${name} ${size})
  set(alignment_of_${name} ${alignment})
  set(before_${name} "${before}")
  set(after_${name} "${after}")
endmacro()

set(letters f i u)
set(scalars float int32_t uint32_t)
foreach(letter scalar IN ZIP_LISTS letters scalars)
  define_type(${letter}32 4 4 ${scalar} "")
  define_type(vec2${letter} 8 8 ${scalar} "[2]")
  define_type(vec3${letter} 12 16 ${scalar} "[3]")
  define_type(vec4${letter} 16 16 ${scalar} "[4]")
endforeach()
define_type(mat3x2f 24 8 float "[3][2]")
define_type(mat3x3f 48 16 float "[3][4]")
define_type(mat3x4f 48 16 float "[3][4]")
define_type(mat4x4f 64 16 float "[16]")
define_type(KarstRegion 16 16 karst_region "")

# Moves `offset` up to a multiple of `alignment`, and adds the padding to `body`.
macro(pad_to alignment)
  math(EXPR words "(${alignment} - ${offset} % ${alignment}) % ${alignment} / 4")
  if(words GREATER 0)
    string(APPEND body "    uint32_t padding_${offset}[${words}];\n")
    math(EXPR offset "${offset} + 4 * ${words}")
  endif()
endmacro()

# Compares or replaces the members of the struct `c_name` in a file of the project.
function(write_in_place c_name body file)
  file(READ "${root}/${file}" text)
  set(pattern "typedef struct ${c_name} {\n[^}]*}")
  string(REGEX MATCH "${pattern}" old "${text}")
  set(new "typedef struct ${c_name} {\n${body}}")
  if(old STREQUAL new)
    return()
  elseif(NOT UPDATE OR NOT old)
    message(FATAL_ERROR "${c_name} in ${file} is not as its shader says; edit only the shader, and run `make format`")
  endif()
  string(REGEX REPLACE "${pattern}" "${new}" text "${text}")
  file(WRITE "${root}/${file}" "${text}")
endfunction()

# Adds a struct to `code`, after the structs of its members.
macro(write_struct name)
  set(stack ${name})
  while(stack)
    list(GET stack -1 current)
    set(body "")
    set(assertions "")
    set(offset 0)
    set(widest 4)
    set(waits_for "")
    foreach(member IN LISTS members_of_${current})
      if(NOT member MATCHES "^([a-z_0-9]+):(array<)?([A-Za-z0-9]+)(,([A-Z_0-9]+)>)?$")
        message(FATAL_ERROR "${current} cannot be shared with C, because of its member ${member}")
      endif()
      set(field ${CMAKE_MATCH_1})
      set(type ${CMAKE_MATCH_3})
      set(count "${CMAKE_MATCH_5}")
      if(NOT DEFINED size_of_${type})
        set(waits_for ${type})
        break()
      endif()
      set(size ${size_of_${type}})
      pad_to(${alignment_of_${type}})
      if("${by_hand_${current}}" MATCHES "[ *]${field}[[,;]")
        string(APPEND assertions " && offsetof(${c_name_of_${current}}, ${field}) == ${offset}")
      endif()
      if(count)
        if(DEFINED value_of_${count})
          set(count ${value_of_${count}})
        endif()
        math(EXPR size "${size} * ${count}")
        string(APPEND field "[${count}]")
      endif()
      string(APPEND body "    ${before_${type}} ${field}${after_${type}};\n")
      if(count AND type MATCHES "^vec3")
        message(FATAL_ERROR "${current} has an array of ${type}, whose padding C lacks; use vec4")
      endif()
      math(EXPR offset "${offset} + ${size}")
      if(alignment_of_${type} GREATER widest)
        set(widest ${alignment_of_${type}})
      endif()
    endforeach()
    if(waits_for AND NOT DEFINED members_of_${waits_for})
      message(FATAL_ERROR "${current} has a member of type ${waits_for}, which is not shared with C")
    elseif(waits_for)
      list(APPEND stack ${waits_for})
    else()
      pad_to(${widest})
      set(c_name ${c_name_of_${current}})
      define_type(${current} ${offset} ${widest} ${c_name} "")
      if(by_hand_${current})
        string(APPEND code "\n_Static_assert(sizeof(${c_name}) == ${offset}${assertions}, "
          "\"${c_name} must be laid out as ${current} is\");\n")
      elseif(home_of_${current})
        write_in_place(${c_name} "${body}" ${home_of_${current}})
      else()
        string(APPEND code "\n/** ${current} in ${file_of_${current}}. */\ntypedef struct ${c_name} {\n${body}} ${c_name};\n"
          "_Static_assert(sizeof(${c_name}) == ${offset}, \"${c_name} must be laid out as ${current} is\");\n")
      endif()
      list(POP_BACK stack)
    endif()
  endwhile()
endmacro()

set(code "")
set(structs "")
get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
file(GLOB paths "${root}/src/render/shaders/*.wgsl" "${root}/src/wgsl/translate/*.wgsl")
set(public_headers "")
foreach(header draw prototype scatter water)
  file(READ "${root}/include/karst/${header}.h" text)
  string(APPEND public_headers "${text}")
  string(APPEND code "#include \"karst/${header}.h\"\n")
endforeach()
foreach(path IN LISTS paths)
  file(READ "${path}" text)
  foreach(pair IN LISTS checked)
    string(REGEX MATCH "(.+):(.+)" pair "${pair}")
    set(name ${CMAKE_MATCH_1})
    string(REPLACE "struct ${name} {\n" "struct ${name} { // C: ${CMAKE_MATCH_2}\n" text "${text}")
    string(REGEX MATCH "typedef struct ${CMAKE_MATCH_2} {[^}]*" by_hand_${name} "${public_headers}")
  endforeach()
  # To CMake, semicolons and brackets would divide lists.
  string(REGEX REPLACE "[][;]" "" text "${text}")
  string(REGEX MATCHALL "const [A-Z_0-9]+ = [0-9.]+u? // C: [A-Z_0-9]+" constants "${text}")
  foreach(constant IN LISTS constants)
    string(REGEX MATCH "const ([A-Z_0-9]+) = ([0-9.]+)u? // C: (.+)" constant "${constant}")
    set(value_of_${CMAKE_MATCH_1} ${CMAKE_MATCH_2})
    string(APPEND code "#define ${CMAKE_MATCH_3} ${CMAKE_MATCH_2}\n")
  endforeach()
  string(REGEX MATCHALL "struct [A-Za-z0-9]+ { // C: [a-z_0-9]+[^}]*" declarations "${text}")
  foreach(declaration IN LISTS declarations)
    string(REGEX MATCH "struct ([A-Za-z0-9]+) { // C: ([a-z_0-9]+)( in ([a-z_/.]+))?\n(.*)" declaration "${declaration}")
    set(name ${CMAKE_MATCH_1})
    set(c_name_of_${name} ${CMAKE_MATCH_2})
    set(home_of_${name} "${CMAKE_MATCH_4}")
    string(REGEX REPLACE "//[^\n]*| " "" members "${CMAKE_MATCH_5}")
    string(REGEX REPLACE ",\n" "\n" members "${members}")
    string(REGEX MATCHALL "[^\n]+" members_of_${name} "${members}")
    get_filename_component(file_of_${name} "${path}" NAME)
    list(APPEND structs ${name})
  endforeach()
endforeach()
foreach(pair IN LISTS checked)
  string(REGEX REPLACE ":.*" "" name ${pair})
  if(NOT name IN_LIST structs OR NOT by_hand_${name})
    message(FATAL_ERROR "One of the structs ${pair} was not found; correct the list in WgslLayouts.cmake")
  endif()
endforeach()
foreach(name IN LISTS structs)
  if(NOT DEFINED size_of_${name})
    write_struct(${name})
  endif()
endforeach()

if(UPDATE)
  return()
endif()

# This leaves the file alone when it would not change, so that editing a shader's code compiles no C.
file(CONFIGURE OUTPUT "${OUTPUT}" @ONLY CONTENT "/** Written by cmake/WgslLayouts.cmake, from the shaders. */
#ifndef KARST_RENDER_WGSL_LAYOUTS_H
#define KARST_RENDER_WGSL_LAYOUTS_H

#include <stddef.h>

${code}
#endif
")
