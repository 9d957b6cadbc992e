cmake_minimum_required(VERSION 3.21)
project(app C)

find_package(dynrtc 0.4 REQUIRED)
add_executable(app job.c)
target_link_libraries(app PRIVATE dynrtc::dynrtc)
