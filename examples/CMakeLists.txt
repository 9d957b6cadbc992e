foreach(name demo hello unchanged two_releases)
  add_executable(example-${name} ${name}.c)
  target_link_libraries(example-${name} PRIVATE dynrtc::dynrtc)
endforeach()

add_executable(example-launch launch.c)
target_link_libraries(example-launch PRIVATE dynrtc::cuda dynrtc::cuda13_headers)
target_compile_definitions(example-launch PRIVATE CUDA_VERSION=12020)

# These include cuda.h: dynrtc's own, unless DYNRTC_CUDA_HEADERS names a folder that has NVIDIA's.
foreach(name any_gpu fallback)
  add_executable(example-${name} ${name}.c)
  target_link_libraries(example-${name} PRIVATE dynrtc::cuda)
  if(DYNRTC_CUDA_HEADERS)
    target_include_directories(example-${name} SYSTEM PRIVATE "${DYNRTC_CUDA_HEADERS}")
    target_link_libraries(example-${name} PRIVATE dynrtc::dynrtc)
  else()
    target_link_libraries(example-${name} PRIVATE dynrtc::cuda12_headers)
  endif()
endforeach()

add_custom_target(demo
  COMMAND "${CMAKE_COMMAND}" "-DDEMO=$<TARGET_FILE:example-demo>" -P "${PROJECT_SOURCE_DIR}/cmake/Demo.cmake"
  DEPENDS example-demo USES_TERMINAL VERBATIM)
