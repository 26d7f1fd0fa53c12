# Current compilers and libraries from conda-forge, for any Linux. See docs/install.md.
name: tfidf
channels:
  - conda-forge
dependencies:
  # The command and the C++ library. conda-forge has neither libstemmer nor IPADIC.
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config
  - bzip2
  - fmt
  - icu
  - isa-l
  - libabseil
  - libarchive
  - libboost-devel
  - libhwy
  - liblzma-devel
  - mecab
  - pcre2
  - simdjson
  - tbb-devel
  - xxhash
  - zlib
  - zstd
  # The Python package.
  - python
  - patchelf
  - pip
  - pybind11
  - scikit-build-core
  - scikit-learn
  # The tests and benchmarks.
  - benchmark
  - catch2
  - ccache
  - duckdb-cli
  - gensim
  - git
  - pandas
  - polars
  - pyarrow
  - pytest
  - python-duckdb
  - xz
