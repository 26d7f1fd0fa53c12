tfidf_layer(analyses USES support options input text counts weights output pipeline)
