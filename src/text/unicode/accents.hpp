#pragma once

#include <string>
#include <string_view>

namespace tfidf {

enum class Accents {
  keep,
  strip_optional,  ///< those of Latin, Greek, Arabic and Hebrew, which writers often leave out
  strip_all,       ///< as scikit-learn does: NFKD, without any character that has a combining class
};

/// Returns one character and the marks after it, without their accents.
std::string strip_accents(std::string_view sequence, Accents accents);

}  // namespace tfidf
