tfidf_test(input LINKS ZLIB::ZLIB)
