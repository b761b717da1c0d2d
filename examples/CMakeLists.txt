# NAME.c must print exactly NAME.out.
file(GLOB examples CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS examples)
    cmake_path(GET source STEM name)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE gridray::gridray)
    add_test(NAME example_${name}
        COMMAND ${CMAKE_COMMAND}
            -DPROGRAM=$<TARGET_FILE:example_${name}>
            -DEXPECTED=${CMAKE_CURRENT_SOURCE_DIR}/${name}.out
            -P ${PROJECT_SOURCE_DIR}/tests/expect_output.cmake)
endforeach()
