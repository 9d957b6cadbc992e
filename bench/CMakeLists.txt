# The target `bench` prints the figures of docs/performance.md for this build.
add_custom_target(bench
  COMMAND "${DYNRTC_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/bench.py" "${config}"
  DEPENDS dynrtc dynrtc_cuda dynrtc_weak dynrtc_marker13 threads USES_TERMINAL VERBATIM)
