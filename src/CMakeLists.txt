file(GLOB sources CONFIGURE_DEPENDS */*.c)

add_library(gridray STATIC ${sources})
add_library(gridray::gridray ALIAS gridray)
target_include_directories(gridray
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(gridray PROPERTIES
    C_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(gridray PUBLIC m)

if(GRIDRAY_THREADS)
    find_package(Threads REQUIRED)
    target_link_libraries(gridray PRIVATE Threads::Threads)
    target_compile_definitions(gridray PRIVATE GRIDRAY_WITH_THREADS)
endif()

if(GRIDRAY_FORMATS)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(GRIDRAY_FORMAT_LIBS REQUIRED IMPORTED_TARGET libpng yaml-0.1 jansson)
    target_link_libraries(gridray PRIVATE PkgConfig::GRIDRAY_FORMAT_LIBS)
    target_compile_definitions(gridray PRIVATE GRIDRAY_WITH_FORMATS)
endif()
