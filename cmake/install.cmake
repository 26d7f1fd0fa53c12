include(CMakePackageConfigHelpers)

install(TARGETS tfidf)
install(TARGETS tfidf_library EXPORT tfidf)
install(DIRECTORY include/tfidf TYPE INCLUDE)

# The library hides all that it depends on, so the exported target is the whole configuration.
set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/tfidf)
install(EXPORT tfidf NAMESPACE tfidf:: FILE tfidfConfig.cmake DESTINATION ${config_dir})
# Every release builds the programs that were written against an earlier one.
write_basic_package_version_file(tfidfConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/tfidfConfigVersion.cmake DESTINATION ${config_dir})

install(FILES src/spark/tfidf_spark.py DESTINATION ${CMAKE_INSTALL_DATADIR}/tfidf)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(manual_dir ${PROJECT_BINARY_DIR}/manual)
install(FILES ${manual_dir}/tfidf.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${manual_dir}/tfidf.bash RENAME tfidf
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${manual_dir}/_tfidf DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
