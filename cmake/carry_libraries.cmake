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

# Debian keeps a notice for each package, and the texts that they cite in one folder.
function(tfidf_copy_debian_licence folder library found)
  # Debian may list a library under /lib or /usr/lib, which are one folder.
  string(REGEX REPLACE "^(/usr)?/lib" "*/lib" pattern ${library})
  execute_process(COMMAND dpkg-query --search ${pattern} OUTPUT_VARIABLE listed ERROR_QUIET)
  string(REGEX MATCH "^[^:]+" package "${listed}")
  # Small container images are stripped of their documents.
  if(NOT package OR NOT EXISTS /usr/share/doc/${package}/copyright)
    return()
  endif()
  file(COPY_FILE /usr/share/doc/${package}/copyright ${folder}/${package})
  # A wheel cannot hold the links that are among these.
  file(GLOB texts /usr/share/common-licenses/*)
  tfidf_copy_libraries(${folder}/common-licenses ${texts})
  set(${found} TRUE PARENT_SCOPE)
endfunction()

# conda lists each package's files in conda-meta. Most notices stay in its cache of packages, and
# those of the C++ runtime are installed in share/licenses.
function(tfidf_copy_conda_licence folder library found)
  cmake_path(GET library FILENAME name)
  cmake_path(GET library PARENT_PATH lib)
  file(GLOB records ${lib}/../conda-meta/*.json)
  foreach(record IN LISTS records)
    file(READ ${record} json)
    string(FIND "${json}" "\"lib/${name}\"" place)
    if(place EQUAL -1)
      continue()
    endif()
    string(JSON package GET "${json}" name)
    string(JSON cached ERROR_VARIABLE ignored GET "${json}" extracted_package_dir)
    file(GLOB notices ${cached}/info/licenses/* ${cached}/share/licenses/*)
    if(notices)
      file(COPY ${notices} DESTINATION ${folder}/${package})
      set(${found} TRUE PARENT_SCOPE)
    endif()
    return()
  endforeach()
endfunction()

# Most licences ask that their notice go with a copy of the library.
function(tfidf_copy_licences folder)
  file(MAKE_DIRECTORY ${folder})
  foreach(library IN LISTS ARGN)
    file(REAL_PATH ${library} contents)
    set(is_copied FALSE)
    tfidf_copy_conda_licence(${folder} ${contents} is_copied)
    if(NOT is_copied)
      tfidf_copy_debian_licence(${folder} ${contents} is_copied)
    endif()
    if(NOT is_copied)
      message(WARNING "Found no licence for ${library}; add it before you pass the package on")
    endif()
  endforeach()
endfunction()
