tfidf_test(output LINKS ZLIB::ZLIB)
