// Finds the field that holds the text, where none has a usual name.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace tfidf {

/// What the values of one field were like, at the start of a file.
class FieldSample {
 public:
  explicit FieldSample(std::string name) : name_(std::move(name)) {}

  void add(std::string_view value);

  const std::string& name() const { return name_; }

  /// Whether the values have several words on average.
  bool is_wordy() const { return values_ > 0 && words_ >= 3 * values_; }

  /// Whether a few values come again and again, as labels do.
  bool is_repetitive() const { return 3 * hashes_.size() <= values_; }

  /// Whether nearly all the values are numbers, times or codes that start with a digit.
  bool is_numeric() const { return values_ > 0 && 10 * numbers_ >= 9 * values_; }

  bool has(std::string_view value) const;

 private:
  std::string name_;
  std::size_t values_ = 0;  ///< those that are not blank
  std::size_t words_ = 0;
  std::size_t numbers_ = 0;
  std::set<std::size_t> hashes_;
};

/// Counts the runs between spaces that have letters and no digits. Scripts that are written without
/// spaces count a word for every few characters.
std::size_t count_prose_words(std::string_view text);

/// The names of the fields that may be the text. It is clear which is if there is one.
std::vector<std::string> prose_fields(const std::vector<FieldSample>& samples);

/// The note that tells which field was chosen, or the error that asks for a choice among several.
/// `noun` is what the format calls a field.
std::string prose_message(const std::vector<std::string>& names, std::string_view noun);

}  // namespace tfidf
