foreach(name demo unchanged fallback two_releases)
  add_executable(example-${name} ${name}.c)
  target_link_libraries(example-${name} PRIVATE dynrtc::dynrtc)
endforeach()

# These need NVIDIA's cuda.h, from a toolkit or from the wheel nvidia-cuda-runtime.
find_path(DYNRTC_CUDA_HEADERS cuda.h HINTS ENV CUDA_PATH ENV CUDA_HOME /usr/local/cuda PATH_SUFFIXES include)
if(DYNRTC_CUDA_HEADERS)
  foreach(name launch any_gpu)
    add_executable(example-${name} ${name}.c)
    target_include_directories(example-${name} SYSTEM PRIVATE "${DYNRTC_CUDA_HEADERS}")
    target_link_libraries(example-${name} PRIVATE dynrtc::cuda dynrtc::dynrtc)
  endforeach()
endif()

add_custom_target(demo
  COMMAND "${CMAKE_COMMAND}" "-DDEMO=$<TARGET_FILE:example-demo>" -P "${PROJECT_SOURCE_DIR}/cmake/Demo.cmake"
  DEPENDS example-demo USES_TERMINAL VERBATIM)
