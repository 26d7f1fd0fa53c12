# Run by CPack on the staged files of the .tar.gz. It adds the libraries that they need in
# lib/tfidf, and makes every file find them by a relative path.
if(NOT CPACK_GENERATOR STREQUAL "TGZ")
  return()
endif()
include(${CMAKE_CURRENT_LIST_DIR}/carry_libraries.cmake)

find_program(patchelf patchelf)
if(NOT patchelf)
  message(FATAL_ERROR "The .tar.gz needs patchelf; install it, or make only the .deb with -G DEB")
endif()
function(set_library_path file path)
  execute_process(COMMAND ${patchelf} --set-rpath ${path} ${file} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(prefix ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
set(carried ${prefix}/lib/tfidf)

# The built command, unlike the staged one, still knows where the build found its libraries.
tfidf_needed_libraries(libraries EXECUTABLES ${CPACK_TFIDF_BUILT_COMMAND})
# oneTBB loads its allocator at run time, from the folder that it is in.
foreach(library IN LISTS libraries)
  if(library MATCHES "^(.*)/libtbb\\.so" AND EXISTS ${CMAKE_MATCH_1}/libtbbmalloc.so.2)
    list(APPEND libraries ${CMAKE_MATCH_1}/libtbbmalloc.so.2)
  endif()
endforeach()
tfidf_copy_libraries(${carried} ${libraries})
tfidf_copy_licences(${prefix}/share/doc/tfidf/licences ${libraries})

foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  set_library_path(${carried}/${name} "$ORIGIN")
endforeach()

foreach(file bin/tfidf ${CPACK_TFIDF_LIBRARY})
  cmake_path(GET file PARENT_PATH folder)
  cmake_path(RELATIVE_PATH carried BASE_DIRECTORY ${prefix}/${folder} OUTPUT_VARIABLE way)
  set_library_path(${prefix}/${file} "$ORIGIN/${way}")
endforeach()

# The Python package suits only one version of Python, and has a wheel for other machines.
file(GLOB python_folder LIST_DIRECTORIES true ${prefix}/lib/python3*)
if(python_folder)
  file(REMOVE_RECURSE ${python_folder})
endif()
