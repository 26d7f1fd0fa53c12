add_test(NAME package.install
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR}
                 ${PROJECT_SOURCE_DIR}/docs/library.md -G ${CMAKE_GENERATOR}
                 -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER})
add_test(NAME package.api_0_1
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/api_test.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR}
                 ${PROJECT_VERSION} ${CMAKE_CURRENT_SOURCE_DIR}/api_0_1 -G ${CMAKE_GENERATOR}
                 -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER})
add_test(NAME package.deb COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/deb_test.sh ${CMAKE_CPACK_COMMAND}
                                  ${PROJECT_BINARY_DIR})
# All write the build folder's list of installed files.
set_tests_properties(package.install package.api_0_1 package.deb PROPERTIES
  LABELS package
  RESOURCE_LOCK install_manifest
  SKIP_RETURN_CODE 77)
