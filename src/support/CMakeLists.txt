tfidf_layer(
  support
  SOURCES file.cpp limits.cpp monitor.cpp pages.cpp regex.cpp size.cpp spill_buffer.cpp text.cpp
  LINKS fmt::fmt ICU::uc PkgConfig::Pcre2 simdjson::simdjson TBB::tbb Threads::Threads)
