tfidf_layer(
  keys
  SOURCES key.cpp
  LINKS tfidf_support PkgConfig::XxHash)
