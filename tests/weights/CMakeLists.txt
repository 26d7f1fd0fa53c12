tfidf_test(weights SOURCES weigher_test.cpp)
