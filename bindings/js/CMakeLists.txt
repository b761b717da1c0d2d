# The engine and its glue as one WebAssembly module. scripts/web.sh runs this.
cmake_minimum_required(VERSION 3.21)

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER clang CACHE STRING "A clang that finds wasi-libc")
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
project(gridray_wasm LANGUAGES C)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

get_filename_component(root ../.. ABSOLUTE)
file(GLOB_RECURSE engine CONFIGURE_DEPENDS ${root}/src/*.c)
file(GLOB glue CONFIGURE_DEPENDS glue/*.c)
add_executable(gridray ${engine} ${glue})
set_target_properties(gridray PROPERTIES SUFFIX .wasm)
target_include_directories(gridray PRIVATE ${root}/include ${root}/src)
target_compile_definitions(gridray PRIVATE NDEBUG)
target_compile_options(gridray PRIVATE -Wall -Wextra -Wconversion -Wshadow -ffp-contract=off
    -mbulk-memory -mnontrapping-fptoint -msign-ext -Os)

# Routes run in a game's every frame, so they are built for speed. The rest is built for size.
file(GLOB_RECURSE router CONFIGURE_DEPENDS ${root}/src/route/*.c ${root}/src/grid/*.c)
set_source_files_properties(${router} PROPERTIES COMPILE_OPTIONS -O3)

# The module exports what the TypeScript declares, and the linker drops the rest.
foreach(declarations src/exports.ts ${root}/playground/exports.ts)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${declarations})
    file(READ ${declarations} text)
    string(REGEX MATCHALL "\n  (gridray|web)_[a-z_]+" names "${text}")
    list(TRANSFORM names REPLACE "\n  " "LINKER:--export=")
    target_link_options(gridray PRIVATE ${names})
endforeach()

# With the stack first, its overflow traps. Under 2 GiB, JavaScript sees no negative pointer.
target_link_options(gridray PRIVATE -mexec-model=reactor
    LINKER:--strip-all,--stack-first,-z,stack-size=1048576,--max-memory=2147483648)
