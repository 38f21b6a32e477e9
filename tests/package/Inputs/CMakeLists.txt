cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES C)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(warpgen GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
  FetchContent_MakeAvailable(warpgen)
else()
  find_package(warpgen 0.1 REQUIRED)
endif()

warpgen_generate(tables OUTPUT_DIR out SPECS specs EMIT isel PREFIX gpu)
add_executable(count count.c "${CMAKE_BINARY_DIR}/out/isel/gpu_isel.c")
add_dependencies(count tables)
