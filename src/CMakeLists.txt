# dynrtc::dynrtc is always an archive, since the wrappers must be hidden in the module that calls them. In a shared
# build it holds only the wrappers, and brings the rest along as dynrtc_core.

set(core
  base/arena.c base/parse.c
  platform/locale_guard.c platform/path.c
  inspect/inspect.c
  search/claims.c search/folders.c search/install.c search/loader.c search/places.c
  choose/rank.c choose/report.c choose/select.c
  bind/bind.c bind/bridges.c bind/catalog.c bind/strings.c
  toolkit/load.c toolkit/settings.c toolkit/survey.c toolkit/toolkit.c
  compile/compile.c compile/job.c compile/link.c compile/pack.c)
set(wrappers wrappers/nvfatbin.c wrappers/nvjitlink.c wrappers/nvrtc.c)

set(system_libraries)
if(WIN32)
  list(APPEND core platform/windows.c inspect/pe.c)
else()
  # Each of these is empty on a system that it is not for.
  list(APPEND core platform/posix.c platform/linux.c platform/ld_cache.c inspect/elf.c)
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
    set_target_properties(dynrtc_core PROPERTIES SUFFIX .so.0)
  endif()

  add_library(dynrtc STATIC ${wrappers})
  target_compile_definitions(dynrtc PRIVATE DRTC_USING_SHARED)
  target_link_libraries(dynrtc PUBLIC dynrtc_core)
  set_target_properties(dynrtc PROPERTIES OUTPUT_NAME dynrtc_wrappers)
  set(targets dynrtc dynrtc_core)
else()
  add_library(dynrtc STATIC ${core} ${wrappers})
  target_link_libraries(dynrtc PRIVATE ${system_libraries})
  if(MINGW)
    target_link_options(dynrtc INTERFACE LINKER:--exclude-libs,libdynrtc.a)
  endif()
  set(targets dynrtc)
endif()
add_library(dynrtc::dynrtc ALIAS dynrtc)
set(dynrtc_targets ${targets} PARENT_SCOPE)

set_target_properties(${targets} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON POSITION_INDEPENDENT_CODE ON)
foreach(target IN LISTS targets)
  target_include_directories(${target} PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/dynrtc/compat>")
  target_compile_options(${target} PRIVATE "$<$<C_COMPILER_ID:MSVC>:/volatile:ms>")
endforeach()

# The search runs once and waits on the kernel, and a wrapper is one jump: only size is worth optimising.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  set_property(SOURCE ${core} ${wrappers} PROPERTY COMPILE_OPTIONS "$<$<CONFIG:Release>:-Os>")
  # Unwind tables would be a fifth of the size. They stay where a caller's callback or a whole compile runs below.
  set(never_unwound ${core} ${wrappers})
  list(FILTER never_unwound EXCLUDE REGEX "^compile/|^toolkit/survey")
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    set_property(SOURCE ${never_unwound} APPEND PROPERTY COMPILE_OPTIONS
                 "$<$<CONFIG:Release>:-fno-asynchronous-unwind-tables;-fno-unwind-tables>")
  endif()
endif()
