# dynrtc::thin, for a subproject and for the installed package. It is compiled in the project that links it, since
# that project's DYNRTC_MAJORS names the sonames. The arguments are the folders of the headers and the sources.
function(dynrtc_add_thin include sources)
  if(TARGET dynrtc::thin)
    return()
  endif()
  # Imported, so that a library which links it can be exported. Its package then calls find_dependency(dynrtc).
  add_library(dynrtc::thin INTERFACE IMPORTED GLOBAL)
  if(NOT CMAKE_C_COMPILER_LOADED)
    # CMake reports this unknown name only to a project that links dynrtc::thin.
    target_link_libraries(dynrtc::thin INTERFACE dynrtc::thin_needs_C_among_the_project_languages)
    return()
  endif()

  add_library(dynrtc_thin STATIC EXCLUDE_FROM_ALL "${sources}/dynrtc_thin.c" "${sources}/dynrtc_cuda.c")
  target_link_libraries(dynrtc::thin INTERFACE dynrtc_thin)
  set_target_properties(dynrtc_thin PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON POSITION_INDEPENDENT_CODE ON
                                               UNITY_BUILD OFF)
  target_include_directories(dynrtc_thin PUBLIC "${include}" "${include}/dynrtc/compat")
  if(NOT WIN32) # before glibc 2.34, NVRTC brought libpthread to the program, and C++'s std::call_once needs it
    target_link_libraries(dynrtc_thin PRIVATE ${CMAKE_DL_LIBS} -pthread)
  endif()
  foreach(setting DYNRTC_LOCAL_SCOPE DYNRTC_VENDOR_STATUSES)
    if(${setting})
      target_compile_definitions(dynrtc_thin PRIVATE ${setting})
    endif()
  endforeach()
  if(MINGW)
    target_link_options(dynrtc_thin INTERFACE "LINKER:--exclude-libs,$<TARGET_FILE_NAME:dynrtc_thin>")
  endif()

  string(REPLACE ";" "," majors "${DYNRTC_MAJORS}")
  if(majors MATCHES "^[1-9][0-9](,[1-9][0-9])*$")
    target_compile_definitions(dynrtc_thin PRIVATE "DYNRTC_MAJORS=${majors}")
  elseif(NOT majors STREQUAL "")
    message(FATAL_ERROR "DYNRTC_MAJORS is \"${DYNRTC_MAJORS}\". Give CUDA majors in order of preference: 12, or 13,12.")
  endif()

  # A section for each wrapper, so that the linker can drop those that are not called. No LTO, under which GCC would
  # warn that the driver's structs by value are not spelled as in cuda.h.
  if(MSVC)
    target_compile_options(dynrtc_thin PRIVATE /Gy /Gw "$<$<C_COMPILER_ID:MSVC>:/volatile:ms>")
  elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(dynrtc_thin PRIVATE -ffunction-sections -fdata-sections -fno-lto)
  endif()
endfunction()
