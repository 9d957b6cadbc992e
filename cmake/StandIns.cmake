# The folders of lib/dynrtc, whose files stand in for NVIDIA's libraries on an unchanged link line. Each file is a
# linker script. The folder cuda12, say, adds the marker of its major.
#
# Zig reads the scripts itself. It has no EXTERN, and searches the -L folders only for names that end in .a or .so. So
# object files are installed as .a too; linkers go by a file's content.
set(stand_in_names nvrtc nvJitLink nvfatbin)
set(stand_in_root "${CMAKE_INSTALL_LIBDIR}/dynrtc")

function(add_stand_in_part name type)
  add_library(${name} ${type} ${ARGN})
  set_target_properties(${name} PROPERTIES C_STANDARD 11 POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/include")
  target_compile_options(${name} PRIVATE ${dynrtc_optimisation})
endfunction()

# Moves the sources that match from `rest` into one object of dynrtc_own, whose functions are weak. A weak reference takes
# nothing from an archive, so the header of the objects that it calls comes first.
function(add_weak_object name pattern header)
  set(sources ${rest})
  list(FILTER sources INCLUDE REGEX "/src/${pattern}$")
  list(REMOVE_ITEM rest ${sources})
  list(JOIN sources "\"\n#include \"" sources)
  file(GENERATE OUTPUT "${staged}/${name}.c" CONTENT "#define DRTC_WEAK_API\n#include \"${PROJECT_SOURCE_DIR}/src/${header}\"
#undef DRTC_INTERNAL\n#define DRTC_INTERNAL DRTC_HIDDEN __attribute__((weak))\n#include \"${sources}\"\n")
  target_sources(dynrtc_own PRIVATE "${staged}/${name}.c")
  set(rest ${rest} PARENT_SCOPE)
endfunction()

# The wrappers of NVRTC, nvJitLink and nvFatbin are apart from dynrtc's own functions, so that -lcuda does not replace
# a static NVRTC. Under --whole-archive, each script has the linker read an archive again, so on ELF all their global
# symbols are weak.
add_stand_in_part(dynrtc_weak STATIC ${dynrtc_vendor_sources})
add_stand_in_part(dynrtc_own STATIC ${dynrtc_module_sources})
target_compile_definitions(dynrtc_weak PRIVATE DRTC_API_ELSEWHERE)
set(own_parts dynrtc_own)
if(BUILD_SHARED_LIBS)
  target_compile_definitions(dynrtc_own PRIVATE DRTC_API_ELSEWHERE)
  list(PREPEND own_parts dynrtc_static)
elseif(WIN32)
  target_sources(dynrtc_own PRIVATE ${dynrtc_core_sources})
else()
  set(rest ${dynrtc_core_sources})
  add_weak_object(compile "compile/compile.c" compile/job.h)
  add_weak_object(link "compile/(link|linker|losses|trials).c" compile/job.h)
  add_weak_object(pack "compile/pack.c" compile/job.h)
  add_weak_object(job "(cache|compile)/[^/]*" finder/toolkit/toolkit.h)
  add_weak_object(finder ".*" base/compiler.h)
endif()
if(WIN32) # the name that --exclude-libs,libdynrtc.a matches
  set_target_properties(dynrtc_own PROPERTIES OUTPUT_NAME dynrtc ARCHIVE_OUTPUT_DIRECTORY "${staged}/own")
  target_sources(dynrtc_weak PRIVATE cmake/import_pointers.c)
  target_sources(dynrtc_cuda PRIVATE "${PROJECT_SOURCE_DIR}/cmake/import_pointers.c")
  target_compile_definitions(dynrtc_cuda PRIVATE OF_DRIVER)
endif()
install(TARGETS dynrtc_weak dynrtc_own DESTINATION "${stand_in_root}")
add_dependencies(dynrtc_weak dynrtc_own)

# An object file of one line, which a script always links.
function(add_stand_in_object name line)
  file(GENERATE OUTPUT "${staged}/${name}.c" CONTENT "${line}\n")
  add_stand_in_part(${name} OBJECT "${staged}/${name}.c")
  target_compile_options(${name} PRIVATE -fno-lto -fno-sanitize=all)
  install(FILES "$<TARGET_OBJECTS:${name}>" DESTINATION "${stand_in_root}" RENAME ${name}.a)
  add_dependencies(dynrtc_weak ${name})
endfunction()

# GNU ld must see each library that a shared library on the line needs, and takes a stub that has its soname. The
# stub's file has another name, so that neither the loader nor ldconfig finds it. A stub must never supply a function
# to the program, which would then need NVIDIA's library: an object that refers to one wrapper links them first.
function(add_link_stubs name wrapper)
  add_stand_in_part(dynrtc_${name}_names OBJECT cmake/link_stub.c)
  target_compile_definitions(dynrtc_${name}_names PRIVATE STUB_OF_${name})
  target_compile_options(dynrtc_${name}_names PRIVATE -fno-lto -fno-sanitize=all)
  foreach(version IN LISTS ARGN)
    set(stub dynrtc_stub_${name}_${version})
    set(soname lib${name}.so.${version})
    add_library(${stub} MODULE $<TARGET_OBJECTS:dynrtc_${name}_names>)
    set_target_properties(${stub} PROPERTIES PREFIX "" OUTPUT_NAME ${name}-${version} SUFFIX .stub.so
                                             LINKER_LANGUAGE C)
    target_link_options(${stub} PRIVATE -nostdlib LINKER:-soname,${soname})
    if(NOT name STREQUAL cuda) # the others use their soname as the version of their symbols
      file(GENERATE OUTPUT "${staged}/${stub}.map" CONTENT "${soname} { global: nv*; __nv*; };\n")
      target_link_options(${stub} PRIVATE "-Wl,--version-script=${staged}/${stub}.map")
    endif()
    install(TARGETS ${stub} DESTINATION "${stand_in_root}")
    add_dependencies(dynrtc_weak ${stub})
    list(APPEND stubs ${stub})
  endforeach()
  set(${name}_stubs ${stubs} PARENT_SCOPE)

  add_stand_in_object(dynrtc_use_${name} "__asm__(\".globl ${wrapper}\");")
  set(${name}_use dynrtc_use_${name} PARENT_SCOPE)
endfunction()

set(global_scope "")
if(NOT WIN32)
  set(global_scope dynrtc_use_global_scope) # see src/binding/module.c
  add_stand_in_object(${global_scope}
                      "__attribute__((weak, visibility(\"hidden\"))) const char drtc_replaces_direct_link = 1;")
  add_link_stubs(cuda cuDriverGetVersion 1)
  add_link_stubs(nvrtc nvrtcVersion ${dynrtc_nvrtc_versions})
  add_link_stubs(nvJitLink nvJitLinkVersion ${dynrtc_nvjitlink_versions})
  add_link_stubs(nvfatbin nvFatbinVersion ${dynrtc_nvfatbin_versions})
endif()

# Sets the variable to the files of the targets, as a script in the build tree or in the install names them.
function(script_inputs variable tree)
  set(files "")
  foreach(target IN LISTS ARGN)
    if(target MATCHES "^dynrtc_marker(.*)")
      set(built "$<TARGET_OBJECTS:${target}>")
      set(installed "dynrtc_cuda${CMAKE_MATCH_1}.a")
    elseif(target MATCHES "^dynrtc_use_")
      set(built "$<TARGET_OBJECTS:${target}>")
      set(installed "../${target}.a")
    elseif(target IN_LIST dynrtc_targets)
      set(built "$<TARGET_LINKER_FILE:${target}>")
      set(installed "../../$<TARGET_LINKER_FILE_NAME:${target}>")
    else()
      set(built "$<TARGET_FILE:${target}>")
      set(installed "../$<TARGET_FILE_NAME:${target}>")
    endif()
    set(built "\"${built}\"")
    list(APPEND files "${${tree}}")
  endforeach()
  list(JOIN files " " files)
  set(${variable} "${files}" PARENT_SCOPE)
endfunction()

# Writes a script twice: for use in the build tree, and for the install. The other arguments are targets to link.
function(add_stand_in_script folder name suffix)
  set(head "/* GNU ld script: -l${name} links dynrtc. */\n")
  if(WIN32)
    string(APPEND head "EXTERN(drtc_mark)\n")
  endif()
  foreach(tree built installed)
    script_inputs(inputs ${tree} ${ARGN} ${own_parts})
    if(suffix STREQUAL so)
      script_inputs(use ${tree} ${${name}_use})
      script_inputs(stubs ${tree} ${${name}_stubs})
      set(inputs "${use} ${inputs} AS_NEEDED(${stubs})${system_inputs}")
    endif()
    set(${tree}_script "${head}INPUT(${inputs})\n")
  endforeach()
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/lib/dynrtc/${folder}/lib${name}.${suffix}" CONTENT "${built_script}"
       CONDITION "$<OR:$<CONFIG:Release>,$<NOT:$<BOOL:${CMAKE_CONFIGURATION_TYPES}>>>") # one file for all configurations
  file(GENERATE OUTPUT "${staged}/${folder}/lib${name}.${suffix}" CONTENT "${installed_script}")
  install(FILES "${staged}/${folder}/lib${name}.${suffix}" DESTINATION "${stand_in_root}/${folder}")
endfunction()

# The stubs are shared libraries, and so must libdl and libpthread be in a dynamic program. So they are only in the script
# that -static and -Bstatic pass over.
function(add_stand_in folder name)
  add_stand_in_script(${folder} ${name} a ${ARGN})
  if(NOT WIN32)
    add_stand_in_script(${folder} ${name} so ${ARGN})
  endif()
endfunction()

foreach(major IN LISTS dynrtc_majors)
  set(marker dynrtc_marker${major})
  install(FILES "$<TARGET_OBJECTS:${marker}>" DESTINATION "${stand_in_root}/cuda${major}" RENAME dynrtc_cuda${major}.a)
  foreach(name IN LISTS stand_in_names)
    add_stand_in(cuda${major} ${name} ${marker} ${global_scope} dynrtc_weak)
  endforeach()
  add_stand_in(cuda${major} cuda ${marker} ${global_scope} dynrtc_cuda)
endforeach()
