# Makes gridray's private copy of CaDiCaL, as one object file.
#
# CaDiCaL's constructor takes its options from the environment, and opens a file that the
# environment names. It has no switch against that, so the copy's calls of getenv are bound to a
# function that finds nothing (src/solve/sat/cadical.cpp). All but its C interface is made local,
# and that is renamed, so a host that links a CaDiCaL of its own keeps the usual one.

# Sets `problem` to what is missing, or to nothing if `object` was made.
function(gridray_seal_cadical object problem)
    set(${problem} "CaDiCaL 1.x or 2.x as a static library" PARENT_SCOPE)
    if(NOT CADICAL_LIBRARY MATCHES "\\.a$")
        return()
    endif()
    # The headers have no version. 1.5.3 calls itself sc2021. Version 3 is to number variables of
    # its own among the caller's, which would make answers wrong.
    file(STRINGS ${CADICAL_LIBRARY} signature REGEX "^cadical-([12]\\.[0-9]|sc2021)" LIMIT_COUNT 1)
    if(NOT signature)
        return()
    endif()

    # With Clang, CMake picks the LLVM tools, which lack one of these options and read others
    # differently.
    set(linker ${CMAKE_LINKER})
    set(objcopy ${CMAKE_OBJCOPY})
    if(NOT CMAKE_CROSSCOMPILING)
        find_program(GRIDRAY_GNU_LD NAMES ld.bfd ld)
        find_program(GRIDRAY_GNU_OBJCOPY objcopy)
        set(linker ${GRIDRAY_GNU_LD})
        set(objcopy ${GRIDRAY_GNU_OBJCOPY})
    endif()
    set(roots "")
    set(renames --redefine-sym getenv=gr_cadical_getenv)
    foreach(call init release set_option set_terminate add assume solve val)
        list(APPEND roots -u ccadical_${call})
        list(APPEND renames --redefine-sym ccadical_${call}=gr_ccadical_${call}
                            --keep-global-symbol gr_ccadical_${call})
    endforeach()
    execute_process(
        COMMAND ${linker} -r --force-group-allocation ${roots} ${CADICAL_LIBRARY}
                -o ${object}.new
        RESULT_VARIABLE failed)
    if(NOT failed)
        execute_process(COMMAND ${objcopy} ${renames} ${object}.new RESULT_VARIABLE failed)
    endif()
    if(failed)
        set(${problem} "GNU ld and objcopy, or their like, to link CaDiCaL" PARENT_SCOPE)
        return()
    endif()
    file(COPY_FILE ${object}.new ${object} ONLY_IF_DIFFERENT)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CADICAL_LIBRARY})
    set(${problem} "" PARENT_SCOPE)
endfunction()
