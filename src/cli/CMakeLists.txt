tfidf_layer(
  cli
  USES support options output pipeline analyses commands
  EXCEPT "/manual/|/main\\.cpp$")
target_compile_definitions(tfidf_cli PRIVATE TFIDF_VERSION="${PROJECT_VERSION}")
add_subdirectory(manual)

add_executable(tfidf main.cpp)
target_link_libraries(tfidf PRIVATE tfidf_cli)
set_target_properties(tfidf PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
