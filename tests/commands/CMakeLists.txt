tfidf_test(commands)
