# What cmake --install writes. Nothing in it names the checkout or the prefix, so the result can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/karst")
set(generated "${PROJECT_BINARY_DIR}/package")

# Lets the installed `target`, which lies in `folder`, find Karst's libraries and its wgpu-native.
function(karst_set_run_path target folder)
  file(RELATIVE_PATH way "${folder}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  set(origin "$ORIGIN")
  if(APPLE)
    set(origin "@loader_path")
  endif()
  string(REGEX REPLACE "/$" "" libraries "${origin}/${way}")
  set_target_properties(${target} PROPERTIES INSTALL_RPATH "${libraries};${libraries}/karst")
endfunction()

# Writes karst-NAME.pc, and adds to `static_needs` the lines of the CMake package that find what the library links.
function(karst_describe_library name)
  karst_read_links(${name} public private parts)
  set(requires "")
  set(requires_private "")
  set(libs "-L\${libdir} -lkarst_${name}")
  set(libs_private "")
  if(WIN32) # It has no links, so the DLL goes by its own name.
    set(libs "-L\${libdir} -lkarst")
  endif()
  set(cflags "-I\${includedir}")
  set(groups "")
  foreach(link IN LISTS public private)
    if(link MATCHES "^karst::(.*)" AND link IN_LIST public)
      list(APPEND requires "karst-${CMAKE_MATCH_1} = ${PROJECT_VERSION}")
    elseif(link MATCHES "^karst::(.*)")
      list(APPEND requires_private "karst-${CMAKE_MATCH_1} = ${PROJECT_VERSION}")
    elseif(link MATCHES "^PkgConfig::(.*)")
      set(group ${CMAKE_MATCH_1})
      get_property(modules GLOBAL PROPERTY KARST_MODULES_${group})
      string(APPEND static_needs "set(_karst_modules_${group} ${modules})\n")
      list(APPEND groups ${group})
      # Requires.private would make users of the shared library install these libraries' headers too.
      pkg_check_modules(KARST_LINKED_${group} QUIET ${modules})
      list(JOIN KARST_LINKED_${group}_LDFLAGS " " flags)
      string(APPEND libs_private " ${flags}")
    elseif(link STREQUAL "karst_wgpu")
      string(APPEND libs " -L\${libdir}/karst -Wl,-rpath,\${libdir}/karst -lwgpu_native")
      string(APPEND cflags " -I\${includedir}/karst/webgpu")
    elseif(link STREQUAL "Threads::Threads")
      string(APPEND libs_private " $<$<BOOL:${UNIX}>:-pthread>")
    else()
      string(APPEND libs_private " $<$<BOOL:${link}>:-l${link}>")
    endif()
  endforeach()
  string(APPEND static_needs "set(_karst_groups_${name} ${groups})\nset(_karst_parts_${name} ${parts})\n")
  set(static_needs "${static_needs}" PARENT_SCOPE)

  list(JOIN requires ", " requires)
  list(JOIN requires_private ", " requires_private)
  file(RELATIVE_PATH to_headers "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/karst.pc.in" template)
  string(CONFIGURE "${template}" text @ONLY)
  file(GENERATE OUTPUT "${generated}/karst-${name}.pc" CONTENT "${text}")
  install(FILES "${generated}/karst-${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

# So that -lkarst_NAME is the shared library or, in a static link, that component's archive.
function(karst_install_library_link name)
  file(MAKE_DIRECTORY "${generated}")
  set(link "${generated}/libkarst_${name}${CMAKE_SHARED_LIBRARY_SUFFIX}")
  file(CREATE_LINK libkarst${CMAKE_SHARED_LIBRARY_SUFFIX} "${link}" SYMBOLIC)
  install(FILES "${link}" TYPE LIB)
endfunction()

# Both kinds are exported as karst::NAME, and the package reads one set or the other.
set(static_needs "")
foreach(name ${KARST_LIBRARIES})
  set_target_properties(karst_${name} karst_${name}_shared PROPERTIES EXPORT_NAME ${name})
  install(TARGETS karst_${name} EXPORT karst-static INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(TARGETS karst_${name}_shared EXPORT karst-shared)
  karst_describe_library(${name})
  if(NOT WIN32)
    karst_install_library_link(${name})
  endif()
endforeach()
set_target_properties(karst_runtime PROPERTIES EXPORT_NAME runtime)
karst_set_run_path(karst_runtime "${CMAKE_INSTALL_FULL_LIBDIR}")
install(TARGETS karst_runtime EXPORT karst-shared INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/karst TYPE INCLUDE)
install(EXPORT karst-static NAMESPACE karst:: DESTINATION "${package_folder}")
install(EXPORT karst-shared NAMESPACE karst:: DESTINATION "${package_folder}")

configure_package_config_file(cmake/karst-config.cmake.in "${generated}/karst-config.cmake"
  INSTALL_DESTINATION "${package_folder}" PATH_VARS CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR
  NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file("${generated}/karst-config-version.cmake" COMPATIBILITY SameMajorVersion)
install(FILES "${generated}/karst-config.cmake" "${generated}/karst-config-version.cmake" cmake/Wgpu.cmake
  DESTINATION "${package_folder}")

install(FILES LICENSE NOTICE README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
if(TARGET karst_shaders)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/share/karst/shaders" DESTINATION "${CMAKE_INSTALL_DATADIR}/karst")
  # For translating them again with a surface file.
  install(DIRECTORY src/wgsl/translate/ src/render/shaders/ DESTINATION "${CMAKE_INSTALL_DATADIR}/karst/shaders/source")
endif()

# A conda package keeps its licences in conda's cache; any other folder has them at its top.
function(karst_install_wgpu_licences)
  get_filename_component(root "${KARST_WGPU_LIBRARY}/../.." ABSOLUTE)
  set(destination "${CMAKE_INSTALL_DOCDIR}/licenses")
  file(GLOB found "${root}/LICENSE*" "${root}/THIRDPARTY*")
  install(FILES ${found} DESTINATION "${destination}/wgpu-native")
  file(GLOB records "${root}/conda-meta/wgpu-native-*.json" "${root}/conda-meta/webgpu-headers-*.json")
  foreach(record ${records})
    file(READ "${record}" text)
    string(JSON name GET "${text}" name)
    string(JSON folder ERROR_VARIABLE ignored GET "${text}" extracted_package_dir)
    file(GLOB licences "${folder}/info/licenses/*")
    install(FILES ${licences} DESTINATION "${destination}/${name}")
    list(APPEND found ${licences})
  endforeach()
  if(NOT found)
    install(CODE "message(WARNING \"wgpu-native's licences were not found: add them before you pass this on\")")
  endif()
endfunction()

# No system packages wgpu-native, so it is installed too, where it cannot clash with another copy.
if(TARGET karst::render)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/karst" TYPE LIB)
  install(FILES "${KARST_WGPU_INCLUDE}/webgpu.h" "${KARST_WGPU_INCLUDE}/wgpu.h"
    DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/karst/webgpu")
  karst_install_wgpu_licences()
endif()

if(TARGET karst)
  karst_set_run_path(karst "${CMAKE_INSTALL_FULL_BINDIR}")
  install(TARGETS karst)
endif()

# CMake would pad the built command's run path with empty entries, each of which means the current folder: a library
# that lay in someone's project would be loaded. So it is linked with both paths, and the install takes the build's out.
if(TARGET karst AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND NOT CMAKE_SKIP_RPATH AND NOT CMAKE_SKIP_INSTALL_RPATH)
  get_target_property(run_path karst INSTALL_RPATH)
  set_target_properties(karst PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON
    INSTALL_RPATH "${PROJECT_BINARY_DIR}/lib/karst;${run_path}")
  list(JOIN run_path ":" run_path)
  install(CODE "
    cmake_path(APPEND CMAKE_INSTALL_PREFIX \"${CMAKE_INSTALL_BINDIR}\" karst OUTPUT_VARIABLE karst_command)
    file(RPATH_SET FILE \"\$ENV{DESTDIR}\${karst_command}\" NEW_RPATH [[${run_path}]])")
endif()
if(TARGET karst AND NOT CMAKE_CROSSCOMPILING)
  set(data "${CMAKE_INSTALL_DATADIR}")
  install(FILES "${PROJECT_BINARY_DIR}/karst.terrain.schema.json" DESTINATION "${data}/karst")
  install(FILES "${PROJECT_BINARY_DIR}/karst.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES "${PROJECT_BINARY_DIR}/karst.bash" DESTINATION "${data}/bash-completion/completions" RENAME karst)
  install(FILES "${PROJECT_BINARY_DIR}/karst.fish" DESTINATION "${data}/fish/vendor_completions.d")
  # Debian's zsh looks in another folder of /usr than everyone else's does.
  install(CODE "
    set(zsh_folder site-functions)
    if(CMAKE_INSTALL_PREFIX MATCHES \"/usr$\" AND EXISTS /etc/debian_version)
      set(zsh_folder vendor-completions)
    endif()")
  install(FILES "${PROJECT_BINARY_DIR}/karst.zsh" DESTINATION "${data}/zsh/\${zsh_folder}" RENAME _karst)
endif()
