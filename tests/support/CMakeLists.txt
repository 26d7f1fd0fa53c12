tfidf_test(support)
