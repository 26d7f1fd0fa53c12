tfidf_layer(pipeline USES support options input text counts weights)
if(TFIDF_SANITIZE MATCHES undefined)
  # oneTBB's graph casts each task just after it has destroyed it.
  target_compile_options(tfidf_pipeline PRIVATE -fno-sanitize=vptr)
endif()
