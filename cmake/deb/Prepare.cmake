# CPack runs this on the staged files. It adds what only a Debian package needs.
if(CPACK_GENERATOR STREQUAL DEB)
  set(share "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share")
  file(GLOB manuals "${share}/man/man1/*.1")
  if(manuals)
    execute_process(COMMAND gzip -9n ${manuals} COMMAND_ERROR_IS_FATAL ANY)
  endif()
  configure_file("${CMAKE_CURRENT_LIST_DIR}/lintian-overrides" "${share}/lintian/overrides/dynrtc"
                 COPYONLY NO_SOURCE_PERMISSIONS)
endif()
