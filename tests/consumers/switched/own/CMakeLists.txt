project(own C)

set(folder "${CUDAToolkit_ROOT}/lib")
function(find_them)
  if(NOT COMPILER)
    find_library(COMPILER nvrtc PATHS "${folder}" NO_DEFAULT_PATH)
  endif()
  find_library(LINKER NAMES nvJitLink HINTS "${folder}")
  find_library(PACKER libnvfatbin.so.12 PATHS "${folder}")
  find_library(BUILTINS nvrtc-builtins HINTS "${folder}")
  find_library(DRIVER cuda HINTS "${folder}/stubs")
endfunction()
find_them()
add_program(own "${BEFORE}" "${COMPILER}" "${AFTER}" optimized "${LINKER}" debug "${LINKER}" "$<1:${PACKER}>"
            "${BUILTINS}" "${DRIVER}")

add_library(own::compiler SHARED IMPORTED)
set_target_properties(own::compiler PROPERTIES IMPORTED_LOCATION "${COMPILER}"
                                               INTERFACE_LINK_LIBRARIES "${LINKER};${PACKER}")
add_program(imported own::compiler)
add_program(through_library library)
