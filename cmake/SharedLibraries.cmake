# Links each static library's objects again as karst_NAME_shared. But for a DLL, it exports the public API alone.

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

function(karst_add_shared_library name)
  set(target karst_${name}_shared)
  get_target_property(more_objects karst_${name} SOURCES)
  list(FILTER more_objects INCLUDE REGEX "TARGET_OBJECTS|_cxx\\.o(bj)?$")
  add_library(${target} SHARED $<TARGET_OBJECTS:karst_${name}> ${more_objects})
  add_dependencies(${target} karst_${name})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME karst_${name} LINKER_LANGUAGE C VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  if(MSVC)
    set_target_properties(${target} PROPERTIES ARCHIVE_OUTPUT_NAME karst_${name}_dll WINDOWS_EXPORT_ALL_SYMBOLS ON)
  endif()
  target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")

  karst_read_links(${name} public private parts)
  list(TRANSFORM public REPLACE "^karst::(.*)" "karst_\\1_shared")
  list(TRANSFORM private REPLACE "^karst::(.*)" "karst_\\1_shared")
  # The helpers that libraries share are hidden, so each takes its own copy from the static libraries. They keep no
  # state. Windows cannot mix the two kinds, and takes everything from there.
  list(TRANSFORM parts REPLACE "(.+)" "$<BUILD_INTERFACE:karst_\\1>" OUTPUT_VARIABLE archives)
  target_link_libraries(${target} INTERFACE ${public})
  if(WIN32)
    list(FILTER public EXCLUDE REGEX "_shared$")
    list(FILTER private EXCLUDE REGEX "_shared$")
  endif()
  target_link_libraries(${target} PRIVATE ${public} ${private} ${archives})
  if(UNIX AND NOT APPLE)
    # CMake would put some shared libraries after the static ones, and public functions would be copied too.
    list(APPEND parts core)
    list(REMOVE_ITEM parts ${name})
    list(TRANSFORM parts REPLACE "(.+)" "$<TARGET_FILE:karst_\\1_shared>" OUTPUT_VARIABLE first)
    target_link_options(${target} PRIVATE LINKER:--no-as-needed ${first} LINKER:--as-needed LINKER:--exclude-libs,ALL)
    if(NOT KARST_SANITIZE)
      target_link_options(${target} PRIVATE LINKER:--no-undefined)
    endif()
  endif()
endfunction()

foreach(name ${KARST_LIBRARIES})
  karst_add_shared_library(${name})
endforeach()
