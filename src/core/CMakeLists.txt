karst_add_library(core)

target_link_libraries(karst_core PUBLIC Threads::Threads $<$<NOT:$<BOOL:${MSVC}>>:m>)

if(KARST_SANITIZE MATCHES fuzzer)
  set_source_files_properties(base/arena.c PROPERTIES COMPILE_DEFINITIONS KARST_UNPOOLED_ARENAS)
endif()

# Each vector kernel is compiled again for wider instruction sets, and chosen at run time (see base/kernel.h).
function(karst_add_kernels name)
  string(TOUPPER ${name} upper)
  file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *.kernel.c)
  add_library(karst_core_${name} OBJECT ${kernels})
  karst_compile_strictly(karst_core_${name})
  target_compile_options(karst_core_${name} PRIVATE ${ARGN})
  target_compile_definitions(karst_core_${name} PRIVATE KARST_COMPILING_${upper} ${kernel_sets})
  target_sources(karst_core PRIVATE $<TARGET_OBJECTS:karst_core_${name}>)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND CMAKE_SIZEOF_VOID_P EQUAL 8 AND NOT EMSCRIPTEN
    AND NOT CMAKE_C_COMPILER_ARCHITECTURE_ID MATCHES ARM AND NOT CMAKE_OSX_ARCHITECTURES MATCHES arm)
  set(kernel_sets KARST_WITH_AVX2)
  # Windows reports too few of AVX-512's parts. Sanitized builds go without, so that the tests also run AVX2's kernels.
  if(NOT WIN32 AND NOT KARST_SANITIZE)
    list(APPEND kernel_sets KARST_WITH_AVX512)
    karst_add_kernels(avx512 -mavx512f -mavx512vl -mavx512dq -mavx512bw -mbmi -mbmi2 -mprefer-vector-width=512)
  endif()
  karst_add_kernels(avx2 $<IF:$<BOOL:${MSVC}>,/arch:AVX2,-mavx2>)
  target_compile_definitions(karst_core PRIVATE ${kernel_sets})
endif()
