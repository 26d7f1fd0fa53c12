# Run while a wheel is installed. It copies the libraries that `module` and `command` need into
# tfidf/lib, and makes the installed copies of both use them.
#
# A process loads only one library of each name, so ours would serve other packages too, or theirs
# would serve us. Each copy therefore gets a name of its own, such as libtbb-tfidf.so.12.
#
# The C++ runtime cannot be kept apart like that, because two copies of it share some of their
# variables. The module uses the one that Python's environment has, as other packages do. The
# command is a process by itself, and has a copy in tfidf/lib/command, where the module never looks.
include(${CMAKE_CURRENT_LIST_DIR}/../../cmake/carry_libraries.cmake)

find_program(patchelf patchelf REQUIRED)
function(patch file)
  execute_process(COMMAND ${patchelf} ${ARGN} ${file} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(package ${CMAKE_INSTALL_PREFIX}/tfidf)
tfidf_needed_libraries(libraries EXECUTABLES ${command} MODULES ${module})

tfidf_copy_licences(${package}/licences ${libraries})
set(runtime_name "/lib(stdc\\+\\+|gcc_s|c\\+\\+|c\\+\\+abi)\\.so[^/]*$")
set(runtime ${libraries})
list(FILTER runtime INCLUDE REGEX ${runtime_name})
list(FILTER libraries EXCLUDE REGEX ${runtime_name})
tfidf_copy_libraries(${package}/lib/command ${runtime})
tfidf_copy_libraries(${package}/lib ${libraries})

set(renamed "")
set(replacements "")
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  string(REPLACE ".so" "-tfidf.so" own_name ${name})
  file(RENAME ${package}/lib/${name} ${package}/lib/${own_name})
  patch(${package}/lib/${own_name} --set-soname ${own_name})
  list(APPEND renamed ${package}/lib/${own_name})
  list(APPEND replacements --replace-needed ${name} ${own_name})
endforeach()

function(use_carried_libraries file path)
  patch(${file} ${replacements})
  # With a RUNPATH in place of an RPATH, the loader would ignore the program's own RPATH. That is
  # how the C++ runtime is found, both by the command and by conda's Python.
  patch(${file} --force-rpath --set-rpath ${path})
endfunction()

foreach(library IN LISTS renamed)
  use_carried_libraries(${library} "$ORIGIN")
endforeach()
cmake_path(GET module FILENAME name)
use_carried_libraries(${package}/${name} "$ORIGIN/lib")
use_carried_libraries(${package}/bin/tfidf "$ORIGIN/../lib:$ORIGIN/../lib/command")
