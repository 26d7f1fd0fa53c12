tfidf_layer(
  pipeline
  SOURCES arena.cpp
          count_pass.cpp
          feed.cpp
          flow.cpp
          group_feed.cpp
          memory_plan.cpp
          models.cpp
          rare_job.cpp
          text_input.cpp
          transform_job.cpp
          version.cpp
          weigh_job.cpp
          weigh_pass.cpp
  LINKS tfidf_analysis tfidf_input tfidf_output tfidf_text)
if(TFIDF_SANITIZE MATCHES undefined)
  # oneTBB's graph casts each task just after it has destroyed it.
  target_compile_options(tfidf_pipeline PRIVATE -fno-sanitize=vptr)
endif()
set_source_files_properties(
  version.cpp PROPERTIES COMPILE_DEFINITIONS TFIDF_VERSION="${PROJECT_VERSION}"
                         SKIP_UNITY_BUILD_INCLUSION ON)

# The public library is shared, so that its users need none of our dependencies to build.
add_library(tfidf_library SHARED library.cpp version.cpp)
add_library(tfidf::tfidf ALIAS tfidf_library)
set_target_properties(
  tfidf_library
  PROPERTIES OUTPUT_NAME tfidf
             EXPORT_NAME tfidf
             VERSION ${PROJECT_VERSION}
             SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(tfidf_library PUBLIC cxx_std_20)
target_include_directories(tfidf_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(tfidf_library PRIVATE tfidf_pipeline)
