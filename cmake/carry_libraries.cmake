# For scripts that make a package which runs where none of our dependencies is installed.

# Sets `result` to the shared libraries that the files need, directly or not. The arguments are
# EXECUTABLES, LIBRARIES and MODULES, as for file(GET_RUNTIME_DEPENDENCIES).
function(tfidf_needed_libraries result)
  # The C library belongs to the system, together with the loader that matches it.
  file(GET_RUNTIME_DEPENDENCIES ${ARGN}
       RESOLVED_DEPENDENCIES_VAR libraries
       CONFLICTING_DEPENDENCIES_PREFIX conflict
       PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|dl|m|mvec|pthread|resolv|rt|util)\\.so")
  # The same library may be reached by two spellings of its folder.
  foreach(name IN LISTS conflict_FILENAMES)
    list(GET conflict_${name} 0 first)
    list(APPEND libraries ${first})
  endforeach()
  set(${result} ${libraries} PARENT_SCOPE)
endfunction()

# Copies libraries under the names that the loader asks for, since a wheel cannot hold links.
function(tfidf_copy_libraries folder)
  file(MAKE_DIRECTORY ${folder})
  foreach(library IN LISTS ARGN)
    cmake_path(GET library FILENAME name)
    file(REAL_PATH ${library} contents)
    file(COPY_FILE ${contents} ${folder}/${name})
  endforeach()
endfunction()
