tfidf_layer(analyses USES support times options input text counts weights output pipeline)
