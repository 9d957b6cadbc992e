# A project that has never heard of dynrtc, and links NVIDIA's libraries in each of the usual ways.
cmake_minimum_required(VERSION 3.21)
project(app C)

string(APPEND CMAKE_EXE_LINKER_FLAGS " -L${CUDAToolkit_ROOT}/lib -L${CUDAToolkit_ROOT}/lib/stubs")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
function(add_program name)
  add_executable(${name} "${OBJECT}")
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE C)
  target_link_libraries(${name} PRIVATE ${ARGN} ${CMAKE_DL_LIBS})
  install(TARGETS ${name})
endfunction()

add_subdirectory(own)
add_subdirectory(targets)
add_subdirectory(library)

# As if these called the driver.
foreach(name targets bare_names own)
  target_link_options(${name} PRIVATE LINKER:--require-defined=cuInit)
endforeach()
