# cmake -DDEMO=<program> -P Demo.cmake
# Runs the demo on this machine's CUDA, or on NVIDIA's wheels if a library is missing.
cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/Fetch.cmake")

execute_process(COMMAND "${DEMO}" RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
if(status EQUAL 77)
  message("This machine lacks NVRTC, nvJitLink or nvFatbin, so the demo uses NVIDIA's wheels, at pinned versions.")
  dynrtc_fetch(folders newest)
  cmake_path(CONVERT "${folders}" TO_NATIVE_PATH_LIST folders)
  set(ENV{DYNRTC_PATH} "${folders}")
  execute_process(COMMAND "${DEMO}" RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
endif()
message("${output}")
if(NOT status EQUAL 0)
  message(FATAL_ERROR "The demo failed: ${status}")
endif()
