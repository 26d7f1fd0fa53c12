tfidf_layer(
  text
  USES support options
  LINKS ${MECAB_LIBRARY} ${STEMMER_LIBRARY})

# Only Highway's assertions need its library, which is slow to load.
target_include_directories(tfidf_text SYSTEM PRIVATE ${Highway_INCLUDE_DIRS})
target_link_libraries(tfidf_text
                      PRIVATE "-Wl,--push-state,--as-needed,${Highway_LINK_LIBRARIES},--pop-state")

# Highway compiles this file once per instruction set, by including it again.
set_source_files_properties(tokenizers/scan.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
