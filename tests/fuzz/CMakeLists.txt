# One libFuzzer program, NAME_fuzzer, per parser. The target `fuzzers` builds them all.
add_custom_target(fuzzers)

# Tracing coverage slows the tests that share this build, so only the fuzzed code has it.
add_compile_options(-fsanitize=fuzzer-no-link)
foreach(layer IN ITEMS support times input text counts analyses)
  target_compile_options(tfidf_${layer} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()

function(tfidf_fuzzer name)
  cmake_parse_arguments(FUZZER "" "" "SOURCES;LINKS" ${ARGN})
  add_executable(${name}_fuzzer ${FUZZER_SOURCES})
  target_include_directories(${name}_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${name}_fuzzer PRIVATE ${FUZZER_LINKS})
  add_dependencies(fuzzers ${name}_fuzzer)
endfunction()

add_library(fuzz_reading STATIC fuzz_reading.cpp ../input/reading.cpp)
target_include_directories(fuzz_reading PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzz_reading PUBLIC tfidf_input)

foreach(format IN ITEMS archive json lines log table twitter)
  tfidf_fuzzer(${format} SOURCES ${format}_fuzzer.cpp LINKS fuzz_reading)
endforeach()
tfidf_fuzzer(html SOURCES html_fuzzer.cpp LINKS tfidf_input)
tfidf_fuzzer(time SOURCES time_fuzzer.cpp LINKS tfidf_times)
tfidf_fuzzer(tokenizer SOURCES tokenizer_fuzzer.cpp LINKS tfidf_text)
tfidf_fuzzer(japanese SOURCES japanese_fuzzer.cpp LINKS tfidf_text)
tfidf_fuzzer(model SOURCES model_fuzzer.cpp LINKS tfidf_counts)
tfidf_fuzzer(baseline SOURCES baseline_fuzzer.cpp LINKS tfidf_analyses)
tfidf_fuzzer(query SOURCES query_fuzzer.cpp LINKS tfidf_analyses)
