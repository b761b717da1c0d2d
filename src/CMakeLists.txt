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

if(GRIDRAY_CADICAL)
    find_path(CADICAL_INCLUDE_DIR ccadical.h)
    find_library(CADICAL_LIBRARY cadical)
    if(NOT CADICAL_INCLUDE_DIR OR NOT CADICAL_LIBRARY)
        message(FATAL_ERROR "CaDiCaL was not found: install it, or pass -DGRIDRAY_CADICAL=OFF")
    endif()
    target_sources(gridray PRIVATE solve/cadical.cpp)
    target_include_directories(gridray SYSTEM PRIVATE ${CADICAL_INCLUDE_DIR})
    target_link_libraries(gridray PRIVATE ${CADICAL_LIBRARY})
    target_compile_definitions(gridray PRIVATE GRIDRAY_WITH_CADICAL)
    set_target_properties(gridray PROPERTIES CXX_VISIBILITY_PRESET hidden CXX_STANDARD 11)
endif()
