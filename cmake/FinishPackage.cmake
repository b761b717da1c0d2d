# CPack runs this on the staged files, before it packs them.

if(CPACK_GRIDRAY_LACKS_CADICAL_LICENCE)
    message(FATAL_ERROR "The package would contain CaDiCaL without its licence. "
                        "Configure with -DCADICAL_LICENSE=FILE, or with -DGRIDRAY_CADICAL=OFF.")
endif()

if(CPACK_GENERATOR STREQUAL "DEB")
    set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
    if(EXISTS ${share}/man/man1/gridray.1)
        execute_process(COMMAND gzip -9n ${share}/man/man1/gridray.1 COMMAND_ERROR_IS_FATAL ANY)
    endif()
    # Debian's zsh reads site-functions only below /usr/local.
    if(EXISTS ${share}/zsh/site-functions)
        file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
    endif()
endif()
