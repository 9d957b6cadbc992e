# The folders of lib/dynrtc, for MSVC. Its linker has no scripts, so each stand-in is a whole archive. It takes only the
# members that a program needs, so in a major's folder every member asks for the marker (brings_mark.h).
set(stand_in_names nvrtc nvJitLink nvfatbin)

function(add_stand_in_part name)
  add_library(${name} OBJECT ${ARGN})
  set_target_properties(${name} PROPERTIES C_STANDARD 11)
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/include")
  target_compile_definitions(${name} PRIVATE $<$<BOOL:${BUILD_SHARED_LIBS}>:DRTC_API_ELSEWHERE>)
  target_compile_options(${name} PRIVATE "/FI${PROJECT_SOURCE_DIR}/cmake/brings_mark.h")
  dynrtc_set_msvc_options(${name})
endfunction()

# Archives the parts and an import library, if there is one, and copies the archive to each name.
function(add_stand_ins folder names imports)
  list(GET names 0 first)
  set(target dynrtc_${folder}_${first})
  list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  add_library(${target} STATIC ${objects})
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C ARCHIVE_OUTPUT_DIRECTORY "${staged}")
  add_dependencies(${target} ${ARGN} ${imports})
  if(imports)
    set_target_properties(${target} PROPERTIES STATIC_LIBRARY_OPTIONS "$<TARGET_LINKER_FILE:${imports}>")
  endif()
  set(built "${PROJECT_BINARY_DIR}/lib/dynrtc/${folder}")
  file(MAKE_DIRECTORY "${built}")
  foreach(name IN LISTS names)
    add_custom_command(TARGET ${target} POST_BUILD VERBATIM
                       COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:${target}>" "${built}/${name}.lib")
    install(FILES "$<TARGET_FILE:${target}>" DESTINATION "${CMAKE_INSTALL_LIBDIR}/dynrtc/${folder}" RENAME ${name}.lib)
  endforeach()
endfunction()

# Called by each line of src/generated/api.cmake, for add_calls_into_dll.
function(api_function header name result parameters arguments)
  set(call "__imp_${name}${arguments}")
  if(NOT result STREQUAL "void")
    set(call "return ${call}")
  endif()
  file(GENERATE OUTPUT "${staged}/calls/${name}.c" CONTENT "#include \"${PROJECT_SOURCE_DIR}/src/base/compiler.h\"
#include \"${PROJECT_SOURCE_DIR}/${header}\"
extern ${result} (*__imp_${name})${parameters};
${result} ${name}${parameters} { ${call}; }
")
  target_sources(dynrtc_marked PRIVATE "${staged}/calls/${name}.c")
  set(data "${data}__declspec(dllexport) char ${name} = 0;\n" PARENT_SCOPE)
endfunction()

# A member of an import library cannot ask for the marker. So each function of the DLL gets a member that does, and that
# calls through the function's __imp_ pointer. Those pointers come from the import library of a DLL that is never used:
# it has dynrtc's name, and exports the same names as data, for which the linker makes no code.
function(add_calls_into_dll)
  set(data "")
  include("${PROJECT_SOURCE_DIR}/src/generated/api.cmake")
  file(GENERATE OUTPUT "${staged}/pointers/names.c" CONTENT "${data}")
  add_library(dynrtc_pointers SHARED "${staged}/pointers/names.c")
  set_target_properties(dynrtc_pointers PROPERTIES OUTPUT_NAME dynrtc
    RUNTIME_OUTPUT_DIRECTORY "${staged}/pointers" ARCHIVE_OUTPUT_DIRECTORY "${staged}/pointers")
endfunction()

# cuda.lib has no wrappers of the other three libraries, so that it does not replace a static NVRTC.
add_stand_in_part(dynrtc_marked ${dynrtc_module_sources})
add_stand_in_part(dynrtc_marked_nv ${dynrtc_vendor_sources} cmake/import_pointers.c)
add_stand_in_part(dynrtc_marked_cuda thin/dynrtc_cuda.c cmake/import_pointers.c)
target_compile_definitions(dynrtc_marked_cuda PRIVATE OF_DRIVER)
target_compile_options(dynrtc_marked_cuda PRIVATE /Gy /Gw)
if(BUILD_SHARED_LIBS)
  add_calls_into_dll()
  set(imports dynrtc_pointers)
  add_stand_ins(dropin "${stand_in_names}" dynrtc_core dynrtc)
else()
  target_sources(dynrtc_marked PRIVATE ${dynrtc_core_sources})
  set(imports "")
  add_stand_ins(dropin "${stand_in_names}" "" dynrtc)
endif()
foreach(major IN LISTS dynrtc_majors)
  add_stand_in_part(dynrtc_mark${major} src/platform/mark.c)
  target_compile_definitions(dynrtc_mark${major} PRIVATE DRTC_MARKED_MAJOR=${major})
  add_stand_ins(cuda${major} "${stand_in_names}" "${imports}" dynrtc_mark${major} dynrtc_marked dynrtc_marked_nv)
  add_stand_ins(cuda${major} cuda "${imports}" dynrtc_mark${major} dynrtc_marked dynrtc_marked_cuda)
endforeach()
