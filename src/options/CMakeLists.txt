tfidf_layer(options USES support)
