tfidf_test(analysis SOURCES keyed_records_test.cpp record_sorter_test.cpp)
