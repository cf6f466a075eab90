karst_needs(MULTIPLAYER_EXAMPLE "the example server" "saved games and POSIX sockets" KARST_HAS_SAVES AND UNIX)

foreach(program server client)
  add_executable(dig_${program} ${program}.c wire.c)
  karst_compile_strictly(dig_${program})
  target_link_libraries(dig_${program} PRIVATE karst::files)
endforeach()
