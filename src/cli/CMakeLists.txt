# The definitions of commands and options, which the manual is made from too.
tfidf_layer(
  flags
  SOURCES binding.cpp commands.cpp flags.cpp help.cpp result_flags.cpp suggest.cpp text_flags.cpp
  LINKS tfidf_options)
add_subdirectory(manual)

tfidf_layer(
  cli
  SOURCES console.cpp destinations.cpp parse.cpp progress.cpp progress_line.cpp stats.cpp
          terminal.cpp usage.cpp
  LINKS tfidf_flags tfidf_output Boost::program_options)

add_executable(tfidf main.cpp run.cpp)
target_link_libraries(tfidf PRIVATE tfidf_cli tfidf_pipeline)
set_target_properties(tfidf PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
