# A user's project. It finds an installed Karst, or with KARST_URL fetches it.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

if(KARST_URL)
  include(FetchContent)
  FetchContent_Declare(karst GIT_REPOSITORY "${KARST_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(karst)
else()
  find_package(karst 0.2 REQUIRED COMPONENTS ${PARTS})
endif()

add_executable(server server.c)
target_link_libraries(server PRIVATE karst::core)

if("render" IN_LIST PARTS)
  enable_language(CXX)
  add_executable(client client.cpp)
  target_link_libraries(client PRIVATE karst::render karst::pipeline karst::geo)
endif()
