// Finds the records of JSON that is not one to a line. It follows only strings and brackets; the
// records themselves are validated when they are parsed.
#pragma once

#include <cstddef>
#include <string_view>

namespace tfidf {

/// The index past the closing quote of the string that opens at `at`, or `not_found`.
std::size_t json_string_end(std::string_view bytes, std::size_t at);

/// A small value that can be copied, to resume at the start of a batch. A top-level array is taken
/// apart into its elements, and so is the array under `key` in a top-level object, its *envelope*.
class JsonScanner {
 public:
  struct Step {
    enum class Kind { record, more, broken };
    Kind kind = Kind::more;
    std::string_view text;  ///< the record, or the cause
  };

  /// What comes after the bytes shown, which decides whether a number at their end is whole.
  enum class Follows { unknown, new_token, nothing };

  /// With `scripts`, a value may follow "name =", as in Twitter's archive. `key` is kept as a view.
  JsonScanner(std::string_view key, bool scripts) : key_(key), scripts_(scripts) {}

  /// Moves `at` past the next record, or else to what is unfinished or broken. `bytes` are padded.
  Step next(std::string_view bytes, std::size_t& at, Follows follows);

  /// Whether the last record lay in an envelope.
  bool in_envelope() const { return in_envelope_; }
  bool at_top() const { return place_ == Place::top; }

 private:
  enum class Place { top, first_element, element, after_element, envelope_tail };

  /// These return the index past what they took, or `not_found` if it is unfinished.
  std::size_t take_value(std::string_view bytes, std::size_t at, Follows follows);
  std::size_t take_tail(std::string_view bytes, std::size_t at);

  /// Whether the bracket at `at` follows `key_` and a colon.
  bool follows_key(std::string_view bytes, std::size_t at) const;

  std::string_view key_;
  bool scripts_;
  Place place_ = Place::top;
  bool in_envelope_ = false;
  std::size_t tail_depth_ = 0;
};

}  // namespace tfidf
