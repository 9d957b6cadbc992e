cmake_minimum_required(VERSION 3.21)
project(app C)

find_package(dynrtc CONFIG REQUIRED)
add_executable(app app.c)
target_link_libraries(app PRIVATE dynrtc::dynrtc dynrtc::nocompat dynrtc::cuda)
add_executable(by_major app.c)
target_link_libraries(by_major PRIVATE dynrtc::cuda13 dynrtc::cuda13_headers)
