# find_package(dynrtc) gives the targets dynrtc::dynrtc, dynrtc::nocompat and dynrtc::cuda.
include("${CMAKE_CURRENT_LIST_DIR}/dynrtcTargets.cmake")
