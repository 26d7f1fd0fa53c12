tfidf_test(text SOURCES properties_test.cpp steps_test.cpp tokenizers_test.cpp)
