# Finds the optional libraries. Each feature is ON (required), OFF, or AUTO (used if it is found).
#
# Sets with_formats, with_cadical and with_threads, and what the library links against:
#   cadical_object     which becomes part of it
#   dependency_files   in this build
#   dependency_flags   once installed, where this machine's paths may not hold
#   static_flags       the same for a wholly static program

set(GRIDRAY_FORMATS AUTO CACHE STRING "PNG files, and ROS maps: ON, OFF or AUTO")
set(GRIDRAY_CADICAL AUTO CACHE STRING "Solve large levels with CaDiCaL: ON, OFF or AUTO")
set(GRIDRAY_THREADS AUTO CACHE STRING "Spread batches over POSIX threads: ON, OFF or AUTO")
set_property(CACHE GRIDRAY_FORMATS GRIDRAY_CADICAL GRIDRAY_THREADS PROPERTY STRINGS AUTO ON OFF)

function(gridray_do_without option missing loss)
    string(TOUPPER "${${option}}" choice)
    if(NOT choice STREQUAL "AUTO")
        message(FATAL_ERROR "${option} needs ${missing}. Install that, or pass -D${option}=OFF.")
    endif()
    message(NOTICE "gridray: ${loss}, for want of ${missing}. -D${option}=OFF silences this.")
endfunction()

set(with_formats OFF)
set(with_cadical OFF)
set(with_threads OFF)
set(cadical_object "")
set(dependency_files "")
set(dependency_flags "")
set(static_flags "")

if(GRIDRAY_FORMATS)
    find_package(PkgConfig QUIET)
    if(PKG_CONFIG_FOUND)
        pkg_check_modules(GRIDRAY_FORMAT_LIBS QUIET libpng yaml-0.1)
    endif()
    if(GRIDRAY_FORMAT_LIBS_FOUND)
        # In a cross build, pkg-config may well have answered for the host.
        include(CheckLibraryExists)
        include(CMakePushCheckState)
        cmake_push_check_state(RESET)
        set(CMAKE_REQUIRED_QUIET ON)
        check_library_exists("${GRIDRAY_FORMAT_LIBS_LINK_LIBRARIES}" yaml_get_version ""
                             GRIDRAY_FORMAT_LIBS_LINK)
        cmake_pop_check_state()
    endif()
    if(GRIDRAY_FORMAT_LIBS_FOUND AND GRIDRAY_FORMAT_LIBS_LINK)
        set(with_formats ON)
        list(APPEND dependency_files ${GRIDRAY_FORMAT_LIBS_LINK_LIBRARIES})
        list(APPEND dependency_flags ${GRIDRAY_FORMAT_LIBS_LDFLAGS})
        list(APPEND static_flags ${GRIDRAY_FORMAT_LIBS_STATIC_LDFLAGS})
    else()
        unset(GRIDRAY_FORMAT_LIBS_LINK CACHE)
        gridray_do_without(GRIDRAY_FORMATS "libpng and libyaml (found by pkg-config)"
                           "there will be no PNG files, and no ROS maps")
    endif()
endif()

# UTF-16 needs iconv, which is part of the C library on Linux.
find_package(Iconv QUIET)
if(Iconv_FOUND AND NOT Iconv_IS_BUILT_IN)
    list(APPEND dependency_files ${Iconv_LIBRARIES})
    list(APPEND dependency_flags -liconv)
    list(APPEND static_flags -liconv)
endif()

if(GRIDRAY_CADICAL)
    find_path(CADICAL_INCLUDE_DIR ccadical.h)
    find_library(CADICAL_LIBRARY NAMES libcadical.a cadical)
    if(CADICAL_INCLUDE_DIR AND CADICAL_LIBRARY)
        include(CheckLanguage)
        check_language(CXX)
    endif()
    set(cadical_problem "CaDiCaL and a C++ compiler")
    if(CADICAL_INCLUDE_DIR AND CADICAL_LIBRARY AND CMAKE_CXX_COMPILER)
        include(${CMAKE_CURRENT_LIST_DIR}/Cadical.cmake)
        gridray_seal_cadical(${PROJECT_BINARY_DIR}/cadical_copy.o cadical_problem)
    endif()
    if(cadical_problem)
        gridray_do_without(GRIDRAY_CADICAL "${cadical_problem}"
                           "some large levels will take longer to solve")
    else()
        set(with_cadical ON)
        set(cadical_object ${PROJECT_BINARY_DIR}/cadical_copy.o)
        find_file(CADICAL_LICENSE
            NAMES share/doc/libcadical-dev/copyright share/licenses/cadical/LICENSE LICENSE
            PATHS ${CADICAL_INCLUDE_DIR}/..
            NO_DEFAULT_PATH
            DOC "CaDiCaL's licence, for packages that contain it")
        enable_language(CXX)
        # A project that has only C links with the C compiler, which leaves out the C++ runtime.
        set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
        list(REMOVE_ITEM cxx_runtime m ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
        list(TRANSFORM cxx_runtime PREPEND -l REGEX "^[^/-]")
        list(APPEND dependency_files ${cxx_runtime})
        list(APPEND dependency_flags ${cxx_runtime} -lm)
        list(APPEND static_flags ${cxx_runtime} -lm)
    endif()
endif()

if(GRIDRAY_THREADS)
    find_package(Threads)
    if(CMAKE_USE_PTHREADS_INIT)
        set(with_threads ON)
        foreach(libraries dependency_files dependency_flags static_flags)
            list(APPEND ${libraries} -pthread)
        endforeach()
    else()
        gridray_do_without(GRIDRAY_THREADS "POSIX threads" "batches will run on one thread")
    endif()
endif()

foreach(folder IN LISTS CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
    list(REMOVE_ITEM dependency_flags -L${folder})
    list(REMOVE_ITEM static_flags -L${folder})
endforeach()
