# Text to terms.
tfidf_layer(
  text
  SOURCES analyzer.cpp chain.cpp char_table.cpp emoji.cpp folder.cpp log_masks.cpp log_times.cpp
          log_values.cpp markup.cpp mecab_dictionary.cpp mecab_files.cpp ngrams.cpp patterns.cpp
          punctuation.cpp run_tokenizer.cpp scan.cpp stemmer.cpp stop_words.cpp term_list.cpp
          word_cutter.cpp
  LINKS tfidf_support ICU::uc PkgConfig::XxHash ${MECAB_LIBRARY} ${STEMMER_LIBRARY})

# Only Highway's assertions need its library, which is slow to load.
target_include_directories(tfidf_text SYSTEM PRIVATE ${Highway_INCLUDE_DIRS})
target_link_libraries(tfidf_text
                      PRIVATE "-Wl,--push-state,--as-needed,${Highway_LINK_LIBRARIES},--pop-state")

# Highway compiles this file once per instruction set, by including it again.
set_source_files_properties(scan.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
