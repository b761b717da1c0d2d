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
# As one unit, the engine has one copy of each inline function.
set_target_properties(gridray PROPERTIES SUFFIX .wasm UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(${glue} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(gridray PRIVATE ${root}/include ${root}/src)
target_compile_definitions(gridray PRIVATE NDEBUG GRIDRAY_HOST_FORMATS GRIDRAY_SMALL)
target_compile_options(gridray PRIVATE -Wall -Wextra -Wconversion -ffp-contract=off
    -mbulk-memory -mnontrapping-fptoint -msign-ext -flto -Oz)

# The inner loops of routes run in a game's every frame, so they are built for speed, and apart.
foreach(hot astar/steps.c jump/graph.c jump/search.c path.c)
    set_source_files_properties(${root}/src/route/${hot} PROPERTIES
        COMPILE_OPTIONS "-Os;-UGRIDRAY_SMALL")
endforeach()
# The C library's own objects call these, and are linked after the optimiser has run.
set_source_files_properties(glue/libc.c PROPERTIES COMPILE_OPTIONS "-fno-lto;-fno-builtin")

# The module exports what the TypeScript calls, as tools/declare.js has listed it, and the linker
# drops the rest. Strength reduction only makes WebAssembly longer.
set_property(TARGET gridray PROPERTY LINK_DEPENDS ${PROJECT_BINARY_DIR}/exports.txt)
target_link_options(gridray PRIVATE -Wl,@${PROJECT_BINARY_DIR}/exports.txt
    LINKER:-mllvm,-disable-lsr)

# With the stack first, its overflow traps. Under 2 GiB, JavaScript sees no negative pointer.
target_link_options(gridray PRIVATE -mexec-model=reactor
    LINKER:--strip-all,--stack-first,-z,stack-size=1048576,--max-memory=2147483648)
