find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

file(GLOB sources CONFIGURE_DEPENDS *.c pack/*.c commands/*.c commands/*/*.c)
add_executable(gridray_cli ${sources})
target_include_directories(gridray_cli PRIVATE .)
target_compile_definitions(gridray_cli PRIVATE _DEFAULT_SOURCE)
target_link_libraries(gridray_cli PRIVATE gridray PkgConfig::JANSSON)
set_target_properties(gridray_cli PROPERTIES
    OUTPUT_NAME gridray
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(GRIDRAY_INSTALL)
    install(TARGETS gridray_cli)
    add_subdirectory(manual)
endif()
