tfidf_test(analyses)
