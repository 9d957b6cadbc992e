# dynrtc_fetch(<variable> <arguments of tools/fetch.py>...)
# Fetches NVIDIA's wheels unless they are in the cache, and sets the variable to the list of their folders.
function(dynrtc_fetch variable)
  find_program(DYNRTC_PYTHON NAMES python3 python)
  if(NOT DYNRTC_PYTHON)
    message(FATAL_ERROR "Fetching NVIDIA's wheels needs Python 3.9 or newer, with pip.")
  endif()
  execute_process(COMMAND "${DYNRTC_PYTHON}" -B "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../tools/fetch.py" ${ARGN}
                  OUTPUT_VARIABLE folders OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\n" ";" folders "${folders}")
  set(${variable} "${folders}" PARENT_SCOPE)
endfunction()
