tfidf_test(counts SOURCES frequencies_test.cpp model_test.cpp selection_test.cpp)
