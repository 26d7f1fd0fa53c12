# `cpack` in the build folder makes a .deb, and `cpack -G TGZ` a relocatable .tar.gz.

# The maintainer is whoever builds the package, or else the author of the latest commit.
function(tfidf_find_maintainer result)
  set(quietly WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  execute_process(COMMAND git config user.name OUTPUT_VARIABLE name ${quietly})
  execute_process(COMMAND git config user.email OUTPUT_VARIABLE email ${quietly})
  set(person "${name} <${email}>")
  if(NOT name OR NOT email)
    execute_process(COMMAND git log -1 "--format=%an <%ae>" OUTPUT_VARIABLE person ${quietly})
  endif()
  if(NOT person)
    set(person unknown)
  endif()
  set(${result} "${person}" PARENT_SCOPE)
endfunction()

if(NOT CPACK_PACKAGE_CONTACT)
  tfidf_find_maintainer(CPACK_PACKAGE_CONTACT)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/package_options.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_layout.cmake
                            ${CMAKE_CURRENT_LIST_DIR}/relocatable_layout.cmake)
set(CPACK_SYSTEM_NAME linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_TFIDF_BUILT_COMMAND ${PROJECT_BINARY_DIR}/tfidf)
set(CPACK_TFIDF_LIBRARY ${CMAKE_INSTALL_LIBDIR}/libtfidf.so.${PROJECT_VERSION})
set(CPACK_PACKAGE_DESCRIPTION
    "tfidf weighs the terms of text, logs, JSON, CSV and tweet dumps on every core.
The package holds the command, the C++ library and a driver for Apache Spark.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION text)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS mecab-ipadic-utf8)
if(TARGET tfidf_python)
  string(APPEND CPACK_PACKAGE_DESCRIPTION "\nIt also holds the Python package tfidf.")
  string(APPEND CPACK_DEBIAN_PACKAGE_SUGGESTS ", python3-sklearn")
endif()
include(CPack)
