# Fails unless PROGRAM succeeds and prints exactly the text of the file EXPECTED.
execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
file(READ ${EXPECTED} wanted)
if(NOT printed STREQUAL wanted)
    message(FATAL_ERROR "expected:\n${wanted}\ngot:\n${printed}")
endif()
