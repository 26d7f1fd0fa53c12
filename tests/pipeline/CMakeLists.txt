tfidf_test(pipeline LINKS tfidf_output)
