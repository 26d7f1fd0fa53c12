# The public library is shared, so that its users need none of our dependencies to build.
tfidf_find_sources(sources)
add_library(tfidf_library SHARED ${sources})
add_library(tfidf::tfidf ALIAS tfidf_library)
tfidf_allow_includes(tfidf_library support options input counts weights output pipeline analyses)
set_target_properties(
  tfidf_library
  PROPERTIES OUTPUT_NAME tfidf
             EXPORT_NAME tfidf
             VERSION ${PROJECT_VERSION}
             SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_definitions(tfidf_library PRIVATE TFIDF_VERSION="${PROJECT_VERSION}")
target_compile_features(tfidf_library PUBLIC cxx_std_20)
target_include_directories(tfidf_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(tfidf_library PRIVATE tfidf_analyses)
