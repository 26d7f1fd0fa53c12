tfidf_layer(
  support
  SOURCES file.cpp pages.cpp regex.cpp size.cpp
  LINKS fmt::fmt PkgConfig::Pcre2 TBB::tbb Threads::Threads)
