# Each folder of src/ is a static library, and may include only the folders that it names.

# Sets `result` to the .cpp files under the current folder. A unity build compiles those of one
# subfolder together.
function(tfidf_find_sources result)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Fails the build of `target` if a file of the current folder includes one of a folder not named.
function(tfidf_allow_includes target)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp *.hpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)
  list(JOIN ARGN "," allowed)
  add_custom_command(
    OUTPUT includes.checked
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DALLOWED=${allowed} -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch includes.checked
    DEPENDS ${files} ${script}
    COMMENT "Checking the includes of ${target}")
  target_sources(${target} PRIVATE includes.checked)
endfunction()

# tfidf_layer(NAME [USES FOLDER...] [LINKS LIBRARY...] [EXCEPT REGEX])
# EXCEPT leaves out the sources that belong to another target. It is matched against the path below
# the current folder, so that the names of the folders above the checkout do not matter.
function(tfidf_layer name)
  cmake_parse_arguments(LAYER "" "EXCEPT" "USES;LINKS" ${ARGN})
  tfidf_find_sources(sources)
  if(LAYER_EXCEPT)
    foreach(source IN LISTS sources)
      cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE below)
      if("/${below}" MATCHES "${LAYER_EXCEPT}")
        list(REMOVE_ITEM sources ${source})
      endif()
    endforeach()
  endif()
  add_library(tfidf_${name} STATIC ${sources})
  set_target_properties(tfidf_${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  target_include_directories(tfidf_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include
                                                  ${PROJECT_SOURCE_DIR}/src)
  tfidf_allow_includes(tfidf_${name} ${LAYER_USES})
  list(TRANSFORM LAYER_USES PREPEND tfidf_)
  target_link_libraries(tfidf_${name} PUBLIC ${LAYER_USES} ${LAYER_LINKS})
endfunction()
