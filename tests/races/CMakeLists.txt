# The structures that threads share, driven by plain threads. ThreadSanitizer cannot see how oneTBB
# synchronizes, so it would report races in any test that runs a whole job.

# Linking tfidf_analyses for its one file would have most of the tree compiled once more.
add_executable(races_test races_test.cpp
                          ${PROJECT_SOURCE_DIR}/src/analyses/neighbours/index/posting_lists.cpp)
target_include_directories(races_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(races_test PRIVATE -O0)
target_link_libraries(races_test PRIVATE tfidf_counts tfidf_text test_main)
add_test(NAME races COMMAND races_test)
