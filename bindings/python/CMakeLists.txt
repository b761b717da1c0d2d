# The package's compiled core. pip builds it through pyproject.toml; the preset `check` compiles it
# too, if Python's headers are there, for the linter and for warnings as errors.
if(SKBUILD)
    find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module
                                                 Development.SABIModule)
else()
    find_package(Python 3.11 QUIET COMPONENTS Development.Module)
endif()
if(NOT Python_FOUND)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS core/*.c)
add_library(gridray_python OBJECT ${sources})
target_include_directories(gridray_python PRIVATE ${PROJECT_SOURCE_DIR}/include
                                                  ${PROJECT_SOURCE_DIR}/src)
target_include_directories(gridray_python SYSTEM PRIVATE ${Python_INCLUDE_DIRS})
target_compile_definitions(gridray_python PRIVATE Py_LIMITED_API=0x030B0000)
set_target_properties(gridray_python PROPERTIES
    C_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON)
if(NOT SKBUILD)
    return()
endif()

# core/codecs.c takes the place of libpng and libyaml.
target_compile_definitions(gridray_objects PRIVATE GRIDRAY_HOST_FORMATS GRIDRAY_API=)

python_add_library(_core MODULE USE_SABI 3.11 WITH_SOABI $<TARGET_OBJECTS:gridray_python>)
target_link_libraries(_core PRIVATE gridray)
install(TARGETS _core DESTINATION gridray)

if(with_cadical AND CADICAL_LICENSE)
    install(FILES ${CADICAL_LICENSE} DESTINATION ${SKBUILD_METADATA_DIR}/licenses RENAME CaDiCaL)
endif()
