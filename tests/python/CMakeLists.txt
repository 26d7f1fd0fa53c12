get_target_property(python tfidf_python PYTHON_EXECUTABLE)
set(environment TFIDF_BINARY=$<TARGET_FILE:tfidf> PYTHONPATH=${PROJECT_BINARY_DIR}/python)

set(interpreter ${python})
if(TFIDF_SANITIZE)
  set(Python_EXECUTABLE ${python})
  find_package(Python REQUIRED COMPONENTS Interpreter Development.Embed)
  add_executable(sanitized_python sanitized_python.cpp)
  target_link_libraries(sanitized_python PRIVATE Python::Python)
  set_target_properties(sanitized_python PROPERTIES ENABLE_EXPORTS ON)
  set(interpreter sanitized_python)
  # Python's own allocator would hide a freed object from ASan, and Python frees little at exit.
  list(APPEND environment PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0)
endif()

file(GLOB topics CONFIGURE_DEPENDS test_*.py)
foreach(path IN LISTS topics)
  cmake_path(GET path STEM topic)
  string(REGEX REPLACE "^test_" "python." name ${topic})
  # A sanitizer's report goes straight to stderr, and would be lost with pytest's capture of it.
  add_test(NAME ${name}
           COMMAND ${interpreter} -B -m pytest -q -p no:cacheprovider --capture=sys ${path})
  # pytest's status is 5 when a missing module has skipped the whole file.
  set_tests_properties(${name} PROPERTIES
    LABELS python
    SKIP_RETURN_CODE 5
    ENVIRONMENT "${environment}")
endforeach()

add_test(NAME python.install
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${python} ${CMAKE_COMMAND}
                 ${CMAKE_CPACK_COMMAND} ${PROJECT_BINARY_DIR})
set_tests_properties(python.install PROPERTIES LABELS package RESOURCE_LOCK install_manifest)
