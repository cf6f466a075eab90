karst_add_library(core)

target_link_libraries(karst_core PUBLIC Threads::Threads $<$<NOT:$<BOOL:${MSVC}>>:m>)

if(KARST_SANITIZE MATCHES fuzzer)
  set_source_files_properties(base/arena.c PROPERTIES COMPILE_DEFINITIONS KARST_UNPOOLED_ARENAS)
endif()

# Each vector kernel is compiled a second time for AVX2, and chosen at run time (see base/kernel.h).
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND CMAKE_SIZEOF_VOID_P EQUAL 8 AND NOT EMSCRIPTEN
    AND NOT CMAKE_C_COMPILER_ARCHITECTURE_ID MATCHES ARM AND NOT CMAKE_OSX_ARCHITECTURES MATCHES arm)
  file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *.kernel.c)
  if(kernels)
    add_library(karst_core_avx2 OBJECT ${kernels})
    karst_compile_strictly(karst_core_avx2)
    target_compile_options(karst_core_avx2 PRIVATE $<IF:$<BOOL:${MSVC}>,/arch:AVX2,-mavx2>)
    target_compile_definitions(karst_core_avx2 PRIVATE KARST_WITH_AVX2 KARST_COMPILING_AVX2)
    target_sources(karst_core PRIVATE $<TARGET_OBJECTS:karst_core_avx2>)
  endif()
  target_compile_definitions(karst_core PRIVATE KARST_WITH_AVX2)
endif()
