#pragma once

#include <memory>
#include <string>
#include <string_view>

struct sb_stemmer;

namespace tfidf {

/// One of libstemmer's stemmers. It serves one thread.
class Snowball {
 public:
  /// Throws `UsageError` for an unknown language, and `Error` in a build without libstemmer.
  explicit Snowball(const std::string& language);

  /// The result is valid until the next call, and is not padded.
  std::string_view stem(std::string_view word);

 private:
  std::shared_ptr<sb_stemmer> stemmer_;
};

}  // namespace tfidf
