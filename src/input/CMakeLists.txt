tfidf_layer(input USES support options LINKS LibArchive::LibArchive)
