include(${PROJECT_SOURCE_DIR}/cmake/layers.cmake)

add_subdirectory(support)
add_subdirectory(options)
add_subdirectory(input)
add_subdirectory(text)
add_subdirectory(counts)
add_subdirectory(weights)
add_subdirectory(output)
add_subdirectory(pipeline)
add_subdirectory(analyses)
add_subdirectory(commands)
add_subdirectory(library)
add_subdirectory(cli)
# A sanitizer's runtime would have to be loaded before Python itself. The fuzz preset never
# builds the package, but lists its files for clang-tidy.
if(NOT TFIDF_SANITIZE OR TFIDF_FUZZ)
  add_subdirectory(python)
endif()
