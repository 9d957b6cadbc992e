cmake_minimum_required(VERSION 3.21)
project(app C)

find_package(dynrtc REQUIRED)
add_executable(app launch.c)
target_link_libraries(app PRIVATE dynrtc::cuda dynrtc::dynrtc)
