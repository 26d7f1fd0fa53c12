find_package(Catch2 REQUIRED)

if(Catch2_VERSION VERSION_LESS 3)
  add_library(test_main STATIC helpers/catch2_main.cpp)
  target_compile_options(test_main PRIVATE -O0)
  target_link_libraries(test_main PUBLIC Catch2::Catch2)
else()
  add_library(test_main INTERFACE)
  target_link_libraries(test_main INTERFACE Catch2::Catch2WithMain)
endif()

# One Catch2 program per folder of src/.
function(tfidf_test name)
  cmake_parse_arguments(TEST "" "" "SOURCES;LINKS" ${ARGN})
  add_executable(${name}_test ${TEST_SOURCES})
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  # Assertions are slow to optimise, and the time of a test is spent in the library.
  target_compile_options(${name}_test PRIVATE -O0)
  target_link_libraries(${name}_test PRIVATE tfidf_${name} test_main ${TEST_LINKS})
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

add_subdirectory(input)
add_subdirectory(text)
