# The folders of lib/dynrtc, whose files stand in for NVIDIA's libraries on an unchanged link line. Each file is a
# linker script. `dropin` has no preference and no driver, and cuda12 and its kin add the mark of their major.
set(majors 11 12 13)
set(stand_in_names nvrtc nvJitLink nvfatbin)
set(stand_in_root "${CMAKE_INSTALL_LIBDIR}/dynrtc")

function(add_stand_in_part name type)
  add_library(${name} ${type} ${ARGN})
  set_target_properties(${name} PROPERTIES C_STANDARD 11 POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/include")
  target_compile_options(${name} PRIVATE ${dynrtc_optimisation})
endfunction()

# Under --whole-archive, each script has the linker read the archive again. So on ELF it is an archive of its own,
# whose global symbols are weak. The core is one source there, so that only the public names are global.
if(WIN32)
  set(archive dynrtc)
  set(installed_archive "../../$<TARGET_FILE_NAME:dynrtc>")
else()
  set(archive dynrtc_weak)
  set(installed_archive "../$<TARGET_FILE_NAME:dynrtc_weak>")
  add_stand_in_part(dynrtc_weak STATIC ${dynrtc_wrapper_sources})
  target_compile_definitions(dynrtc_weak PRIVATE DRTC_WEAK_DEFINITIONS)
  if(BUILD_SHARED_LIBS)
    target_compile_definitions(dynrtc_weak PRIVATE DRTC_API_ELSEWHERE)
  else()
    list(JOIN dynrtc_core_sources "\"\n#include \"" sources)
    file(GENERATE OUTPUT "${staged}/core.c" CONTENT "#define DRTC_SINGLE_FILE\n#include \"${sources}\"\n")
    target_sources(dynrtc_weak PRIVATE "${staged}/core.c")
  endif()
  install(TARGETS dynrtc_weak DESTINATION "${stand_in_root}")
endif()

set(built_inputs "\"$<TARGET_FILE:${archive}>\"")
set(installed_inputs "${installed_archive}")
if(BUILD_SHARED_LIBS)
  string(APPEND built_inputs " \"$<TARGET_LINKER_FILE:dynrtc_core>\"")
  string(APPEND installed_inputs " ../../$<TARGET_LINKER_FILE_NAME:dynrtc_core>")
elseif(NOT WIN32)
  string(APPEND built_inputs " AS_NEEDED(-ldl -lpthread)")
  string(APPEND installed_inputs " AS_NEEDED(-ldl -lpthread)")
endif()

# Writes a folder twice: for use in the build tree, and for the install.
function(add_stand_in_folder folder names built installed)
  foreach(name IN LISTS names)
    set(head "/* GNU ld script: -l${name} links dynrtc. */\n${ARGN}")
    file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/lib/dynrtc/${folder}/lib${name}.a" CONTENT "${head}INPUT(${built})\n"
         CONDITION "$<OR:$<CONFIG:Release>,$<NOT:$<BOOL:${CMAKE_CONFIGURATION_TYPES}>>>") # one file for all configurations
    file(GENERATE OUTPUT "${staged}/${folder}/lib${name}.a" CONTENT "${head}INPUT(${installed})\n")
    install(FILES "${staged}/${folder}/lib${name}.a" DESTINATION "${stand_in_root}/${folder}")
  endforeach()
endfunction()

add_stand_in_folder(dropin "${stand_in_names}" "${built_inputs}" "${installed_inputs}")
foreach(major IN LISTS majors)
  add_stand_in_part(dynrtc_mark${major} OBJECT src/platform/mark.c)
  target_compile_definitions(dynrtc_mark${major} PRIVATE DRTC_MARKED_MAJOR=${major})
  set(mark "$<TARGET_OBJECTS:dynrtc_mark${major}>")
  install(FILES "${mark}" DESTINATION "${stand_in_root}/cuda${major}" RENAME dynrtc_cuda${major}.o)
  set(keep_mark "$<$<BOOL:${WIN32}>:EXTERN(drtc_mark)\n>")
  add_stand_in_folder(cuda${major} "${stand_in_names}" "\"${mark}\" ${built_inputs}"
                      "dynrtc_cuda${major}.o ${installed_inputs}" "${keep_mark}")
  add_stand_in_folder(cuda${major} cuda "\"${mark}\" \"$<TARGET_FILE:dynrtc_cuda>\" ${built_inputs}"
                      "dynrtc_cuda${major}.o ../../$<TARGET_FILE_NAME:dynrtc_cuda> ${installed_inputs}" "${keep_mark}")
endforeach()
