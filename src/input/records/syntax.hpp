// What a format knows about one file: how it starts, where it may be cut and how it is parsed.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "input/records/emitter.hpp"

namespace tfidf {

/// What comes before the first record, and a parser if there is anything to say about it.
struct Preamble {
  std::size_t size = 0;
  BatchParser parser;
};

/// How much of a file a `Syntax` is shown.
enum class Shown { part, most_allowed, all };

/// Used serially. The bytes that it is shown are padded.
class Syntax {
 public:
  virtual ~Syntax() = default;

  /// Looks at the start of the file. Nothing means that it must see more. The answer must not
  /// depend on how much more than it needs it was shown.
  virtual std::optional<Preamble> begin(std::string_view start, Shown shown) = 0;

  /// The length of the whole records at the front of `bytes`, which start where the last batch
  /// ends.
  virtual std::size_t whole_records(std::string_view bytes) { return whole_lines(bytes); }

  /// Whether a batch may end at any line end, and `take` has no need to see it.
  virtual bool cuts_at_any_line() const = 0;

  /// Makes a batch of what `whole_records` last measured, or of the `last` bytes of the file.
  virtual BatchParser take(std::string_view bytes, bool last) = 0;

  /// What to call the unfinished record that `bytes` start with, when it is too large.
  virtual std::string_view describe_record(std::string_view /*bytes*/) const { return "the line"; }
};

}  // namespace tfidf
