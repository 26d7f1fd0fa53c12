tfidf_layer(
  input
  USES support options
  LINKS PkgConfig::Isal PkgConfig::Zstd LibLZMA::LibLZMA BZip2::BZip2 LibArchive::LibArchive)
