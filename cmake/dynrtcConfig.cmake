# find_package(dynrtc) gives the targets dynrtc::thin, dynrtc::dynrtc, dynrtc::nocompat and dynrtc::cuda; and for each
# major, such as 12, dynrtc::cuda12 and dynrtc::cuda12_headers.
#
# Packagers move this folder, and correct only the paths in dynrtcTargets.cmake. So this file spells out none.
include("${CMAKE_CURRENT_LIST_DIR}/dynrtcTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Thin.cmake")
get_target_property(_dynrtc_include dynrtc::nocompat INTERFACE_INCLUDE_DIRECTORIES)
dynrtc_add_thin("${_dynrtc_include}" "${CMAKE_CURRENT_LIST_DIR}")
unset(_dynrtc_include)
