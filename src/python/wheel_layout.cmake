# Run while a wheel is installed. It copies the libraries that `module` and `command` need into
# tfidf/lib, and makes the installed copies of both look only there.
include(${CMAKE_CURRENT_LIST_DIR}/../../cmake/carry_libraries.cmake)

set(package ${CMAKE_INSTALL_PREFIX}/tfidf)
tfidf_needed_libraries(libraries EXECUTABLES ${command} MODULES ${module})
tfidf_copy_libraries(${package}/lib ${libraries})

# INSTALL_RPATH alone would keep the folders that the compiler's own flags add.
cmake_path(GET module FILENAME name)
file(RPATH_SET FILE ${package}/${name} NEW_RPATH "$ORIGIN/lib")
file(RPATH_SET FILE ${package}/bin/tfidf NEW_RPATH "$ORIGIN/../lib")
