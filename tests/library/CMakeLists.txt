tfidf_test(library LINKS fmt::fmt)
target_compile_definitions(
  library_test PRIVATE TFIDF_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures"
                       TFIDF_EXPECTED_VERSION="${PROJECT_VERSION}"
                       $<TARGET_PROPERTY:tfidf_text,COMPILE_DEFINITIONS>)
