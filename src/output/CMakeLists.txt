include(report/assets.cmake)

tfidf_layer(
  output
  USES support options text counts weights
  LINKS PkgConfig::Isal PkgConfig::Zstd ZLIB::ZLIB)
target_include_directories(tfidf_output PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
