tfidf_test(output SOURCES formats_test.cpp number_test.cpp output_file_test.cpp)
