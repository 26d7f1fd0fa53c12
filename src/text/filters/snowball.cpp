#include "text/filters/snowball.hpp"

#include "support/error.hpp"
#include "text/optional_libraries.hpp"

#ifdef TFIDF_HAS_STEMMER

#include <libstemmer.h>

#include <new>

#include "support/text.hpp"

namespace tfidf {

Snowball::Snowball(const std::string& language)
    : stemmer_(sb_stemmer_new(language.c_str(), "UTF_8"), sb_stemmer_delete) {
  if (stemmer_) return;
  std::string languages;
  for (const char** name = sb_stemmer_list(); *name != nullptr; ++name) {
    languages += languages.empty() ? "" : ", ";
    languages += *name;
  }
  fail<UsageError>("--stem: no stemmer for \"{}\"; choose one of {}", printable(language),
                   languages);
}

std::string_view Snowball::stem(std::string_view word) {
  const sb_symbol* symbols =
      sb_stemmer_stem(stemmer_.get(), reinterpret_cast<const sb_symbol*>(word.data()),
                      static_cast<int>(word.size()));
  if (symbols == nullptr) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(symbols),
          static_cast<std::size_t>(sb_stemmer_length(stemmer_.get()))};
}

bool has_stemmer() {
  return true;
}

}  // namespace tfidf

#else

namespace tfidf {

Snowball::Snowball(const std::string& /*language*/) {
  fail(
      "--stem: this tfidf was built without Snowball's libstemmer; install it (apt install "
      "libstemmer-dev) and build again");
}

std::string_view Snowball::stem(std::string_view word) {
  return word;
}

bool has_stemmer() {
  return false;
}

}  // namespace tfidf

#endif
