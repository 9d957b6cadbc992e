# The targets by major, from the source in DYNRTC_SOURCE or else from an install.
cmake_minimum_required(VERSION 3.21)
project(app C)

if(DYNRTC_SOURCE)
  add_subdirectory("${DYNRTC_SOURCE}" dynrtc)
else()
  find_package(dynrtc REQUIRED)
endif()
if(NOT MSVC)
  add_link_options(LINKER:--gc-sections)
endif()

add_executable(unmarked app.c)
target_link_libraries(unmarked PRIVATE dynrtc::cuda)

# Through a static library, which holds main.
file(WRITE "${PROJECT_BINARY_DIR}/empty.c" "typedef int empty;\n")
foreach(scope PRIVATE PUBLIC)
  add_library(library_${scope} STATIC app.c)
  target_link_libraries(library_${scope} ${scope} dynrtc::cuda12)
  add_executable(through_${scope} "${PROJECT_BINARY_DIR}/empty.c")
  target_link_libraries(through_${scope} PRIVATE library_${scope})
endforeach()

foreach(major IN LISTS MAJORS)
  add_executable(app${major} app.c)
  target_link_libraries(app${major} PRIVATE dynrtc::cuda${major})
  if(NOT major EQUAL 11)
    add_executable(headers${major} app.c)
    target_compile_definitions(headers${major} PRIVATE HEADERS_OF=${major})
    target_link_libraries(headers${major} PRIVATE dynrtc::cuda${major} dynrtc::cuda${major}_headers)
  endif()
endforeach()
