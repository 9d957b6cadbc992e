cmake_minimum_required(VERSION 3.21)
project(app C)

find_package(dynrtc CONFIG REQUIRED)
add_executable(app app.c)
target_link_libraries(app PRIVATE dynrtc::dynrtc dynrtc::nocompat dynrtc::cuda)
