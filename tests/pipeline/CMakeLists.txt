tfidf_test(pipeline SOURCES flow_test.cpp jobs_test.cpp)

tfidf_test(library SOURCES library_test.cpp)
target_compile_definitions(
  library_test PRIVATE TFIDF_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures"
                       TFIDF_EXPECTED_VERSION="${PROJECT_VERSION}")
