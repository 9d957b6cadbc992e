cmake_minimum_required(VERSION 3.21)
project(app C)

include(FetchContent)
FetchContent_Declare(dynrtc GIT_REPOSITORY "${DYNRTC_URL}" GIT_TAG main)
FetchContent_MakeAvailable(dynrtc)
add_executable(app job.c)
target_link_libraries(app PRIVATE dynrtc::dynrtc)
