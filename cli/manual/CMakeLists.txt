# The manual page and the completions are written from the option tables, by a program that runs
# during the build.
file(GLOB sources CONFIGURE_DEPENDS
     *.c ../spec.c ../*options.c ../commands/list.c ../commands/*/*options.c)
set(include_folders ${CMAKE_CURRENT_SOURCE_DIR}/.. ${PROJECT_SOURCE_DIR}/include)

if(CMAKE_CROSSCOMPILING)
    find_program(GRIDRAY_HOST_CC NAMES cc gcc clang NO_CMAKE_FIND_ROOT_PATH REQUIRED
                 DOC "A C compiler for the machine that builds")
    set(describe ${CMAKE_CURRENT_BINARY_DIR}/describe)
    file(GLOB headers *.h ../*.h ../commands/list.h ../commands/*/*options.h)
    list(TRANSFORM include_folders PREPEND -I)
    add_custom_command(OUTPUT ${describe}
        COMMAND ${GRIDRAY_HOST_CC} -std=c17 ${include_folders} ${sources} -o ${describe}
        DEPENDS ${sources} ${headers}
        VERBATIM)
else()
    set(describe gridray_describe)
    add_executable(${describe} ${sources})
    target_include_directories(${describe} PRIVATE ${include_folders})
endif()

# Writes `output` from the template of that name.
function(gridray_describe style output)
    set(template ${CMAKE_CURRENT_SOURCE_DIR}/${output}.in)
    add_custom_command(OUTPUT ${output}
        COMMAND ${describe} ${style} ${template} ${output}
        DEPENDS ${describe} ${template}
        VERBATIM)
endfunction()

gridray_describe(bash gridray.bash)
gridray_describe(zsh gridray.zsh)
add_custom_target(gridray_manual ALL DEPENDS gridray.bash gridray.zsh)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gridray.bash RENAME gridray
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gridray.zsh RENAME _gridray
        DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)

find_program(SCDOC scdoc)
if(SCDOC)
    gridray_describe(scdoc gridray.1.scd)
    add_custom_command(OUTPUT gridray.1
        COMMAND ${SCDOC} < gridray.1.scd > gridray.1
        DEPENDS gridray.1.scd)
    target_sources(gridray_manual PRIVATE gridray.1)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gridray.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
else()
    message(NOTICE "gridray: there will be no manual page, for want of scdoc.")
endif()
