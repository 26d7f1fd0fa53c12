#include "tfidf/version.hpp"

namespace tfidf {

std::string_view version() noexcept {
  return TFIDF_VERSION;
}

}  // namespace tfidf
