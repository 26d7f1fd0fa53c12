tfidf_layer(weights USES support options counts)
