# One static library per folder. LINKS names the folders before it and its third-party libraries.
function(tfidf_layer name)
  cmake_parse_arguments(LAYER "" "" "SOURCES;LINKS" ${ARGN})
  add_library(tfidf_${name} STATIC ${LAYER_SOURCES})
  target_include_directories(tfidf_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include
                                                  ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(tfidf_${name} PUBLIC ${LAYER_LINKS})
endfunction()

add_subdirectory(support)
add_subdirectory(options)
add_subdirectory(input)
add_subdirectory(text)
add_subdirectory(counts)
add_subdirectory(weights)
add_subdirectory(analysis)
add_subdirectory(output)
add_subdirectory(pipeline)
add_subdirectory(cli)
