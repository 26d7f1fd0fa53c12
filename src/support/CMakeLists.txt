tfidf_layer(
  support
  LINKS fmt::fmt ICU::uc PkgConfig::Pcre2 PkgConfig::XxHash simdjson::simdjson TBB::tbb
        Threads::Threads PkgConfig::Isal PkgConfig::Zstd LibLZMA::LibLZMA BZip2::BZip2)
