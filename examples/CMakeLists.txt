foreach(name demo unchanged fallback two_releases launch)
  add_executable(example-${name} ${name}.c)
  target_link_libraries(example-${name} PRIVATE dynrtc::dynrtc)
endforeach()
target_link_libraries(example-launch PRIVATE ${CMAKE_DL_LIBS})

add_custom_target(demo
  COMMAND "${CMAKE_COMMAND}" "-DDEMO=$<TARGET_FILE:example-demo>" -P "${PROJECT_SOURCE_DIR}/cmake/Demo.cmake"
  DEPENDS example-demo USES_TERMINAL VERBATIM)
