# gridray::gridray is the shared library where there is one, and gridray::static the static one.
include("${CMAKE_CURRENT_LIST_DIR}/gridray-targets.cmake")
if(NOT TARGET gridray::gridray)
    add_library(gridray::gridray INTERFACE IMPORTED)
    set_target_properties(gridray::gridray PROPERTIES INTERFACE_LINK_LIBRARIES gridray::static)
endif()
