// The hashing trick: a term's column comes from its bytes, so no vocabulary is needed.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "text/word_rule.hpp"

namespace tfidf {

/// MurmurHash3 (32 bits, seed 0) as a signed number, which is what scikit-learn hashes terms with.
std::int32_t term_hash(std::string_view term);

/// The same, where 16 bytes can be read from the start of the term.
std::int32_t padded_term_hash(std::string_view term);

/// The column that scikit-learn's `HashingVectorizer` gives a hash.
inline std::uint32_t hashed_column(std::int32_t hash, std::uint32_t columns) {
  const auto bits = static_cast<std::uint32_t>(hash);
  return (hash < 0 ? 0U - bits : bits) % columns;
}

/// Makes a rule that replaces each word by the decimal digits of its column.
std::unique_ptr<WordRule> make_hashing_rule(std::uint32_t columns);

}  // namespace tfidf
