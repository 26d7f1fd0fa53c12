tfidf_layer(
  keys
  SOURCES key.cpp
  LINKS tfidf_support PkgConfig::XxHash)
tfidf_layer(
  counts
  SOURCES block_counter.cpp
          dictionary.cpp
          frame.cpp
          frequencies.cpp
          frequency_table.cpp
          model_file.cpp
          model_lookup.cpp
          run.cpp
          run_store.cpp
          run_tree.cpp
          selection.cpp
          spool.cpp
          term_order.cpp
  LINKS tfidf_keys tfidf_options)
