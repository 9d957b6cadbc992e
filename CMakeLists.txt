cmake_minimum_required(VERSION 3.21)

file(STRINGS include/dynrtc/dynrtc.h version REGEX "^#define DYNRTC_VERSION_")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version . version)
set(chosen_build_type "${CMAKE_BUILD_TYPE}$ENV{CMAKE_BUILD_TYPE}") # for MSVC, project() fills in Debug
project(dynrtc VERSION ${version} LANGUAGES C
        DESCRIPTION "Finds and loads NVRTC, nvJitLink and nvFatbin at first use")

option(DYNRTC_DOCTOR "Build dynrtc-doctor" ${PROJECT_IS_TOP_LEVEL})
option(DYNRTC_INSTALL "Add dynrtc's install rules" ${PROJECT_IS_TOP_LEVEL})
option(DYNRTC_EXAMPLES "Build the examples, and add the demo target" OFF)
option(DYNRTC_TESTS "Build the tests and the benchmarks; fetches NVIDIA's wheels with pip" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CONFIGURATION_TYPES AND (NOT CMAKE_BUILD_TYPE OR (MSVC AND NOT chosen_build_type)))
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
elseif(PROJECT_IS_TOP_LEVEL AND CMAKE_GENERATOR STREQUAL "Ninja Multi-Config" AND Release IN_LIST CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_DEFAULT_BUILD_TYPE Release CACHE STRING "What is built without --config")
endif()

add_subdirectory(src)

if(PROJECT_IS_TOP_LEVEL)
  # Together, so that Windows finds the DLL of a shared build.
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  if(TARGET dynrtc_core)
    set_target_properties(dynrtc_core PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  endif()
  add_custom_target(single-file
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${PROJECT_BINARY_DIR}/single-file" -P "${PROJECT_SOURCE_DIR}/cmake/SingleFile.cmake"
    VERBATIM)
endif()
if(DYNRTC_DOCTOR)
  add_subdirectory(tools/doctor)
endif()
if(DYNRTC_INSTALL)
  include(cmake/Install.cmake)
endif()
if(DYNRTC_TESTS)
  enable_testing()
  if(MSVC)
    add_subdirectory(tests/msvc)
  else()
    add_subdirectory(tests)
  endif()
endif()
if(DYNRTC_EXAMPLES OR DYNRTC_TESTS)
  add_subdirectory(examples)
endif()
