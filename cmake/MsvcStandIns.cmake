# The folders of lib/dynrtc, for MSVC. Its linker has no scripts, so each stand-in is a whole archive. It takes only the
# members that a program needs, so in a major's folder every member asks for the marker (brings_mark.h).
set(stand_in_names nvrtc nvJitLink nvfatbin)

function(add_stand_in_part name)
  add_library(${name} OBJECT ${ARGN})
  set_target_properties(${name} PROPERTIES C_STANDARD 11)
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/include")
  target_compile_options(${name} PRIVATE "/FI${PROJECT_SOURCE_DIR}/cmake/brings_mark.h")
  dynrtc_set_msvc_options(${name})
endfunction()

# Archives the parts, and copies the archive to each name.
function(add_stand_ins folder names)
  list(GET names 0 first)
  set(target dynrtc_${folder}_${first})
  list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  add_library(${target} STATIC ${objects})
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C ARCHIVE_OUTPUT_DIRECTORY "${staged}")
  add_dependencies(${target} ${ARGN})
  set(built "${PROJECT_BINARY_DIR}/lib/dynrtc/${folder}")
  file(MAKE_DIRECTORY "${built}")
  foreach(name IN LISTS names)
    add_custom_command(TARGET ${target} POST_BUILD VERBATIM
                       COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:${target}>" "${built}/${name}.lib")
    install(FILES "$<TARGET_FILE:${target}>" DESTINATION "${CMAKE_INSTALL_LIBDIR}/dynrtc/${folder}" RENAME ${name}.lib)
  endforeach()
endfunction()

# cuda.lib has no wrappers of the other three libraries, so that it does not replace a static NVRTC.
add_stand_in_part(dynrtc_marked ${dynrtc_module_sources} ${dynrtc_core_sources})
add_stand_in_part(dynrtc_marked_nv ${dynrtc_vendor_sources} cmake/import_pointers.c)
add_stand_in_part(dynrtc_marked_cuda thin/dynrtc_cuda.c cmake/import_pointers.c)
target_compile_definitions(dynrtc_marked_cuda PRIVATE OF_DRIVER)
target_compile_options(dynrtc_marked_cuda PRIVATE /Gy /Gw)
foreach(major IN LISTS dynrtc_majors)
  add_stand_in_part(dynrtc_mark${major} src/platform/mark.c)
  target_compile_definitions(dynrtc_mark${major} PRIVATE DRTC_MARKED_MAJOR=${major})
  add_stand_ins(cuda${major} "${stand_in_names}" dynrtc_mark${major} dynrtc_marked dynrtc_marked_nv)
  add_stand_ins(cuda${major} cuda dynrtc_mark${major} dynrtc_marked dynrtc_marked_cuda)
endforeach()
