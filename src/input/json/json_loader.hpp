#pragma once

#include <string>
#include <string_view>

#include "input/json/json_value.hpp"
#include "input/records/emitter.hpp"

namespace tfidf {

/// Parses one record after another with simdjson, and repairs those that it wrongly refuses.
class JsonLoader {
 public:
  explicit JsonLoader(Emitter& emitter) : emitter_(emitter) {}

  /// False if the padded record is broken. Fails if it is too deep, or has too many values.
  bool load(std::string_view record);

  /// Loads the last record again, with strings for the numbers that parsing would respell.
  bool load_exactly();

  /// Valid until the next load.
  Json root() const { return parser_.doc.root(); }

  /// Whether a number in the last record may be written otherwise than its value would be.
  bool may_respell(Json number) const;

  /// Whether strings of the last record may hold `Emitter::mark`.
  bool marked() const { return marked_; }
  void mark() { marked_ = true; }

  /// Why the last record is broken.
  std::string cause() const;

 private:
  bool parse(std::string_view text);
  void check_fits(std::string_view record) const;

  Emitter& emitter_;
  simdjson::dom::parser parser_;
  simdjson::error_code error_ = simdjson::SUCCESS;
  std::string_view record_;
  Buffer<char> repaired_;
  bool marked_ = false;
  bool exact_ = false;
};

}  // namespace tfidf
