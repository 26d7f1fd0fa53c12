#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "input/json/json_value.hpp"
#include "input/records/parser_output.hpp"

namespace tfidf {

/// Parses records with simdjson. It repairs those that we accept but simdjson does not.
class JsonLoader {
 public:
  explicit JsonLoader(ParserOutput& output) : output_(output) {}

  /// Parses a padded record, and returns false if it is broken. Throws `Error` if it is nested too
  /// deeply or has too many values.
  bool load(std::string_view record);

  /// Like `load`, but it repairs and reports nothing.
  bool load_clean(std::string_view record);

  /// Loads the last record again with its numbers as strings, so that they keep their spelling.
  bool load_exactly();

  /// Valid until the next load.
  Json root() const { return parser_.doc.root(); }

  /// Whether printing `number` could differ from how the last record spells it, as with 1.50 or -0.
  bool may_lose_spelling(Json number);

  /// Whether strings of the last record may hold `ParserOutput::invalid_marker`.
  bool marked() const { return marked_; }
  void mark() { marked_ = true; }

  /// Why the last record is broken.
  std::string cause() const;

 private:
  bool parse(std::string_view text);
  void check_fits(std::string_view record) const;

  ParserOutput& output_;
  simdjson::dom::parser parser_;
  simdjson::error_code error_ = simdjson::SUCCESS;
  std::string_view record_;
  Buffer<char> repaired_;
  bool marked_ = false;
  bool exact_ = false;
  std::optional<bool> has_negative_zero_;  ///< unknown until a zero is needed as text
};

}  // namespace tfidf
