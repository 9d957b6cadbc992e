# dynrtc::dynrtc is always an archive, since the wrappers must be hidden in the module that calls them. In a shared
# build it holds only the wrappers, and brings the rest along as dynrtc_core.

# A source that is for another system compiles to nothing.
file(GLOB core CONFIGURE_DEPENDS base/*.c platform/*.c finder/*/*.c cache/*.c compile/*.c
     binding/libraries.c binding/statuses.c)
file(GLOB module CONFIGURE_DEPENDS binding/bind.c binding/module.c)
file(GLOB vendor CONFIGURE_DEPENDS binding/nv*.c)
set(wrappers ${module} ${vendor})
list(FILTER core EXCLUDE REGEX "/mark.c$")
set(dynrtc_core_sources ${core} PARENT_SCOPE)
set(dynrtc_module_sources ${module} PARENT_SCOPE)
set(dynrtc_vendor_sources ${vendor} PARENT_SCOPE)

set(system_libraries)
if(NOT WIN32)
  find_package(Threads REQUIRED)
  set(system_libraries ${CMAKE_DL_LIBS} ${CMAKE_THREAD_LIBS_INIT})
endif()
set(dynrtc_system_libraries ${system_libraries} PARENT_SCOPE)

if(BUILD_SHARED_LIBS)
  add_library(dynrtc_core SHARED ${core})
  target_compile_definitions(dynrtc_core PRIVATE DRTC_BUILDING_SHARED)
  target_link_libraries(dynrtc_core PRIVATE ${system_libraries})
  # The name that -ldynrtc looks for is left free for a linker script that names both parts.
  set_target_properties(dynrtc_core PROPERTIES OUTPUT_NAME dynrtc ARCHIVE_OUTPUT_NAME dynrtc_core EXPORT_NAME core)
  if(NOT WIN32 AND NOT APPLE)
    set_target_properties(dynrtc_core PROPERTIES SUFFIX .so.0 LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/dynrtc.map")
    target_link_options(dynrtc_core PRIVATE "-Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/dynrtc.map")
  endif()

  add_library(dynrtc STATIC ${wrappers})
  target_compile_definitions(dynrtc PRIVATE DRTC_API_ELSEWHERE)
  target_link_libraries(dynrtc PUBLIC dynrtc_core PRIVATE ${system_libraries})
  set_target_properties(dynrtc PROPERTIES OUTPUT_NAME dynrtc_wrappers)
  # For a module that names a major: see platform/mark.c. It is one object, so that a link takes all of it or none.
  set(whole_core "${CMAKE_CURRENT_BINARY_DIR}/core.c")
  list(JOIN core "\"\n#include \"" includes)
  file(GENERATE OUTPUT "${whole_core}" CONTENT "#define DRTC_SINGLE_FILE\n#define DRTC_WEAK_API\n#include \"${includes}\"
DRTC_PRIVATE(drtc_static_copy) const char drtc_static_copy = 0;\n")
  add_library(dynrtc_static STATIC "${whole_core}")
  set_target_properties(dynrtc_static PROPERTIES EXPORT_NAME static)
  target_link_libraries(dynrtc_static PRIVATE ${system_libraries})
  if(MINGW)
    target_link_options(dynrtc_static INTERFACE LINKER:--exclude-libs,libdynrtc_static.a)
  endif()
  set(targets dynrtc dynrtc_core dynrtc_static)
  # The parent's programs need it to start. One that builds only its own targets, with dynrtc::thin, never builds it.
  if(NOT DYNRTC_INSTALL AND NOT PROJECT_IS_TOP_LEVEL)
    install(TARGETS dynrtc_core OPTIONAL ARCHIVE COMPONENT dynrtc_import_library EXCLUDE_FROM_ALL)
  endif()
else()
  add_library(dynrtc STATIC ${core} ${wrappers})
  target_link_libraries(dynrtc PRIVATE ${system_libraries})
  if(MINGW)
    target_link_options(dynrtc INTERFACE LINKER:--exclude-libs,libdynrtc.a)
  endif()
  set(targets dynrtc)
endif()
add_library(dynrtc::dynrtc ALIAS dynrtc)

# The same library without the compat headers, which would come ahead of a toolkit's.
add_library(dynrtc_nocompat INTERFACE)
add_library(dynrtc::nocompat ALIAS dynrtc_nocompat)
target_link_libraries(dynrtc_nocompat INTERFACE $<LINK_ONLY:dynrtc>)
target_include_directories(dynrtc_nocompat INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
set_target_properties(dynrtc_nocompat PROPERTIES EXPORT_NAME nocompat)
target_include_directories(dynrtc INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/dynrtc/compat>")

# The driver's functions. A subproject builds them only if something links them.
add_library(dynrtc_cuda STATIC ../thin/dynrtc_cuda.c)
add_library(dynrtc::cuda ALIAS dynrtc_cuda)
target_link_libraries(dynrtc_cuda PUBLIC dynrtc_nocompat)
set_target_properties(dynrtc_cuda PROPERTIES EXPORT_NAME cuda)
if(NOT DYNRTC_INSTALL AND NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(dynrtc_cuda PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
# A section for each, so that the linker can drop those that are not called. No LTO, under which GCC would warn that
# the structs by value are not spelled as in cuda.h.
if(MSVC)
  target_compile_options(dynrtc_cuda PRIVATE /Gy /Gw)
elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(dynrtc_cuda PRIVATE -ffunction-sections -fdata-sections -fno-lto)
endif()
list(APPEND targets dynrtc_cuda)
set(dynrtc_targets ${targets} PARENT_SCOPE)

include(../cmake/Thin.cmake)
dynrtc_add_thin("${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/thin")

# Code that is compiled for the static C runtime, and does not name it, links with any of Microsoft's runtimes.
function(dynrtc_set_msvc_options target)
  target_compile_options(${target} PRIVATE "$<$<C_COMPILER_ID:MSVC>:/volatile:ms>")
  get_target_property(type ${target} TYPE)
  if(NOT type STREQUAL SHARED_LIBRARY)
    set_target_properties(${target} PROPERTIES MSVC_RUNTIME_LIBRARY MultiThreaded)
    target_compile_options(${target} PRIVATE /Zl)
  endif()
endfunction()

# dynrtc::cuda12, say, links all four libraries, and the marker of its major. Nothing refers to the marker,
# so a linker would not take it from an archive. It is an object file among the link libraries, where it also passes
# through a user's static library.
foreach(major IN LISTS dynrtc_majors)
  set(target dynrtc_cuda${major})
  add_library(${target} INTERFACE)
  add_library(dynrtc::cuda${major} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME cuda${major} INTERFACE_DYNRTC_CUDA_MAJOR ${major}
                                             COMPATIBLE_INTERFACE_STRING DYNRTC_CUDA_MAJOR) # one major for each user
  if(APPLE) # Mach-O has no marker
    target_link_libraries(${target} INTERFACE dynrtc_cuda)
    continue()
  endif()

  set(marker dynrtc_marker${major})
  add_library(${marker} OBJECT platform/mark.c)
  target_compile_definitions(${marker} PRIVATE DRTC_MARKED_MAJOR=${major})
  set(installed "$<INSTALL_PREFIX>")
  cmake_path(APPEND installed "${CMAKE_INSTALL_LIBDIR}" # which may be an absolute folder
             "${CMAKE_STATIC_LIBRARY_PREFIX}${target}${CMAKE_STATIC_LIBRARY_SUFFIX}")
  target_link_libraries(${target} INTERFACE "$<BUILD_INTERFACE:$<TARGET_OBJECTS:${marker}>>" "$<INSTALL_INTERFACE:${installed}>")
  if(BUILD_SHARED_LIBS)
    target_compile_definitions(${marker} PRIVATE DRTC_BRINGS_STATIC_COPY)
    target_link_libraries(${target} INTERFACE dynrtc_static)
  endif()
  target_link_libraries(${target} INTERFACE dynrtc_cuda)
  add_dependencies(${target} ${marker})
  if(NOT DYNRTC_INSTALL)
    set_target_properties(${marker} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  # On Windows, /OPT:REF and --gc-sections drop the marker unless the link asks for it.
  if(MSVC)
    target_compile_options(${marker} PRIVATE "/FI${PROJECT_SOURCE_DIR}/cmake/brings_mark.h")
  elseif(MINGW)
    target_link_libraries(${target} INTERFACE -Wl,-u,drtc_mark)
  endif()
  if(NOT MSVC AND CMAKE_C_COMPILER_ID MATCHES "GNU|Clang") # LTO code can be read only by the compiler that made it
    target_compile_options(${marker} PRIVATE -fno-lto)
  endif()
  list(APPEND targets ${marker})
endforeach()

# dynrtc's own cuda.h, and the compat headers.
foreach(major IN LISTS dynrtc_header_majors)
  set(target dynrtc_cuda${major}_headers)
  add_library(${target} INTERFACE)
  add_library(dynrtc::cuda${major}_headers ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME cuda${major}_headers)
  target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/dynrtc/cuda${major}>"
                                                 "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
endforeach()

set_target_properties(${targets} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON POSITION_INDEPENDENT_CODE ON)
foreach(target IN LISTS targets)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                                       PRIVATE "${PROJECT_SOURCE_DIR}/include/dynrtc/compat")
  if(MSVC)
    dynrtc_set_msvc_options(${target})
  endif()
endforeach()

# The search runs once and waits on the kernel, and a wrapper is one jump: only size is worth optimising.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  set(dynrtc_optimisation "$<$<CONFIG:Release>:-Os>")
  set(dynrtc_optimisation "${dynrtc_optimisation}" PARENT_SCOPE)
  set_property(SOURCE ${core} ${wrappers} ${whole_core} PROPERTY COMPILE_OPTIONS "${dynrtc_optimisation}")
endif()
