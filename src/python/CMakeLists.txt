# The Python package, which is put together in python/tfidf of the build folder.
if(SKBUILD)
  set(required REQUIRED)
elseif(NOT DEFINED Python_EXECUTABLE AND NOT DEFINED ENV{CONDA_PREFIX} AND EXISTS /usr/bin/python3)
  # The system's interpreter, and not the first on the PATH, is the one that a .deb serves.
  set(Python_EXECUTABLE /usr/bin/python3)
endif()
find_package(Python 3.10 QUIET ${required} COMPONENTS Interpreter Development.Module)
if(Python_FOUND)
  find_package(pybind11 2.10 QUIET ${required} CONFIG)
endif()
if(NOT pybind11_FOUND)
  message(STATUS "The Python package is left out: it needs pybind11 and Python's headers")
  return()
endif()

set(package ${PROJECT_BINARY_DIR}/python/tfidf)
tfidf_find_sources(sources)
Python_add_library(tfidf_python MODULE WITH_SOABI ${sources})
tfidf_allow_includes(tfidf_python support options input text counts weights output pipeline analyses)
set_target_properties(
  tfidf_python
  PROPERTIES OUTPUT_NAME _native
             LIBRARY_OUTPUT_DIRECTORY ${package}
             UNITY_BUILD ON
             UNITY_BUILD_MODE GROUP
             PYTHON_EXECUTABLE ${Python_EXECUTABLE})
target_compile_definitions(tfidf_python PRIVATE TFIDF_VERSION="${PROJECT_VERSION}")
target_link_libraries(tfidf_python PRIVATE tfidf_analyses pybind11::headers)

file(GLOB scripts CONFIGURE_DEPENDS tfidf/*.py tfidf/*.pyi tfidf/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(script IN LISTS scripts)
  cmake_path(GET script FILENAME name)
  file(CREATE_LINK ${script} ${package}/${name} SYMBOLIC)
endforeach()

if(SKBUILD)
  # Only wheel_layout.cmake runs it, but its absence should not cost a whole compilation.
  find_program(TFIDF_PATCHELF patchelf REQUIRED)
  install(TARGETS tfidf_python DESTINATION tfidf COMPONENT wheel)
  install(TARGETS tfidf DESTINATION tfidf/bin COMPONENT wheel)
  install(FILES ${scripts} DESTINATION tfidf COMPONENT wheel)
  install(CODE [[set(module "$<TARGET_FILE:tfidf_python>")]] COMPONENT wheel)
  install(CODE [[set(command "$<TARGET_FILE:tfidf>")]] COMPONENT wheel)
  install(SCRIPT wheel_layout.cmake COMPONENT wheel)
  return()
endif()

# Under /usr/local, Debian's Python looks in lib/python3.X/dist-packages. For /usr, the .deb moves
# the package to the same folder without the version.
set(folder site-packages)
if(Python_SITEARCH MATCHES "dist-packages$")
  set(folder dist-packages)
endif()
set(TFIDF_PYTHON_INSTALL_DIR lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/${folder}
    CACHE STRING "Where the Python package is installed, relative to the prefix")
install(TARGETS tfidf_python DESTINATION ${TFIDF_PYTHON_INSTALL_DIR}/tfidf COMPONENT python)
install(FILES ${scripts} DESTINATION ${TFIDF_PYTHON_INSTALL_DIR}/tfidf COMPONENT python)
