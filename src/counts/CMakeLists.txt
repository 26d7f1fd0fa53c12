tfidf_layer(counts USES support options text)
