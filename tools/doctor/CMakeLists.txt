add_executable(dynrtc-doctor examine.c json.c main.c text.c ../../src/libraries/releases.c)
target_link_libraries(dynrtc-doctor PRIVATE dynrtc::dynrtc)
target_compile_definitions(dynrtc-doctor PRIVATE DRTC_USING_SHARED) # the API may lie in another module
set_target_properties(dynrtc-doctor PROPERTIES C_STANDARD 11)
if(MINGW)
  target_link_options(dynrtc-doctor PRIVATE -municode)
endif()
