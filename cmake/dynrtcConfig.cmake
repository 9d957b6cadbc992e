# find_package(dynrtc) gives the target dynrtc::dynrtc.
include("${CMAKE_CURRENT_LIST_DIR}/dynrtcTargets.cmake")
