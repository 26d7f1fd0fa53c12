tfidf_layer(
  output
  USES support options counts weights
  LINKS PkgConfig::Isal PkgConfig::Zstd ZLIB::ZLIB)
