tfidf_test(counts)
