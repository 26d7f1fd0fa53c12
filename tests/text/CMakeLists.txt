tfidf_test(text)
