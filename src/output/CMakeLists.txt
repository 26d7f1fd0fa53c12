tfidf_layer(
  output
  USES support options counts weights analyses
  LINKS PkgConfig::Isal ZLIB::ZLIB)
