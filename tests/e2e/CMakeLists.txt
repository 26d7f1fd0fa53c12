# Debian's interpreter, and not the first on the PATH, is the one that has the peers.
find_program(TFIDF_PYTHON python3 HINTS /usr/bin REQUIRED)

file(GLOB_RECURSE topics CONFIGURE_DEPENDS test_*.py)
foreach(path IN LISTS topics)
  cmake_path(GET path STEM topic)
  string(REGEX REPLACE "^test_" "e2e." name ${topic})
  add_test(NAME ${name} COMMAND ${TFIDF_PYTHON} -B -m pytest -q -p no:cacheprovider ${path})
  set_tests_properties(${name} PROPERTIES
    LABELS e2e
    ENVIRONMENT TFIDF_BINARY=$<TARGET_FILE:tfidf>)
endforeach()

if(TARGET mine_patterns)
  set_property(TEST e2e.japanese APPEND PROPERTY ENVIRONMENT
               TFIDF_MINER=$<TARGET_FILE:mine_patterns> TFIDF_IPADIC_DIR=${TFIDF_IPADIC_DIR})
endif()
