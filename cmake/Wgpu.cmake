# Makes the target karst_wgpu, in the build and in the installed package.
function(karst_import_wgpu library include)
  if(library MATCHES "\\.so$")
    # It has no SONAME, so linking it by path would record that path in every program.
    add_library(karst_wgpu SHARED IMPORTED GLOBAL)
    set_target_properties(karst_wgpu PROPERTIES IMPORTED_NO_SONAME TRUE)
  else()
    add_library(karst_wgpu UNKNOWN IMPORTED GLOBAL)
  endif()
  set_target_properties(karst_wgpu PROPERTIES IMPORTED_LOCATION "${library}" INTERFACE_INCLUDE_DIRECTORIES "${include}")
endfunction()
