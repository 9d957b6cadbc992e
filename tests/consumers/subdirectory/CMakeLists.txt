cmake_minimum_required(VERSION 3.21)
project(app C)
enable_testing()

add_subdirectory(dynrtc)
add_executable(app job.c)
target_link_libraries(app PRIVATE dynrtc::dynrtc)
