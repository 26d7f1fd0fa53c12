tfidf_layer(
  weights
  SOURCES block_rows.cpp weigher.cpp
  LINKS tfidf_counts)
