if(NOT TARGET gridray_cli)
    message(FATAL_ERROR "GRIDRAY_BENCH needs GRIDRAY_CLI, as it times the tool itself")
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(TCOD REQUIRED IMPORTED_TARGET libtcod)

file(GLOB sources CONFIGURE_DEPENDS *.c)
set(tests ${PROJECT_SOURCE_DIR}/tests)
add_executable(gridray_bench ${sources}
    ${tests}/reference/follow.c ${tests}/reference/level.c ${tests}/reference/level_text.c
    ${tests}/reference/trace.c ${tests}/support/drafts.c ${tests}/support/memory.c
    ${tests}/support/rng.c)
target_include_directories(gridray_bench PRIVATE ${tests})
add_executable(bench_colony ${PROJECT_SOURCE_DIR}/examples/colony.c)
target_link_libraries(bench_colony PRIVATE gridray)
add_dependencies(gridray_bench gridray_cli bench_colony)
target_compile_definitions(gridray_bench PRIVATE
    _DEFAULT_SOURCE
    COLONY_PATH="$<TARGET_FILE:bench_colony>"
    EXAMPLE_CAMPAIGN_PATH="${PROJECT_SOURCE_DIR}/examples/campaign.txt"
    GRIDRAY_CLI_PATH="$<TARGET_FILE:gridray_cli>")
target_link_libraries(gridray_bench PRIVATE gridray PkgConfig::TCOD)
set_target_properties(gridray_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
