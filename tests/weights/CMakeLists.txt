tfidf_test(weights)
