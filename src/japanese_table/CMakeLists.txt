# The table behind --segmenter builtin, as the library tfidf_japanese_table, and the tools that make
# it. docs/architecture.md says how to mine the patterns again.
option(TFIDF_WITH_IPADIC "Compile IPADIC into the program, for --segmenter builtin" ON)
set(TFIDF_IPADIC_DIR /usr/share/mecab/dic/ipadic CACHE PATH "IPADIC's CSV files, in EUC-JP")
if(NOT TFIDF_WITH_IPADIC)
  message(STATUS "Building without IPADIC, so Japanese will need --segmenter icu")
  return()
endif()

# The dictionary's licence asks that its notice go with every copy. The dictionary's own archive has
# it beside the sources, and Debian has it with the package's documents.
find_file(TFIDF_IPADIC_NOTICE NAMES COPYING copyright NO_DEFAULT_PATH
          PATHS ${TFIDF_IPADIC_DIR} /usr/share/doc/mecab-ipadic
          DOC "IPADIC's copyright notice, which is installed with the program")
if(NOT EXISTS ${TFIDF_IPADIC_DIR}/Noun.csv)
  message(FATAL_ERROR
    "IPADIC's sources are not in ${TFIDF_IPADIC_DIR}, and Japanese needs them. Install them "
    "(apt install mecab-ipadic), or name their folder with -DTFIDF_IPADIC_DIR=FOLDER, or build "
    "without them with -DTFIDF_WITH_IPADIC=OFF. With pip, put such an option in CMAKE_ARGS.")
elseif(NOT TFIDF_IPADIC_NOTICE)
  message(FATAL_ERROR
    "IPADIC's copyright notice was not found, and must be installed with the program. Name it "
    "with -DTFIDF_IPADIC_NOTICE=FILE, or build without IPADIC with -DTFIDF_WITH_IPADIC=OFF.")
endif()
install(FILES ${TFIDF_IPADIC_NOTICE} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME ipadic)
if(SKBUILD)
  install(FILES ${TFIDF_IPADIC_NOTICE} DESTINATION tfidf/licences RENAME ipadic COMPONENT wheel)
endif()

# The build waits for the table, so its tools are optimised and unsanitized in every kind of build.
add_compile_options(-O1 -fno-sanitize=all)
add_link_options(-fno-sanitize=all)

find_package(Iconv REQUIRED)
add_library(ipadic_reader STATIC ipadic.cpp text_files.cpp)
target_include_directories(ipadic_reader PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(ipadic_reader PUBLIC ICU::uc Iconv::Iconv LibLZMA::LibLZMA)

add_executable(compile_table compile_table.cpp double_array.cpp)
target_link_libraries(compile_table PRIVATE ipadic_reader PkgConfig::XxHash)

set(table ${CMAKE_CURRENT_BINARY_DIR}/table.bin)
set(patterns ${CMAKE_CURRENT_SOURCE_DIR}/patterns.txt.xz)
file(GLOB entries ${TFIDF_IPADIC_DIR}/*.csv)
add_custom_command(
  OUTPUT ${table}
  COMMAND compile_table ${TFIDF_IPADIC_DIR} ${patterns} ${table}
  DEPENDS compile_table ${patterns} ${entries}
  COMMENT "Compiling the table of Japanese words"
  VERBATIM)

configure_file(table.cpp.in table.cpp @ONLY)
add_library(tfidf_japanese_table STATIC ${CMAKE_CURRENT_BINARY_DIR}/table.cpp ${table})
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/table.cpp PROPERTIES OBJECT_DEPENDS ${table})
# A compiler cache would not notice that the table has changed.
set_target_properties(tfidf_japanese_table PROPERTIES CXX_COMPILER_LAUNCHER "" UNITY_BUILD OFF)
target_link_libraries(tfidf_text PRIVATE tfidf_japanese_table)
target_compile_definitions(tfidf_text PRIVATE TFIDF_HAS_IPADIC)

if(BUILD_TESTING AND TFIDF_WITH_MECAB AND MECAB_LIBRARY AND MECAB_INCLUDE_DIR)
  add_executable(mine_patterns mine_patterns.cpp)
  target_include_directories(mine_patterns SYSTEM PRIVATE ${MECAB_INCLUDE_DIR})
  target_link_libraries(mine_patterns PRIVATE ipadic_reader ${MECAB_LIBRARY})
endif()
