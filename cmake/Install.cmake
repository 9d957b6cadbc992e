# The install rules and the packages. Every installed file names the others by relative paths, so that the prefix can
# be moved.
include(CMakePackageConfigHelpers)
set(staged "${PROJECT_BINARY_DIR}/install")

install(DIRECTORY include/dynrtc TYPE INCLUDE)
install(TARGETS ${dynrtc_targets} dynrtc_nocompat EXPORT dynrtc INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
target_include_directories(dynrtc INTERFACE "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/dynrtc/compat>")
install(EXPORT dynrtc NAMESPACE dynrtc:: FILE dynrtcTargets.cmake DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/dynrtc")
write_basic_package_version_file("${staged}/dynrtcConfigVersion.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES cmake/switch.cmake cmake/Thin.cmake cmake/dynrtcConfig.cmake "${staged}/dynrtcConfigVersion.cmake"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/dynrtc")

if(DYNRTC_DOCTOR)
  install(TARGETS dynrtc-doctor)
  install(FILES tools/doctor/dynrtc-doctor.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()

# ---- The manual, and the files that it links to ----

install(FILES LICENSE TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright) # the name that Debian requires
install(DIRECTORY examples TYPE DOC PATTERN CMakeLists.txt EXCLUDE)

# The pages link to the headers and to the thin files, which are installed elsewhere.
file(GLOB pages RELATIVE "${PROJECT_SOURCE_DIR}" README.md CHANGELOG.md docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
file(RELATIVE_PATH to_include "${CMAKE_INSTALL_FULL_DOCDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
file(RELATIVE_PATH to_thin "${CMAKE_INSTALL_FULL_DOCDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/dynrtc")
file(REMOVE_RECURSE "${staged}/manual") # which may hold a page that has been deleted since
foreach(page IN LISTS pages)
  file(READ ${page} text)
  string(REGEX REPLACE "(\\]\\([./]*)include/" "\\1${to_include}/" text "${text}")
  string(REGEX REPLACE "(\\]\\([./]*)thin/" "\\1${to_thin}/" text "${text}")
  file(WRITE "${staged}/manual/${page}" "${text}")
endforeach()
install(DIRECTORY "${staged}/manual/" TYPE DOC)

# ---- The targets by major ----

# The marker's object file is installed under a library's name, so that -ldynrtc_cuda12 links it. Linkers go by a file's
# content. No toolkit has a library of that name, so the order of the -L options does not matter.
foreach(major IN LISTS dynrtc_majors)
  install(TARGETS dynrtc_cuda${major} EXPORT dynrtc)
  if(TARGET dynrtc_marker${major})
    set(name "${CMAKE_STATIC_LIBRARY_PREFIX}dynrtc_cuda${major}${CMAKE_STATIC_LIBRARY_SUFFIX}")
    install(FILES "$<TARGET_OBJECTS:dynrtc_marker${major}>" TYPE LIB RENAME ${name})
  endif()
endforeach()
foreach(major IN LISTS dynrtc_header_majors)
  install(TARGETS dynrtc_cuda${major}_headers EXPORT dynrtc
          INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/dynrtc/cuda${major}" "${CMAKE_INSTALL_INCLUDEDIR}")
endforeach()

# ---- The thin edition, as source ----

# For people to copy; and for dynrtc::thin, beside the CMake files, which packagers move.
foreach(folder "${CMAKE_INSTALL_DATADIR}/dynrtc" "${CMAKE_INSTALL_LIBDIR}/cmake/dynrtc")
  install(FILES thin/dynrtc_thin.c thin/dynrtc_cuda.c DESTINATION "${folder}")
endforeach()

# ---- Linker scripts ----

set(system_flags ${dynrtc_system_libraries})
list(TRANSFORM system_flags PREPEND -l REGEX "^[^-]")
list(JOIN system_flags " " system_flags)
string(STRIP "-ldynrtc ${system_flags}" pc_libs)
if(MINGW AND NOT BUILD_SHARED_LIBS)
  string(APPEND pc_libs " -Wl,--exclude-libs,libdynrtc.a")
endif()
set(system_inputs "") # of a script; before glibc 2.34, the C library lacks dlopen and the threads
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(system_inputs " AS_NEEDED(-ldl -lpthread)")
endif()

if(NOT MSVC AND NOT APPLE)
  set(parts "$<TARGET_FILE_NAME:dynrtc>")
  if(BUILD_SHARED_LIBS)
    list(APPEND parts "$<TARGET_LINKER_FILE_NAME:dynrtc_core>")
    list(JOIN parts " " inputs)
    set(script "${staged}/libdynrtc.so")
    if(WIN32)
      set(script "${staged}/libdynrtc.dll.a")
    endif()
    file(GENERATE OUTPUT "${script}" CONTENT "/* GNU ld script: dynrtc's wrappers, and its shared part. */\nINPUT(${inputs}${system_inputs})\n")
    install(FILES "${script}" TYPE LIB)
  endif()

  include(cmake/StandIns.cmake)
elseif(MSVC)
  include(cmake/MsvcStandIns.cmake)
  if(BUILD_SHARED_LIBS)
    set(pc_libs "-ldynrtc_wrappers -ldynrtc_core")
  endif()
elseif(BUILD_SHARED_LIBS)
  set(pc_libs "-ldynrtc_wrappers -ldynrtc")
endif()

# ---- pkg-config ----

file(RELATIVE_PATH pc_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
string(REGEX REPLACE "/$" "" pc_prefix "${pc_prefix}")
file(RELATIVE_PATH pc_libdir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_LIBDIR}")
file(RELATIVE_PATH pc_includedir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
foreach(name dynrtc dynrtc-cuda)
  configure_file(cmake/${name}.pc.in "${staged}/${name}.pc" @ONLY)
  install(FILES "${staged}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endforeach()
foreach(major IN LISTS dynrtc_majors)
  set(pc_marker "")
  if(MINGW)
    set(pc_marker "-Wl,-u,drtc_mark -ldynrtc_cuda${major}")
  elseif(TARGET dynrtc_marker${major})
    set(pc_marker "-ldynrtc_cuda${major}")
  endif()
  if(BUILD_SHARED_LIBS AND TARGET dynrtc_marker${major})
    string(APPEND pc_marker " -ldynrtc_static")
  endif()
  configure_file(cmake/dynrtc-major.pc.in "${staged}/dynrtc-cuda${major}.pc" @ONLY)
  install(FILES "${staged}/dynrtc-cuda${major}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endforeach()
foreach(major IN LISTS dynrtc_header_majors)
  configure_file(cmake/dynrtc-headers.pc.in "${staged}/dynrtc-cuda${major}_headers.pc" @ONLY)
  install(FILES "${staged}/dynrtc-cuda${major}_headers.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endforeach()

# ---- CPack ----

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_CONTACT "The dynrtc authors")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PRE_BUILD_SCRIPTS "${PROJECT_SOURCE_DIR}/cmake/deb/Prepare.cmake")
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "\
dynrtc is a C library that replaces NVRTC, nvJitLink, nvFatbin and the CUDA
driver on a link line. A program starts without them, and loads each one at
its first call. This package has the libraries, the headers, the manual and
dynrtc-doctor, which shows what a program would load.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  if(BUILD_SHARED_LIBS)
    # CPack's own shlibs file would list the link stubs too, and so claim that this package has NVIDIA's libraries.
    file(WRITE "${staged}/shlibs" "libdynrtc 0 dynrtc (>= ${PROJECT_VERSION})\n")
    set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${staged}/shlibs" "${PROJECT_SOURCE_DIR}/cmake/deb/triggers")
    set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
  endif()
  set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "/build/")
  include(CPack)
endif()
