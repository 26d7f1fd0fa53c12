tfidf_test(output)
