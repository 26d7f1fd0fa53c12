cmake_minimum_required(VERSION 3.25)
project(
  tfidf
  VERSION 0.3.0
  DESCRIPTION "Fast, exact TF-IDF for streams of documents, in fixed memory"
  LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(BUILD_TESTING "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(TFIDF_FUZZ "Build the libFuzzer targets, which need Clang" OFF)

include(GNUInstallDirs)
include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(src)
include(cmake/install.cmake)
include(cmake/package.cmake)
if(BUILD_TESTING)
  enable_testing()
  # Parsing Catch2 once for each test file would take longer than all the rest of the build.
  set(CMAKE_UNITY_BUILD ON)
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
endif()
