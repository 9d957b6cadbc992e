# Uses the library that ../switched installs, which holds main.
cmake_minimum_required(VERSION 3.21)
project(app C)

find_package(CUDAToolkit REQUIRED)
include("${EXPORTED}")
file(WRITE "${PROJECT_BINARY_DIR}/empty.c" "")
add_executable(app "${PROJECT_BINARY_DIR}/empty.c")
target_link_libraries(app PRIVATE library ${CMAKE_DL_LIBS})
