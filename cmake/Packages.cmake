# `cpack` makes a tarball, and a .deb where Debian's tools are.

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "The gridray contributors")
set(CPACK_PACKAGE_DESCRIPTION [[
gridray traces beams through mirrors and portals, solves and generates mirror
puzzles, and finds shortest paths on grid maps. This package has the
command-line tool, and the C library with its headers.]])
set(CPACK_PACKAGE_FILE_NAME
    gridray-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/FinishPackage.cmake)
set(CPACK_GRIDRAY_LACKS_CADICAL_LICENCE ${lacks_cadical_licence})
set(CPACK_SOURCE_IGNORE_FILES
    "/\\.git(/|$)" "/node_modules/" "^${PROJECT_BINARY_DIR}/" "^${PROJECT_SOURCE_DIR}/build/")
set(CPACK_SOURCE_GENERATOR TGZ)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# Only the static library needs these.
set(suggested "")
if(with_formats)
    list(APPEND suggested libpng-dev libyaml-dev)
endif()
if(with_cadical)
    list(APPEND suggested g++)
endif()
list(JOIN suggested ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)

include(CPack)
