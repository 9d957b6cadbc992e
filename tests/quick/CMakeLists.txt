# The tests of a plain build: no network, no root, no Python. Their NVRTC is a fake of CUDA 99, so that the machine's own
# CUDA makes no difference.
set(folder "${CMAKE_CURRENT_BINARY_DIR}/$<CONFIG>")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${folder}")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${folder}")
set(CMAKE_C_STANDARD 11)

add_library(quick_nvrtc SHARED fake_nvrtc.c)
add_library(quick_builtins SHARED fake_nvrtc.c)
target_compile_definitions(quick_builtins PRIVATE BUILTINS)
if(WIN32)
  set_target_properties(quick_nvrtc PROPERTIES PREFIX "" OUTPUT_NAME nvrtc64_990_0)
  set_target_properties(quick_builtins PROPERTIES PREFIX "" OUTPUT_NAME nvrtc-builtins64_990)
else()
  set_target_properties(quick_nvrtc PROPERTIES OUTPUT_NAME nvrtc SUFFIX .so.99)
  set_target_properties(quick_builtins PROPERTIES OUTPUT_NAME nvrtc-builtins SUFFIX .so.99.0)
endif()

add_executable(quick_full quick.c)
target_link_libraries(quick_full PRIVATE dynrtc::dynrtc)
target_compile_definitions(quick_full PRIVATE FULL)
if(WIN32 AND BUILD_SHARED_LIBS)
  add_custom_command(TARGET quick_full POST_BUILD COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:dynrtc_core>" "${folder}")
endif()

add_executable(quick_thin quick.c ../../thin/dynrtc_thin.c)
target_include_directories(quick_thin PRIVATE ../../include ../../include/dynrtc/compat)
target_link_libraries(quick_thin PRIVATE ${dynrtc_system_libraries})
target_compile_definitions(quick_thin PRIVATE DYNRTC_MAJORS=99)
target_compile_options(quick_thin PRIVATE "$<$<C_COMPILER_ID:MSVC>:/volatile:ms>")
set_target_properties(quick_thin PROPERTIES BUILD_RPATH "${folder}")

add_test(NAME quick.the_full_library COMMAND quick_full "${folder}")
add_test(NAME quick.the_thin_edition COMMAND quick_thin)
# One at a time: where Wine has never run, two first starts race to make its folders, and one can fail.
set_tests_properties(quick.the_full_library quick.the_thin_edition PROPERTIES
                     ENVIRONMENT "DYNRTC_CUDA_VERSION=;WINEDEBUG=-all" RESOURCE_LOCK wine)
