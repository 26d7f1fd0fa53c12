tfidf_layer(
  analysis
  SOURCES group_sorter.cpp keyed_records.cpp rare_finder.cpp record_sorter.cpp
  LINKS tfidf_weights)
