# Each NAME_bench.c is a program that scripts/run-bench runs. Peers are linked here, and never into the library.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(bench_support STATIC ${support})
karst_compile_strictly(bench_support)
target_include_directories(bench_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(bench_support PUBLIC
  KARST_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KARST_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(bench_support PUBLIC karst::core)

function(karst_add_bench name)
  add_executable(${name}_bench ${name}_bench.c)
  karst_compile_strictly(${name}_bench)
  target_link_libraries(${name}_bench PRIVATE bench_support ${ARGN})
endfunction()
karst_add_bench(adaptive)
karst_add_bench(scatter)
karst_add_bench(points)
target_sources(points_bench PRIVATE peers/flat_array.c)

karst_add_bench(import karst::files)
add_dependencies(import_bench karst)
karst_add_bench(caves)
karst_add_bench(wasm)
karst_add_bench(world karst::render karst::files)
target_sources(world_bench PRIVATE world/pictures.c)
add_dependencies(world_bench karst)


karst_add_bench(erosion karst::files)
file(GLOB frame_sources CONFIGURE_DEPENDS frame/*.c)
foreach(name frame material forest)
  karst_add_bench(${name} karst::render karst::files)
  target_sources(${name}_bench PRIVATE ${frame_sources})
endforeach()
karst_add_bench(wgsl karst::wgsl karst::files)
karst_add_bench(manifest karst::pipeline)


karst_find(BULLET bullet)
find_library(EMBREE_LIBRARY embree3 REQUIRED)
add_library(ray_peers STATIC peers/embree.c peers/bullet.cpp)
karst_compile_strictly(ray_peers)
target_link_libraries(ray_peers PRIVATE bench_support ${EMBREE_LIBRARY} PkgConfig::BULLET)
karst_add_bench(rays ray_peers karst::files)
karst_add_bench(build)
target_sources(build_bench PRIVATE peers/plain_noise.c)
karst_add_bench(brushes)
karst_add_bench(edits)
karst_add_bench(stream karst::files)
karst_add_bench(players karst::files)
