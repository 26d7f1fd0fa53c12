tfidf_test(input LINKS ZLIB::ZLIB)

add_test(NAME input.real_data
         COMMAND sh -c [=[test -n "$TFIDF_TEST_DATA" || exit 77; exec "$0" '[real_data]']=]
                 $<TARGET_FILE:input_test>)
set_tests_properties(input.real_data PROPERTIES SKIP_RETURN_CODE 77)
