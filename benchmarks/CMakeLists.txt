find_package(benchmark REQUIRED)

add_executable(stage_benchmarks ceilings.cpp corpus.cpp stages.cpp)
target_link_libraries(stage_benchmarks PRIVATE tfidf_output tfidf_pipeline tfidf_library benchmark::benchmark)
set_target_properties(stage_benchmarks PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
