find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS reference/*.c support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support
    PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support
    PUBLIC _POSIX_C_SOURCE=200809L
    PRIVATE TEST_CASES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/cases")
target_link_libraries(test_support PUBLIC gridray PkgConfig::cmocka)

# The references take much of the tests' time, and are not what the sanitizers are there to watch.
if(GRIDRAY_SANITIZE)
    file(GLOB references reference/*.c)
    set_source_files_properties(${references} PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")
endif()

file(GLOB library_tests CONFIGURE_DEPENDS test_*.c)
if(WIN32)
    # It needs POSIX's setenv.
    list(FILTER library_tests EXCLUDE REGEX "test_solve_environment")
endif()
foreach(source IN LISTS library_tests)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    # cmocka hands every test a state, and most have no use for it.
    target_compile_options(${name} PRIVATE -Wno-unused-parameter)
    target_link_libraries(${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND ${name})
endforeach()

if(GRIDRAY_CLI)
    find_package(Python3 3.8 REQUIRED COMPONENTS Interpreter)
    file(GLOB cli_tests CONFIGURE_DEPENDS cli/test_*.py)
    foreach(script IN LISTS cli_tests)
        cmake_path(GET script STEM name)
        add_test(NAME cli_${name} COMMAND Python3::Interpreter -B ${script})
        set_tests_properties(cli_${name} PROPERTIES
            ENVIRONMENT GRIDRAY=$<TARGET_FILE:gridray_cli>
            SKIP_RETURN_CODE 77)
    endforeach()
endif()
