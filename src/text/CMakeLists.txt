tfidf_layer(text USES support times options)

# Links a library if it is installed, and then defines TFIDF_HAS_<name>. MeCab and libstemmer ship
# neither a CMake nor a pkg-config file.
function(tfidf_optional_library name library header option)
  option(TFIDF_WITH_${name} "Support ${option} if lib${library} is installed" ON)
  find_library(${name}_LIBRARY ${library})
  find_path(${name}_INCLUDE_DIR ${header})
  if(TFIDF_WITH_${name} AND ${name}_LIBRARY AND ${name}_INCLUDE_DIR)
    target_link_libraries(tfidf_text PUBLIC ${${name}_LIBRARY})
    target_include_directories(tfidf_text SYSTEM PRIVATE ${${name}_INCLUDE_DIR})
    target_compile_definitions(tfidf_text PRIVATE TFIDF_HAS_${name})
  else()
    message(STATUS "Building without lib${library}, so ${option} will not work")
  endif()
endfunction()
tfidf_optional_library(MECAB mecab mecab.h "--segmenter mecab")
tfidf_optional_library(STEMMER stemmer libstemmer.h "--stem")

# Only Highway's assertions need its library, which is slow to load.
target_include_directories(tfidf_text SYSTEM PRIVATE ${Highway_INCLUDE_DIRS})
target_link_libraries(tfidf_text
                      PRIVATE "-Wl,--push-state,--as-needed,${Highway_LINK_LIBRARIES},--pop-state")

# Highway compiles this file once per instruction set, by including it again.
set_source_files_properties(tokenizers/scan.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
