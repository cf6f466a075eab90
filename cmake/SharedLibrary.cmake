# Links every component into one shared library, libkarst, which exports the public API alone. Components know each
# other's private structs, so as libraries of their own they would only work as a set from one build.
# karst_NAME_shared, which the installed package calls karst::NAME, is that library and what NAME's headers need.

get_property(KARST_LIBRARIES GLOBAL PROPERTY KARST_LIBRARIES)

# Of what karst_NAME links: `public` and `private` are targets and flags, and `parts` the names of Karst's own.
function(karst_read_links name public private parts)
  get_target_property(all karst_${name} LINK_LIBRARIES)
  get_target_property(shown karst_${name} INTERFACE_LINK_LIBRARIES)
  list(FILTER shown EXCLUDE REGEX "LINK_ONLY|^::@")
  list(FILTER all EXCLUDE REGEX "^::@")
  set(own ${all})
  list(FILTER own INCLUDE REGEX "^karst::")
  list(TRANSFORM own REPLACE "^karst::" "")
  list(REMOVE_ITEM all ${shown})
  set(${public} "${shown}" PARENT_SCOPE)
  set(${private} "${all}" PARENT_SCOPE)
  set(${parts} "${own}" PARENT_SCOPE)
endfunction()

# A DLL's exports are marked in its objects. The static libraries must not have those marks, or every game that links
# them would export Karst too. So Windows compiles the C files again.
function(karst_objects_for_dll name result)
  set(copy karst_${name}_dll)
  get_target_property(sources karst_${name} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.c$")
  list(FILTER sources EXCLUDE REGEX "/embedded_[a-z]+\\.c$")
  add_library(${copy} OBJECT ${sources})
  foreach(property COMPILE_OPTIONS COMPILE_DEFINITIONS INCLUDE_DIRECTORIES)
    set_property(TARGET ${copy} PROPERTY ${property} "$<TARGET_PROPERTY:karst_${name},${property}>")
  endforeach()
  target_compile_options(${copy} PRIVATE -w) # The first compilation gives the warnings.
  target_compile_definitions(${copy} PRIVATE KARST_BUILDING_DLL)
  set(${result} $<TARGET_OBJECTS:${copy}> "$<FILTER:$<TARGET_OBJECTS:karst_${name}>,INCLUDE,/embedded_[^/]+$>"
    PARENT_SCOPE)
endfunction()

function(karst_add_to_runtime name)
  set(objects $<TARGET_OBJECTS:karst_${name}>)
  if(WIN32)
    karst_objects_for_dll(${name} objects)
  endif()
  get_target_property(more_objects karst_${name} SOURCES)
  list(FILTER more_objects INCLUDE REGEX "TARGET_OBJECTS|_cxx\\.o(bj)?$")
  target_sources(karst_runtime PRIVATE ${objects} ${more_objects})
  add_dependencies(karst_runtime karst_${name})

  karst_read_links(${name} public private parts)
  set(others ${public} ${private})
  list(FILTER others EXCLUDE REGEX "^karst::")
  target_link_libraries(karst_runtime PRIVATE ${others})

  list(TRANSFORM public REPLACE "^karst::(.*)" "karst_\\1_shared")
  add_library(karst_${name}_shared INTERFACE)
  target_link_libraries(karst_${name}_shared INTERFACE karst_runtime ${public})
endfunction()

add_library(karst_runtime SHARED)
set_target_properties(karst_runtime PROPERTIES OUTPUT_NAME karst PREFIX lib IMPORT_PREFIX lib LINKER_LANGUAGE C
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(karst_runtime INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
if(UNIX AND NOT APPLE AND NOT KARST_SANITIZE)
  target_link_options(karst_runtime PRIVATE LINKER:--no-undefined LINKER:--as-needed LINKER:--exclude-libs,ALL)
endif()
foreach(name ${KARST_LIBRARIES})
  karst_add_to_runtime(${name})
endforeach()
