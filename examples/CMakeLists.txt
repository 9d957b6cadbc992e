foreach(name demo unchanged fallback two_releases)
  add_executable(example-${name} ${name}.c)
  target_link_libraries(example-${name} PRIVATE dynrtc::dynrtc)
endforeach()

# This one needs NVIDIA's cuda.h, from a toolkit or from the wheel nvidia-cuda-runtime.
find_path(DYNRTC_CUDA_HEADERS cuda.h HINTS ENV CUDA_PATH ENV CUDA_HOME /usr/local/cuda PATH_SUFFIXES include)
if(DYNRTC_CUDA_HEADERS)
  add_executable(example-launch launch.c)
  target_include_directories(example-launch SYSTEM PRIVATE "${DYNRTC_CUDA_HEADERS}")
  target_link_libraries(example-launch PRIVATE dynrtc::cuda)
endif()

add_custom_target(demo
  COMMAND "${CMAKE_COMMAND}" "-DDEMO=$<TARGET_FILE:example-demo>" -P "${PROJECT_SOURCE_DIR}/cmake/Demo.cmake"
  DEPENDS example-demo USES_TERMINAL VERBATIM)
