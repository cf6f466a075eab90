# What CPack makes of the installed files: a .tar.gz, and on Debian or Ubuntu a .deb; for Windows a .zip.

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_VENDOR "The Karst project")
set(CPACK_PACKAGE_CONTACT "The Karst project" CACHE STRING "The maintainer that a .deb names")
set(CPACK_PACKAGE_DESCRIPTION "A text file describes the ground. Karst's C libraries turn it into heights,
materials, caves and forests, answer a game's queries, and draw it with WebGPU.
This package has the karst command, the libraries and their headers.")
string(TOLOWER "karst-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

if(WIN32)
  set(CPACK_GENERATOR ZIP)
elseif(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

  # dpkg-shlibdeps cannot see the libraries that are loaded on demand.
  set(recommends "")
  foreach(library KARST_GDAL_LIBRARY KARST_ASSIMP_LIBRARY)
    if(${library})
      file(REAL_PATH "${${library}}" path)
      if(NOT path STREQUAL "${${library}_OWNED_PATH}")
        execute_process(COMMAND dpkg-query --search "${path}" OUTPUT_VARIABLE owner ERROR_QUIET)
        string(REGEX MATCH "^[^:]+" owner "${owner}${path}")
        set(${library}_OWNER "${owner}" CACHE INTERNAL "")
        set(${library}_OWNED_PATH "${path}" CACHE INTERNAL "")
      endif()
      list(APPEND recommends ${${library}_OWNER})
    endif()
  endforeach()
  list(FILTER recommends EXCLUDE REGEX "^/")
  if(TARGET karst::render)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS libvulkan1)
    list(APPEND recommends "mesa-vulkan-drivers | vulkan-icd")
  endif()
  list(JOIN recommends ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
endif()

include(CPack)
