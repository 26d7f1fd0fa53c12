set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-add would make the last digit of a weight depend on the CPU.
add_compile_options(-ffp-contract=off)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 sees overlapping copies inside std::string that cannot happen.
  add_compile_options(-Wno-restrict)
endif()

set(TFIDF_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(TFIDF_SANITIZE)
  add_compile_options(-fsanitize=${TFIDF_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${TFIDF_SANITIZE})
endif()
