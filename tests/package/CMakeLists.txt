add_test(NAME package.install
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR}
                 ${PROJECT_SOURCE_DIR}/docs/library.md -G ${CMAKE_GENERATOR}
                 -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER})
get_target_property(text_features tfidf_text COMPILE_DEFINITIONS)
if(NOT TFIDF_HAS_STEMMER IN_LIST text_features)
  set(program_flags -DCMAKE_CXX_FLAGS=-DWITHOUT_STEMMER)
endif()
add_test(NAME package.api_0_1
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/api_test.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR}
                 ${PROJECT_VERSION} ${CMAKE_CURRENT_SOURCE_DIR}/api_0_1 -G ${CMAKE_GENERATOR}
                 -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} ${program_flags})
add_test(NAME package.deb COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/deb_test.sh ${CMAKE_CPACK_COMMAND}
                                  ${PROJECT_BINARY_DIR})
add_test(NAME package.archive COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/archive_test.sh
                                      ${CMAKE_CPACK_COMMAND} ${PROJECT_BINARY_DIR})
# All write the build folder's list of installed files.
set_tests_properties(package.install package.api_0_1 package.deb package.archive PROPERTIES
  LABELS package
  RESOURCE_LOCK install_manifest
  SKIP_RETURN_CODE 77)
