# Fails unless PROGRAM succeeds and prints exactly the text of the file EXPECTED.
# Its input is the file of that name with the extension .in, if there is one.
cmake_path(REPLACE_EXTENSION EXPECTED in OUTPUT_VARIABLE typed)
if(EXISTS ${typed})
    set(input INPUT_FILE ${typed})
endif()
execute_process(COMMAND ${PROGRAM} ${input} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
file(READ ${EXPECTED} wanted)
if(NOT printed STREQUAL wanted)
    message(FATAL_ERROR "expected:\n${wanted}\ngot:\n${printed}")
endif()
