# NAME.c must print exactly NAME.out, given NAME.in if there is one.
file(GLOB examples CONFIGURE_DEPENDS *.c ${PROJECT_SOURCE_DIR}/tests/compat/*.c)
foreach(source IN LISTS examples)
    cmake_path(GET source STEM name)
    cmake_path(REPLACE_EXTENSION source out OUTPUT_VARIABLE expected)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE gridray::gridray)
    add_test(NAME example_${name}
        COMMAND ${CMAKE_COMMAND}
            -DPROGRAM=$<TARGET_FILE:example_${name}>
            -DEXPECTED=${expected}
            -P ${PROJECT_SOURCE_DIR}/tests/expect_output.cmake)
endforeach()
