tfidf_layer(
  options
  SOURCES checks.cpp encoding.cpp list_file.cpp presets.cpp resources.cpp settings.cpp spelling.cpp
          stop_lists.cpp word_list.cpp
  LINKS tfidf_support)
