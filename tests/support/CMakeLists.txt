tfidf_test(support SOURCES support_test.cpp)
