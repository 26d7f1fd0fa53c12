tfidf_test(options SOURCES limits_test.cpp list_file_test.cpp settings_test.cpp)
