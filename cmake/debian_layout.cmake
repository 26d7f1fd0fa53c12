# Run by CPack on the staged files: Debian compresses man pages, and its zsh looks for the
# completions of packages in a folder of its own.
if(CPACK_GENERATOR STREQUAL "DEB")
  set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
  execute_process(COMMAND gzip -9n ${share}/man/man1/tfidf.1 COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)

  # Under /usr, Debian's Python looks in a folder without its version.
  set(lib ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/lib)
  file(GLOB python_folder LIST_DIRECTORIES true ${lib}/python3.*)
  if(python_folder)
    file(RENAME ${python_folder} ${lib}/python3)
  endif()
endif()
