# The tests are Python functions (see run.py) that drive the C programs below.
include(../cmake/Fetch.cmake)

option(DYNRTC_TEST_TOOLS "Also fetch the wheels that only the tests labelled `tools` need" ON)

# They rely on its loader's --help, its glibc-hwcaps, its C.UTF-8 and its fork handlers.
include(CheckCSourceCompiles)
check_c_source_compiles("#include <stdio.h>
  #if defined(__GLIBC__) && __GLIBC_MINOR__ < 36
  #error
  #endif
  int main(void) { return 0; }" DYNRTC_GLIBC_SUITS_TESTS)
if(NOT DYNRTC_GLIBC_SUITS_TESTS)
  unset(DYNRTC_GLIBC_SUITS_TESTS CACHE)
  message(FATAL_ERROR "These tests need glibc 2.36 or newer. The quick ones run anywhere:\n"
                      "  cmake -B build && cmake --build build && ctest --test-dir build")
endif()

if(DYNRTC_TEST_OFFLINE)
  set(system offline)
  set(platform ${CMAKE_SYSTEM_PROCESSOR})
  set(releases 11.8 12.1 12.9 13.5)
elseif(WIN32)
  set(system windows)
  set(platform win_amd64)
  set(releases 11.8 12.9 13.5)
elseif(CMAKE_CROSSCOMPILING OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(system arm)
  set(platform aarch64)
  set(releases 12.9 13.5)
else()
  set(system linux)
  set(platform x86_64)
  set(releases 11.8 12.1 12.9 13.5)
endif()
if(DYNRTC_TEST_MATRIX)
  set(releases all)
endif()
if(DYNRTC_TEST_OFFLINE)
  find_program(DYNRTC_PYTHON NAMES python3 python REQUIRED)
  set(cuda_headers "${CMAKE_CURRENT_SOURCE_DIR}/programs/offline")
else()
  message(STATUS "The tests use NVIDIA's wheels, at pinned versions; pip fetches those that are not in the cache")
  list(TRANSFORM releases PREPEND driver- OUTPUT_VARIABLE driver_headers)
  dynrtc_fetch(wheels --platform ${platform} ${releases} ${driver_headers} headers-12 headers-13)
  if(DYNRTC_TEST_TOOLS AND system STREQUAL linux) # for the generator's tests
    dynrtc_fetch(wheels --platform x86_64 parser)
    dynrtc_fetch(wheels --platform win_amd64 driver-11.8 driver-13.5)
  endif()
  if(system STREQUAL arm)
    dynrtc_fetch(wheels --platform x86_64 12.9) # to be passed over
  endif()
  dynrtc_fetch(header_wheels --platform ${platform} headers-13)
  list(TRANSFORM header_wheels APPEND /nvidia/cu13/include)
  find_path(DYNRTC_CUDA_HEADERS cuda.h PATHS ${header_wheels} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
  set(cuda_headers "${DYNRTC_CUDA_HEADERS}")
endif()

find_package(Threads REQUIRED)
set(programs api chain common_api compile_api every_call job probe threads)
if(NOT WIN32)
  list(APPEND programs lifetime lock_free out_of_memory)
endif()
foreach(name IN LISTS programs)
  add_executable(${name} programs/${name}.c)
  target_link_libraries(${name} PRIVATE dynrtc::cuda dynrtc::dynrtc ${CMAKE_DL_LIBS} Threads::Threads)
  if(name MATCHES "^(threads|lock_free)$") # for test_hook
    set(exports ON)
  else()
    set(exports OFF)
  endif()
  set_target_properties(${name} PROPERTIES ENABLE_EXPORTS ${exports})
  if(name MATCHES "^(common_api|every_call|job|lock_free|threads)$")
    add_executable(${name}_thin programs/${name}.c)
    target_compile_definitions(${name}_thin PRIVATE THIN)
    target_link_libraries(${name}_thin PRIVATE dynrtc::thin ${CMAKE_DL_LIBS} Threads::Threads)
    set_target_properties(${name}_thin PROPERTIES ENABLE_EXPORTS ${exports})
  endif()
endforeach()
add_executable(driver_user programs/driver_user.c)
target_include_directories(driver_user SYSTEM PRIVATE "${cuda_headers}")
target_link_libraries(driver_user PRIVATE dynrtc::cuda dynrtc::dynrtc ${CMAKE_DL_LIBS} Threads::Threads)
add_executable(host programs/host.c)
target_link_libraries(host PRIVATE ${CMAKE_DL_LIBS})
if(MINGW)
  target_link_options(chain PRIVATE -municode)
  target_link_options(probe PRIVATE -municode)
  target_link_options(host PRIVATE -municode)
endif()

# These two call inner layers directly.
add_executable(properties programs/properties.c ${dynrtc_core_sources} ${dynrtc_module_sources})
target_link_libraries(properties PRIVATE ${CMAKE_DL_LIBS} Threads::Threads)
add_executable(parsers programs/parsers.c ../src/base/parse.c ../src/base/arena.c ../src/cache/sha256.c
               ../src/compile/contents.c)
foreach(name properties parsers)
  target_include_directories(${name} PRIVATE ../include)
endforeach()

set(core "")
if(BUILD_SHARED_LIBS)
  set(core "$<TARGET_FILE:dynrtc_core>")
  set(core_to_link "$<TARGET_LINKER_FILE:dynrtc_core>")
endif()
set(config "${CMAKE_CURRENT_BINARY_DIR}/config.txt")
set(settings "system=${system}
platform=${platform}
releases=${releases}
source=${PROJECT_SOURCE_DIR}
build=${PROJECT_BINARY_DIR}
cc=${CMAKE_C_COMPILER}
windres=${CMAKE_RC_COMPILER}
cflags=${CMAKE_C_FLAGS}
emulator=${CMAKE_CROSSCOMPILING_EMULATOR}
cmake=${CMAKE_COMMAND}
cuda_headers=${cuda_headers}
archive=$<TARGET_FILE:dynrtc>
thin_archive=$<TARGET_FILE:dynrtc_thin>
core=${core}
core_to_link=${core_to_link}
")
file(GENERATE OUTPUT "${config}" CONTENT "${settings}")
file(WRITE "${config}.early" "${settings}")

file(GLOB modules CONFIGURE_DEPENDS test_*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${modules})
# Past any launcher script, such as pyenv's, which would run again for each test.
execute_process(COMMAND "${DYNRTC_PYTHON}" -c "import sys; print(sys.executable)" OUTPUT_VARIABLE interpreter
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(run "${interpreter}" -B "${CMAKE_CURRENT_SOURCE_DIR}/run.py")
execute_process(COMMAND ${run} "${config}.early" OUTPUT_VARIABLE tests OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" tests "${tests}")
foreach(line IN LISTS tests)
  string(REPLACE " " ";" labels "${line}")
  list(POP_FRONT labels test)
  add_test(NAME ${test} COMMAND ${run} "${config}" ${test})
  set_tests_properties(${test} PROPERTIES LABELS "${labels}" SKIP_RETURN_CODE 77 TIMEOUT 900)
endforeach()

# CTest ends with the downloads and the reasons for skips, and fails if most tests had to skip.
list(JOIN run "\\\" \\\"" quoted_run)
file(WRITE "${PROJECT_BINARY_DIR}/CTestCustom.cmake"
     "set(CTEST_CUSTOM_PRE_TEST \"\\\"${quoted_run}\\\" \\\"${config}\\\" --start\")\n"
     "set(CTEST_CUSTOM_POST_TEST \"\\\"${quoted_run}\\\" \\\"${config}\\\" --verdict\")\n")

if(system STREQUAL linux)
  add_subdirectory(../bench "${PROJECT_BINARY_DIR}/bench")
endif()
