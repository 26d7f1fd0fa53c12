tfidf_test(
  input
  SOURCES cuts_test.cpp json_test.cpp lines_test.cpp origins_test.cpp reading.cpp samples_test.cpp
          table_test.cpp
  LINKS ZLIB::ZLIB)
