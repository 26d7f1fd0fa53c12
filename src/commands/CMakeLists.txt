# Each NAME.cpp here defines `Command NAME_command()`. Listing the folder registers them all.
file(GLOB files CONFIGURE_DEPENDS *.cpp)
set(rows "")
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  string(APPEND rows "TFIDF_COMMAND(${name}_command)\n")
endforeach()
file(CONFIGURE OUTPUT command_list.inc CONTENT "${rows}")

tfidf_layer(
  commands
  USES support options input text counts weights output pipeline analyses
  LINKS Boost::program_options)
target_include_directories(tfidf_commands PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(${files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
