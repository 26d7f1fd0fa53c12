tfidf_test(times)
