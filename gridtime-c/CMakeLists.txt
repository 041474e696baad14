# add_subdirectory(gridtime-c), and link gridtime::gridtime.
cmake_minimum_required(VERSION 3.19)
project(gridtime LANGUAGES C)

set(GRIDTIME_TARGET "" CACHE STRING "The Rust target, such as thumbv7em-none-eabihf (default: the host)")
set(GRIDTIME_CELL_TYPES "" CACHE STRING "The cell types to build, such as u8 or u8;f32 (default: all)")
option(GRIDTIME_PROVE_NO_PANIC "Make the program link only if the library cannot panic" OFF)

find_program(GRIDTIME_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_program(GRIDTIME_RUSTC rustc HINTS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH REQUIRED)

function(ask_rustc result)
    execute_process(COMMAND "${GRIDTIME_RUSTC}" ${ARGN} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    set(${result} "${answer}" PARENT_SCOPE)
endfunction()

ask_rustc(host --print host-tuple)
if(GRIDTIME_TARGET)
    set(target "${GRIDTIME_TARGET}")
elseif(CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "Set GRIDTIME_TARGET to the chip's Rust target: `rustc --print target-list` lists them.")
else()
    set(target "${host}")
endif()

set(options --quiet --package gridtime-c --profile firmware --target "${target}")
if(GRIDTIME_CELL_TYPES)
    string(REGEX REPLACE "[; ]+" "," types "${GRIDTIME_CELL_TYPES}")
    string(TOLOWER "${types}" types)
    list(APPEND options --no-default-features --features "${types}")
endif()
if(GRIDTIME_PROVE_NO_PANIC)
    list(APPEND options --features prove-no-panic)
endif()

set(GRIDTIME_CARGO_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")
set(from_cargo "${GRIDTIME_CARGO_DIR}/${target}/firmware/libgridtime_c.a")
set(library "${CMAKE_CURRENT_BINARY_DIR}/libgridtime.a")

# Cargo's archive also defines memcpy, sqrtf and hundreds more, which would replace those of the C library.
# So it is linked into one object, in which only gridtime_* stays global. Rust's own tools know every target.
ask_rustc(host_libraries --print target-libdir)
find_program(GRIDTIME_LLD NAMES rust-lld ld.lld HINTS "${host_libraries}/../bin" NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_program(GRIDTIME_OBJCOPY NAMES rust-objcopy llvm-objcopy HINTS "${host_libraries}/../bin" NO_CMAKE_FIND_ROOT_PATH REQUIRED)
if(target MATCHES "apple|windows")
    # That is for ELF. On these systems memcpy is not in the archive.
    string(REGEX REPLACE "libgridtime_c.a$" "${CMAKE_STATIC_LIBRARY_PREFIX}gridtime_c${CMAKE_STATIC_LIBRARY_SUFFIX}" from_cargo "${from_cargo}")
    set(finish COMMAND "${CMAKE_COMMAND}" -E copy "${from_cargo}" new.a)
else()
    # rust-objcopy finds its LLVM only on the path that rustup gives the compiler.
    ask_rustc(sysroot --print sysroot)
    set(with_llvm "${CMAKE_COMMAND}" -E env "LD_LIBRARY_PATH=${sysroot}/lib" "DYLD_FALLBACK_LIBRARY_PATH=${sysroot}/lib")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/gridtime.h)
    file(STRINGS include/gridtime.h kept REGEX "^gridtime_status gridtime_")
    list(TRANSFORM kept REPLACE "^gridtime_status ([a-z_]+).*" "--undefined=\\1")
    set(finish
        COMMAND "${GRIDTIME_LLD}" -flavor gnu --relocatable --gc-sections ${kept} "${from_cargo}" -o gridtime.o
        COMMAND ${with_llvm} "${GRIDTIME_OBJCOPY}" --wildcard "--keep-global-symbol=gridtime_*" --strip-unneeded "--remove-section=.llvm*" gridtime.o
        COMMAND "${CMAKE_AR}" rcs new.a gridtime.o)
endif()

# Cargo knows what is out of date, so this always runs. The program is linked again only if the library changed.
add_custom_target(gridtime_build ALL
    COMMAND "${CMAKE_COMMAND}" -E chdir "${CMAKE_CURRENT_SOURCE_DIR}" "${GRIDTIME_CARGO}" build ${options} --target-dir "${GRIDTIME_CARGO_DIR}"
    ${finish}
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different new.a "${library}"
    BYPRODUCTS "${library}"
    VERBATIM)

add_library(gridtime::gridtime STATIC IMPORTED GLOBAL)
set_target_properties(gridtime::gridtime PROPERTIES
    IMPORTED_LOCATION "${library}"
    INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include")
add_dependencies(gridtime::gridtime gridtime_build)
