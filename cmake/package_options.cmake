# Read by CPack once for each kind of package.
if(CPACK_GENERATOR STREQUAL "TGZ")
  # The folder has no version in its name, so that a job's command line outlasts an upgrade.
  set(CPACK_INCLUDE_TOPLEVEL_DIRECTORY OFF)
  set(CPACK_PACKAGING_INSTALL_PREFIX /tfidf)
endif()
