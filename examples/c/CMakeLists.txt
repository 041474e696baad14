# A program that uses gridtime from CMake. For a Cortex-M, add --toolchain cortex-m.cmake and set GRIDTIME_TARGET.
cmake_minimum_required(VERSION 3.19)
project(example LANGUAGES C)

set(PROGRAM main.c CACHE STRING "The file that has main")

add_subdirectory(../../gridtime-c gridtime)
add_executable(example "${PROGRAM}")
target_link_libraries(example PRIVATE gridtime::gridtime)
target_include_directories(example PRIVATE .)
target_compile_options(example PRIVATE -std=c99 -pedantic -Wall -Wextra -Werror -Os)

if(CMAKE_CROSSCOMPILING)
    target_sources(example PRIVATE cortex-m4.c)
    target_link_options(example PRIVATE -nostdlib -T "${CMAKE_CURRENT_SOURCE_DIR}/cortex-m4.ld" LINKER:--gc-sections,-z,noexecstack)
    target_link_libraries(example PRIVATE gcc)
else()
    target_sources(example PRIVATE host.c)
endif()
