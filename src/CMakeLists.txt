# Both libraries are made from one set of objects.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(gridray_objects OBJECT ${sources})
target_include_directories(gridray_objects PRIVATE ${PROJECT_SOURCE_DIR}/include .)
set_target_properties(gridray_objects PROPERTIES
    C_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON)

if(GRIDRAY_COVERAGE)
    target_compile_options(gridray_objects PRIVATE --coverage)
endif()
if(with_threads)
    target_compile_definitions(gridray_objects PRIVATE GRIDRAY_WITH_THREADS)
endif()
if(Iconv_FOUND)
    target_include_directories(gridray_objects SYSTEM PRIVATE ${Iconv_INCLUDE_DIRS})
    target_compile_definitions(gridray_objects PRIVATE GRIDRAY_WITH_ICONV)
endif()
if(with_formats)
    target_include_directories(gridray_objects SYSTEM PRIVATE ${GRIDRAY_FORMAT_LIBS_INCLUDE_DIRS})
    target_compile_definitions(gridray_objects PRIVATE GRIDRAY_WITH_FORMATS)
endif()
if(with_cadical)
    target_sources(gridray_objects PRIVATE solve/sat/cadical.cpp)
    target_include_directories(gridray_objects SYSTEM PRIVATE ${CADICAL_INCLUDE_DIR})
    target_compile_definitions(gridray_objects PRIVATE GRIDRAY_WITH_CADICAL)
    set_target_properties(gridray_objects PROPERTIES CXX_VISIBILITY_PRESET hidden CXX_STANDARD 11)
endif()

function(gridray_add_library name type)
    add_library(${name} ${type} $<TARGET_OBJECTS:gridray_objects> ${cadical_object})
    target_include_directories(${name} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_link_libraries(${name}
        PRIVATE "$<BUILD_INTERFACE:${dependency_files}>"
        PUBLIC m)
    set_target_properties(${name} PROPERTIES
        OUTPUT_NAME gridray
        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

gridray_add_library(gridray STATIC)
target_link_libraries(gridray INTERFACE "$<INSTALL_INTERFACE:${dependency_flags}>")
add_library(gridray::static ALIAS gridray)

get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries AND (GRIDRAY_INSTALL OR BUILD_SHARED_LIBS))
    gridray_add_library(gridray_shared SHARED)
    set_target_properties(gridray_shared PROPERTIES
        VERSION ${PROJECT_VERSION}
        SOVERSION 1
        LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    if(NOT APPLE)
        target_link_options(gridray_shared PRIVATE
            "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map"
            LINKER:--exclude-libs,ALL)
    endif()
endif()

if(BUILD_SHARED_LIBS AND TARGET gridray_shared)
    add_library(gridray::gridray ALIAS gridray_shared)
else()
    add_library(gridray::gridray ALIAS gridray)
endif()
