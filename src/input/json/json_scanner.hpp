// Finds the record boundaries in JSON other than JSON Lines. It follows only strings and brackets;
// the records themselves are validated when they are parsed.
#pragma once

#include <cstddef>
#include <string_view>

namespace tfidf {

/// The index past the closing quote of the string that opens at `at`, or `not_found`.
std::size_t json_string_end(std::string_view bytes, std::size_t at);

/// Each element of a top-level array is a record. So is each element of the array under `key` in a
/// top-level object; that object is called the envelope. A scanner is cheap to copy, and a copy
/// resumes where the original stood, such as at the start of a batch.
class JsonScanner {
 public:
  struct Step {
    enum class Kind { record, more, broken };
    Kind kind = Kind::more;
    std::string_view text;  ///< the record, or the cause
  };

  /// What comes after `bytes` in the file, which decides whether a number at their end is complete.
  enum class Follows { unknown, new_token, nothing };

  /// With `scripts`, a value may follow "name =", as in Twitter's archive. `key` is kept as a view.
  JsonScanner(std::string_view key, bool scripts) : key_(key), scripts_(scripts) {}

  /// Returns the next record and moves `at` past it. If there is none, `at` is left at the
  /// unfinished or broken value. `bytes` must be padded.
  Step next(std::string_view bytes, std::size_t& at, Follows follows);

  /// Whether the last record lay in an envelope.
  bool in_envelope() const { return in_envelope_; }
  bool at_top() const { return place_ == Place::top; }

 private:
  enum class Place { top, first_element, element, after_element, envelope_tail };

  /// These return the index past what they consumed, or `not_found` if it is unfinished.
  std::size_t take_value(std::string_view bytes, std::size_t at, Follows follows);
  std::size_t take_container(std::string_view bytes, std::size_t block);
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
