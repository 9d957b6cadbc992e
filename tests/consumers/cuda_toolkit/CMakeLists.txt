# A project that has never heard of dynrtc.
cmake_minimum_required(VERSION 3.21)
project(app C)

find_package(CUDAToolkit REQUIRED)
add_executable(app job.c)
target_link_libraries(app PRIVATE CUDA::nvrtc)
