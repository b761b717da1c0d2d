# Install rules for the libraries, and the files by which pkg-config and CMake find them.
# The tree may be moved after it is installed.

set(generated ${PROJECT_BINARY_DIR}/generated)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gridray)

set(libraries gridray)
set_target_properties(gridray PROPERTIES EXPORT_NAME static)
if(TARGET gridray_shared)
    list(APPEND libraries gridray_shared)
    set_target_properties(gridray_shared PROPERTIES EXPORT_NAME gridray)
endif()
install(TARGETS ${libraries} EXPORT gridray INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/gridray TYPE INCLUDE)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN CMakeLists.txt EXCLUDE)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(${generated}/gridray-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(EXPORT gridray NAMESPACE gridray:: FILE gridray-targets.cmake DESTINATION ${package_folder})
install(FILES cmake/gridray-config.cmake ${generated}/gridray-config-version.cmake
        DESTINATION ${package_folder})

if(IS_ABSOLUTE ${CMAKE_INSTALL_LIBDIR})
    set(pc_prefix ${CMAKE_INSTALL_PREFIX})
else()
    file(RELATIVE_PATH way_up /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
    string(REGEX REPLACE "/$" "" pc_prefix "\${pcfiledir}/${way_up}")
endif()
cmake_path(APPEND pc_libdir "\${prefix}" ${CMAKE_INSTALL_LIBDIR})
cmake_path(APPEND pc_includedir "\${prefix}" ${CMAKE_INSTALL_INCLUDEDIR})
list(JOIN static_flags " " pc_private_libs)

# Outside /usr the loader may not know the folder, so programs are told where it is. The prefix is
# only known while installing.
set(pc_libs "-lgridray -lm")
configure_file(cmake/gridray.pc.in ${generated}/system/gridray.pc @ONLY)
if(UNIX AND TARGET gridray_shared)
    string(PREPEND pc_libs "-Wl,-rpath,\${libdir} ")
endif()
configure_file(cmake/gridray.pc.in ${generated}/elsewhere/gridray.pc @ONLY)
string(CONFIGURE [[
    set(folder "@CMAKE_INSTALL_LIBDIR@/pkgconfig")
    if(NOT IS_ABSOLUTE "${folder}")
        set(folder "${CMAKE_INSTALL_PREFIX}/${folder}")
    endif()
    if(CMAKE_INSTALL_PREFIX MATCHES "/usr$")
        file(INSTALL "@generated@/system/gridray.pc" DESTINATION "${folder}")
    else()
        file(INSTALL "@generated@/elsewhere/gridray.pc" DESTINATION "${folder}")
    endif()
]] install_pc @ONLY)
install(CODE "${install_pc}")

# CaDiCaL becomes part of the program and the libraries, so its notice goes along.
file(READ LICENSE copyright)
set(lacks_cadical_licence OFF)
if(with_cadical)
    if(CADICAL_LICENSE)
        file(READ ${CADICAL_LICENSE} cadical_licence)
        string(APPEND copyright
               "\n\nThe program and the libraries contain CaDiCaL, under these terms:\n\n"
               "${cadical_licence}")
    else()
        set(lacks_cadical_licence ON)
    endif()
endif()
file(WRITE ${generated}/copyright "${copyright}")
install(FILES ${generated}/copyright TYPE DOC)
