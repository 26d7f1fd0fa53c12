tfidf_layer(analyses USES support counts weights)
