# A project in C alone that fetches gridray from the Git repository at URL, and builds it.
cmake_minimum_required(VERSION 3.21)
project(fetched C)
enable_testing()

function(list_settings result)
    set(settings "")
    foreach(name BUILD_SHARED_LIBS BUILD_TESTING CMAKE_BUILD_TYPE CMAKE_C_FLAGS CMAKE_C_STANDARD
                 CMAKE_C_EXTENSIONS CMAKE_EXE_LINKER_FLAGS CMAKE_EXPORT_COMPILE_COMMANDS
                 CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_PREFIX CMAKE_POSITION_INDEPENDENT_CODE)
        string(APPEND settings "${name}=${${name}}\n")
    endforeach()
    foreach(name COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_OPTIONS)
        get_directory_property(value ${name})
        string(APPEND settings "${name}=${value}\n")
    endforeach()
    set(${result} "${settings}" PARENT_SCOPE)
endfunction()

list_settings(before)
include(FetchContent)
FetchContent_Declare(gridray GIT_REPOSITORY ${URL} GIT_TAG main)
FetchContent_MakeAvailable(gridray)
list_settings(after)
if(NOT before STREQUAL after)
    message(FATAL_ERROR "gridray changed these settings:\n${before}\ninto:\n${after}")
endif()

get_directory_property(folders DIRECTORY ${gridray_SOURCE_DIR} SUBDIRECTORIES)
if(NOT folders STREQUAL "${gridray_SOURCE_DIR}/src")
    message(FATAL_ERROR "gridray builds more than its library: ${folders}")
endif()

add_executable(client ../client.c)
target_link_libraries(client PRIVATE gridray::gridray)
