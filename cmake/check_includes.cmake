# cmake -DFOLDER=path -DALLOWED=a,b -P check_includes.cmake
# Fails if a file under FOLDER includes a header from a folder of src/ that is not allowed.
cmake_minimum_required(VERSION 3.25)

cmake_path(GET FOLDER FILENAME own)
string(REPLACE "," ";" allowed "${own},tfidf,${ALLOWED}")
file(GLOB_RECURSE files ${FOLDER}/*.cpp ${FOLDER}/*.hpp)
foreach(file IN LISTS files)
  file(STRINGS ${file} lines REGEX "^#include \"[^\"]*/")
  foreach(line IN LISTS lines)
    string(REGEX REPLACE "^#include \"([^/]*)/.*" "\\1" used "${line}")
    if(NOT used IN_LIST allowed)
      message(SEND_ERROR "${file}: ${line}: ${own}/ may not include ${used}/; "
                         "its CMakeLists.txt names the folders that it may")
    endif()
  endforeach()
endforeach()
