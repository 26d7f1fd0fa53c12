tfidf_test(options)
