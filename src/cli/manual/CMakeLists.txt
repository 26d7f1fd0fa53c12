add_executable(make_manual completions.cpp main.cpp man_page.cpp markdown.cpp prose.cpp)
target_link_libraries(make_manual PRIVATE tfidf_cli)
# It runs for a moment, once per build.
target_compile_options(make_manual PRIVATE -O0)

set(directory ${PROJECT_BINARY_DIR}/manual)
set(pages tfidf.1 options.md tfidf.bash _tfidf)
list(TRANSFORM pages PREPEND ${directory}/)
add_custom_command(
  OUTPUT ${pages}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${directory}
  COMMAND make_manual ${directory} ${PROJECT_VERSION}
  DEPENDS make_manual
  COMMENT "Writing the man page and the completions")
add_custom_target(manual ALL DEPENDS ${pages})

add_custom_target(options-page COMMAND ${CMAKE_COMMAND} -E copy ${directory}/options.md
                                       ${PROJECT_SOURCE_DIR}/docs/options.md)
add_dependencies(options-page manual)
