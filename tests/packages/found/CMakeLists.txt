# A project in C alone that uses an installed gridray.
cmake_minimum_required(VERSION 3.21)
project(found C)

find_package(gridray 1.0 REQUIRED)
# A second call, as from another subdirectory, must do no harm.
find_package(gridray REQUIRED)

add_executable(with_shared ../client.c)
target_link_libraries(with_shared PRIVATE gridray::gridray)
add_executable(with_static ../client.c)
target_link_libraries(with_static PRIVATE gridray::static)
