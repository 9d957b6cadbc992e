# The tests of the MSVC ABI, which check.py runs. They use clang-cl and Wine, so they need Linux.
if(NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(FATAL_ERROR "The tests run on Linux, where `cmake --workflow --preset msvc` tests the MSVC ABI. "
                      "Here, set DYNRTC_EXAMPLES and build the target `demo`.")
endif()
include(../../cmake/Fetch.cmake)
dynrtc_fetch(wheels --platform win_amd64 11.8 12.9 13.5)

add_library(fake_driver SHARED driver.c)
set_target_properties(fake_driver PROPERTIES OUTPUT_NAME nvcuda RUNTIME_OUTPUT_DIRECTORY driver
                                             WINDOWS_EXPORT_ALL_SYMBOLS ON)

file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/config.txt" "build=${PROJECT_BINARY_DIR}
cmake=${CMAKE_COMMAND}
toolchain=${CMAKE_TOOLCHAIN_FILE}
cc=${CMAKE_C_COMPILER}
system_flags=${CMAKE_C_COMPILER_ARG1}
cflags=${CMAKE_C_FLAGS}
link=${CMAKE_EXE_LINKER_FLAGS}
wheels=${wheels}
")

function(add_check name provides needs)
  string(REPLACE . ";" arguments ${name})
  add_test(NAME msvc.${name} COMMAND "${DYNRTC_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/check.py" ${arguments})
  set_tests_properties(msvc.${name} PROPERTIES TIMEOUT 900 FIXTURES_SETUP "${provides}" FIXTURES_REQUIRED "${needs}")
endfunction()

add_check(wine_starts wine "")
foreach(kind static dll)
  add_check(release_installs.${kind} ${kind} "")
  foreach(name real_compile_and_link either_runtime stand_ins_prefer_their_major driver_calls_are_forwarded
               driver_leaves_a_static_nvrtc dllimport_finds_its_pointers)
    add_check(${name}.${kind} "" "wine;${kind}")
  endforeach()
endforeach()
add_check(thin_edition "" "wine;static")
add_check(single_files "" "")
add_check(arm64_has_barriers "" "")
