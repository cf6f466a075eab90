# Writes OUTPUT, a C file in which each FOLDER/NAME.EXTENSION is the string karst_NAME_EXTENSION.

file(GLOB texts "${FOLDER}/*.${EXTENSION}")
set(code "")
foreach(text ${texts})
  get_filename_component(name "${text}" NAME_WE)
  file(READ "${text}" bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  string(APPEND code "const char karst_${name}_${EXTENSION}[] = {${bytes}0};\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}")
