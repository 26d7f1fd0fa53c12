get_target_property(python tfidf_python PYTHON_EXECUTABLE)

file(GLOB topics CONFIGURE_DEPENDS test_*.py)
foreach(path IN LISTS topics)
  cmake_path(GET path STEM topic)
  string(REGEX REPLACE "^test_" "python." name ${topic})
  add_test(NAME ${name} COMMAND ${python} -B -m pytest -q -p no:cacheprovider ${path})
  # pytest's status is 5 when a missing module has skipped the whole file.
  set_tests_properties(${name} PROPERTIES
    LABELS e2e
    SKIP_RETURN_CODE 5
    ENVIRONMENT "TFIDF_BINARY=$<TARGET_FILE:tfidf>;PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endforeach()

add_test(NAME python.install
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${python} ${CMAKE_COMMAND}
                 ${CMAKE_CPACK_COMMAND} ${PROJECT_BINARY_DIR})
set_tests_properties(python.install PROPERTIES LABELS package RESOURCE_LOCK install_manifest)
