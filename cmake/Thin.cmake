# Sets the variable to whether the target links dynrtc::thin, itself or through the interface of another.
function(_dynrtc_links_thin variable target)
  get_property(pending TARGET ${target} PROPERTY LINK_LIBRARIES)
  set(seen "")
  while(NOT "${pending}" STREQUAL "")
    list(POP_FRONT pending item)
    string(REGEX REPLACE "^\\$<(LINK_ONLY|BUILD_INTERFACE):(.*)>$" "\\2" item "${item}")
    list(FIND seen "${item}" index)
    list(APPEND seen "${item}")
    if(index EQUAL -1 AND TARGET "${item}")
      get_property(more TARGET "${item}" PROPERTY INTERFACE_LINK_LIBRARIES)
      list(APPEND pending ${more})
    endif()
  endwhile()
  string(REGEX MATCH "dynrtc::thin" found "${seen}")
  set(${variable} "${found}" PARENT_SCOPE)
endfunction()

# dynrtc::thin is compiled once, with the settings of the folder that added dynrtc. This refuses a folder that links it
# and asks for others, which would have no effect.
function(_dynrtc_check_thin_settings folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  get_directory_property(majors DIRECTORY "${folder}" DEFINITION DYNRTC_MAJORS)
  get_directory_property(statuses DIRECTORY "${folder}" DEFINITION DYNRTC_VENDOR_STATUSES)
  string(REPLACE ";" "," majors "${majors}")
  get_target_property(definitions dynrtc_thin COMPILE_DEFINITIONS)
  set(setting "")
  if(NOT majors STREQUAL "" AND NOT definitions MATCHES "DYNRTC_MAJORS=${majors}(;|$)")
    set(setting DYNRTC_MAJORS)
  elseif(statuses AND NOT definitions MATCHES "DYNRTC_VENDOR_STATUSES")
    set(setting DYNRTC_VENDOR_STATUSES)
  elseif(NOT statuses AND NOT statuses STREQUAL "" AND definitions MATCHES "DYNRTC_VENDOR_STATUSES")
    set(setting DYNRTC_VENDOR_STATUSES)
  else()
    set(targets "")
  endif()
  foreach(target IN LISTS targets)
    _dynrtc_links_thin(links_thin ${target})
    if(links_thin)
      message(FATAL_ERROR "${target} links dynrtc::thin, which is compiled once, and not with the ${setting} that "
                          "${folder} sets. Set it once, before dynrtc is first added or found. For a target that needs "
                          "another value, add dynrtc_thin.c to its sources, with -D${setting}.")
    endif()
  endforeach()
  get_directory_property(subfolders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    _dynrtc_check_thin_settings("${subfolder}")
  endforeach()
endfunction()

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
                                               UNITY_BUILD OFF) # so that a program gets the driver's part only if it calls it
  target_include_directories(dynrtc_thin PUBLIC "${include}" "${include}/dynrtc/compat")
  if(NOT WIN32) # before glibc 2.34, NVRTC brought libpthread to the program, and C++'s std::call_once needs it
    target_link_libraries(dynrtc_thin PRIVATE ${CMAKE_DL_LIBS} -pthread)
  endif()
  if(DYNRTC_VENDOR_STATUSES)
    target_compile_definitions(dynrtc_thin PRIVATE DYNRTC_VENDOR_STATUSES)
  endif()
  if(MINGW)
    target_link_options(dynrtc_thin INTERFACE "LINKER:--exclude-libs,$<TARGET_FILE_NAME:dynrtc_thin>")
  endif()

  string(REPLACE ";" "," majors "${DYNRTC_MAJORS}")
  if(majors MATCHES "^[1-9][0-9](,[1-9][0-9])*$")
    target_compile_definitions(dynrtc_thin PRIVATE "DYNRTC_MAJORS=${majors}")
  elseif(NOT majors STREQUAL "")
    message(FATAL_ERROR "DYNRTC_MAJORS is \"${DYNRTC_MAJORS}\". Give CUDA majors in order of preference: 12, or 13,12.")
  endif()
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _dynrtc_check_thin_settings "${CMAKE_SOURCE_DIR}")

  # A section for each wrapper, so that the linker can drop those that are not called. No LTO, under which GCC would
  # warn that the driver's structs by value are not spelled as in cuda.h.
  if(MSVC)
    target_compile_options(dynrtc_thin PRIVATE /Gy /Gw "$<$<C_COMPILER_ID:MSVC>:/volatile:ms>")
  elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(dynrtc_thin PRIVATE -ffunction-sections -fdata-sections -fno-lto)
  endif()
endfunction()
