tfidf_layer(input USES support times options LINKS LibArchive::LibArchive)
