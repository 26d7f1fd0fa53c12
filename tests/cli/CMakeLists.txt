tfidf_test(cli)

add_test(NAME cli.completion COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/completion_test.sh
                                     ${PROJECT_BINARY_DIR}/manual)
# If this fails, run `./dev build options-page`.
add_test(NAME cli.options_page_is_current
         COMMAND diff ${PROJECT_SOURCE_DIR}/docs/options.md ${PROJECT_BINARY_DIR}/manual/options.md)
