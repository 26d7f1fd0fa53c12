// IPADIC, MeCab and libstemmer are optional when tfidf is built.
#pragma once

namespace tfidf {

bool has_ipadic();
bool has_mecab();
bool has_stemmer();

}  // namespace tfidf
